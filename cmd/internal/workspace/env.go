package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"

	q "example.com/hudigen/questionnaire"
)

// These follow read_env in the pipeline's bin/lib/common.sh, and a test holds the two together.
var (
	commented  = regexp.MustCompilePOSIX(`^(("[^"]*"|'[^']*'|[^"'[:space:]]|[[:space:]]+("[^"]*"|'[^']*'|[^"'#[:space:]]))*)[[:space:]]+#`)
	assignment = regexp.MustCompilePOSIX(`^[[:space:]]*(export[[:space:]]+)?([A-Za-z_][A-Za-z0-9_]*)[[:space:]]*=[[:space:]]*(.*[^[:space:]])?[[:space:]]*$`)
)

// Variable gives a value as the pipeline's scripts would take it: from the environment, or else from
// the file env, or env.NAME if there is such a name. The file is read as text, and nothing in it is run.
func (p *Pipeline) Variable(name, envName string) (string, error) {
	path, value := p.Path("env"), os.Getenv(name)
	if envName != "" {
		path += "." + envName
	}
	text, err := readEnv(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && envName != "":
		return "", problem(path, "there is no such file", "name one that is beside env.example")
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return "", err
	}
	for n, line := range strings.Split(text, "\n") {
		key, given, ok := readAssignment(line)
		switch {
		case !ok:
			return "", q.Problems{{File: path, Line: n + 1, Message: "the line is not NAME=value", Fix: "see env.example"}}
		case key != name || given == "" || given == value:
		case value == "":
			value = given
		case envName != "":
			return "", q.Problems{{File: path, Line: n + 1, Message: name + " is set already, to another value", Fix: "unset it, or remove this line"}}
		}
	}
	if value == "" {
		return "", problem(path, fmt.Sprintf("%s is set neither here nor in the environment", name), "copy env.example to env, and fill it in")
	}
	return value, nil
}

func readEnv(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular(): // the scripts pass over it, as over a virtual environment of that name
		return "", fs.ErrNotExist
	case info.Size() > int64(q.MaxFileSize):
		return "", problem(path, "it is larger than "+q.MaxFileSize.String(), "see env.example")
	}
	text, err := os.ReadFile(path)
	return string(text), err
}

// readAssignment gives no name for a blank line or a comment.
func readAssignment(line string) (name, value string, ok bool) {
	line = strings.TrimPrefix(strings.TrimSuffix(line, "\r"), "\ufeff")
	if bare := strings.TrimLeft(line, " \t\v\f\r"); bare == "" || bare[0] == '#' {
		return "", "", true
	}
	if _, rest, _ := strings.Cut(line, "="); !quotedBy(rest, `"`) {
		if before := commented.FindStringSubmatch(line); before != nil {
			line = before[1]
		}
	}
	parts := assignment.FindStringSubmatch(line)
	if parts == nil {
		return "", "", false
	}
	if value = parts[3]; quotedBy(value, `"`) || quotedBy(value, "'") {
		value = value[1 : len(value)-1]
	}
	return parts[2], value, true
}

func quotedBy(text, quote string) bool {
	return len(text) > 1 && strings.HasPrefix(text, quote) && strings.HasSuffix(text, quote)
}
