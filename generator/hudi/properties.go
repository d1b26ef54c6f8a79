package hudi

import (
	"fmt"
	"path"
	"strings"
	"unicode"

	"example.com/hudigen/questionnaire/plaintext"
)

// Properties is a configuration, by key.
type Properties map[string]string

// Opener gives the text of the file that a path or URI names.
type Opener func(name string) (string, error)

const includeKey = "include"

// PropertyLine is a line of a properties file that is neither blank nor a comment, as Hudi reads it.
type PropertyLine struct {
	Number     int
	Key, Value string
	// Include means that Value names a file to read at this point.
	Include bool
	// Dropped means that the line has no separator, so Hudi passes over it. Key is the whole line.
	Dropped bool
}

// PropertyLines reads Hudi's own dialect, which is not Java's: only the first
// column starts a comment, a backslash is text, and each run of white space
// shrinks to one blank.
func PropertyLines(text string) []PropertyLine {
	var read []PropertyLine
	for i, line := range strings.Split(plaintext.UnixLines(text), "\n") {
		if strings.HasPrefix(line, "#") || strings.TrimSpace(line) == "" {
			continue
		}
		key, value, ok := splitProperty(line)
		include := strings.HasPrefix(line, includeKey+"=") || strings.HasPrefix(line, includeKey+" =")
		read = append(read, PropertyLine{Number: i + 1, Key: key, Value: value, Include: include, Dropped: !ok})
	}
	return read
}

// ParseProperties gives the values that win in a file of Hudi's dialect. An include is taken as a key like any other.
func ParseProperties(text string) Properties {
	properties := Properties{}
	for _, line := range PropertyLines(text) {
		if !line.Dropped {
			properties[line.Key] = line.Value
		}
	}
	return properties
}

func splitProperty(line string) (key, value string, ok bool) {
	var shrunk strings.Builder
	blank := false
	for _, r := range line {
		space := r < unicode.MaxASCII && unicode.IsSpace(r) // Java's \s
		if !space {
			shrunk.WriteRune(r)
		} else if !blank {
			shrunk.WriteByte(' ')
		}
		blank = space
	}
	if key, value, ok = strings.Cut(shrunk.String(), "="); !ok {
		key, value, ok = strings.Cut(shrunk.String(), " ")
	}
	return strings.Trim(key, " "), strings.Trim(value, " "), ok
}

// propertiesReader follows includes, as the streamer does.
type propertiesReader struct {
	open Opener
	seen map[string]bool
	into Properties
}

func (r *propertiesReader) file(name string) error {
	if r.seen[name] {
		return fmt.Errorf("%s is included twice, which Hudi refuses", name)
	}
	r.seen[name] = true
	text, err := r.open(name)
	if err != nil {
		return err
	}
	return r.text(text, name)
}

// text reads lines that come from the named file.
func (r *propertiesReader) text(text, from string) error {
	for _, line := range PropertyLines(text) {
		value := line.Value
		switch {
		case line.Dropped:
		case !line.Include:
			r.into[line.Key] = value
		default:
			if !path.IsAbs(value) && !strings.Contains(value, ":/") {
				value = from[:strings.LastIndex(from, "/")+1] + value
			}
			if err := r.file(value); err != nil {
				return err
			}
		}
	}
	return nil
}
