package scan

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/hudigen/questionnaire/plaintext"
)

const bom = "\uFEFF"

// loaded is a file as it was saved, and as text.
type loaded struct {
	saved []byte
	text  string
}

var errTooLarge = errors.New("it is larger")

func load(disk Files, name string) (loaded, error) {
	file, err := disk.Open(name)
	if err != nil {
		return loaded{}, err
	}
	defer func() { _ = file.Close() }()
	limit := sizeLimit(name)
	saved, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(saved) > limit {
		return loaded{}, fmt.Errorf("%w than %d MiB", errTooLarge, limit>>20)
	}
	return loaded{saved, plaintext.Text(saved)}, err
}

// mayMatter is the quick look that spares most files a parser.
func mayMatter(text string) bool {
	text = strings.ToLower(text)
	signs := []string{"hudi", "hoodie", sparkSubmit, sparkSQL, sparkShell, flinkClient, debeziumClasses, "include=", "include ="}
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(text, sign) })
}
