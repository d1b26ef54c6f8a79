package record

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/jba/templatecheck"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/blueprints"
)

// sourceOfBlueprints joins the templates of some folders.
func sourceOfBlueprints(folders ...string) (source string) {
	for _, folder := range folders {
		for _, path := range must(blueprints.In(folder)) {
			source += must(blueprints.Template(path))
		}
	}
	return source
}

func namesIn(source, pattern string) []string {
	return each(regexp.MustCompile(pattern).FindAllStringSubmatch(source, -1), func(match []string) string { return match[1] })
}

// The check reads every branch, whether or not some workload takes it.
func TestPassagesNameOnlyFactsAndPassagesThatExist(t *testing.T) {
	var code string
	for _, file := range must(filepath.Glob("*.go")) {
		if !strings.HasSuffix(file, "_test.go") {
			code += string(must(os.ReadFile(file)))
		}
	}
	for archetype, parsed := range passages {
		set, source := parsed(), sourceOfBlueprints("record", string(archetype))
		read := append(namesIn(source, `\.(?:Passage|Lines) "([^"]+)"`), namesIn(code, `\.(?:Passage|Lines|points)\("([^"]+)"\)`)...)
		for _, name := range read {
			passage := set.Lookup(name)
			require.NotNil(t, passage, "%s has no passage %q", archetype, name)
			assert.NoError(t, templatecheck.CheckText(passage, &Facts{}), archetype)
		}

		used, defined := append(read, namesIn(source, `template "([^"]+)"`)...), map[string]bool{}
		for _, name := range namesIn(source, `define "([^"]+)"`) {
			assert.Contains(t, used, name, "nothing uses it")
			assert.False(t, defined[name], "%q is defined twice", name)
			defined[name] = true
		}
	}
}
