package questionnaire

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"example.com/hudigen/questionnaire/internal/form"
)

//go:embed examples/*.yaml
var examples embed.FS

// Examples lists the names of the built-in answers files, sorted.
func Examples() []string {
	files, _ := fs.Glob(examples, "examples/*.yaml") // only a bad pattern fails
	for i, file := range files {
		files[i] = strings.TrimSuffix(path.Base(file), ".yaml")
	}
	return files
}

// Example returns a built-in answers file.
func Example(name string) ([]byte, error) {
	data, err := examples.ReadFile("examples/" + strings.ToLower(name) + ".yaml")
	if err != nil {
		return nil, Problems{{Message: fmt.Sprintf("there is no example called %.40q", name), Fix: form.Advise(name, Examples())}}
	}
	return data, nil
}
