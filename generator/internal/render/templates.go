package render

import (
	"errors"
	"io/fs"
	"maps"
	"strings"
	"sync"
	"text/template"

	"github.com/Masterminds/sprig/v3"

	"example.com/hudigen/blueprints"
)

// sprigAllowed names the sprig functions that templates may use. Even its
// hermetic set has some whose result varies, and its quoting is not safe.
var sprigAllowed = []string{
	"add", "add1", "empty", "first", "has", "indent", "join", "last", "list", "lower", "nindent",
	"repeat", "replace", "ternary", "trim", "trimSuffix", "upper",
}

// templateSet parses each blueprint when it is first needed. Any number of goroutines may use it.
type templateSet struct {
	functions template.FuncMap
	parsed    sync.Map // a name to its *template.Template
}

var templates = sync.OnceValue(func() *templateSet {
	set, all := &templateSet{functions: quoting()}, sprig.HermeticTxtFuncMap()
	for _, name := range sprigAllowed {
		set.functions[name] = all[name]
	}
	maps.Copy(set.functions, pythonFunctions())
	set.functions["readProperties"] = readProperties
	set.functions["include"], set.functions["includeIfThere"] = set.include, set.includeIfThere
	return set
})

// include gives a blueprint's text for the data, without its final newline.
func (s *templateSet) include(name string, data any) (string, error) {
	parsed, ok := s.parsed.Load(name)
	if !ok {
		source, err := blueprints.Template(name)
		if err != nil {
			return "", err
		}
		if parsed, err = template.New(name).Option("missingkey=error").Funcs(s.functions).Parse(source); err != nil {
			return "", err
		}
		s.parsed.Store(name, parsed)
	}
	var text strings.Builder
	err := parsed.(*template.Template).Execute(&text, data)
	return strings.TrimSuffix(text.String(), "\n"), err
}

// includeIfThere is include for a blueprint that only some platforms have.
func (s *templateSet) includeIfThere(name string, data any) (string, error) {
	if _, err := blueprints.Template(name); errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return s.include(name, data)
}
