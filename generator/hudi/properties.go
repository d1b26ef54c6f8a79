package hudi

import (
	"fmt"
	"path"
	"strings"
	"unicode"
)

// Properties is a configuration, by key.
type Properties map[string]string

// Opener gives the text of the file that a path or URI names.
type Opener func(name string) (string, error)

const includeKey = "include"

// ParseProperties reads Hudi's own dialect, which is not Java's: only the first
// column starts a comment, a backslash is text, and each run of white space
// shrinks to one blank. An include is taken as a key like any other.
func ParseProperties(text string) Properties {
	properties := Properties{}
	for _, line := range lines(text) {
		if key, value, ok := splitProperty(line); ok {
			properties[key] = value
		}
	}
	return properties
}

func lines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
}

func splitProperty(line string) (key, value string, ok bool) {
	if strings.HasPrefix(line, "#") {
		return "", "", false
	}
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
	for _, line := range lines(text) {
		key, value, ok := splitProperty(line)
		switch {
		case !ok:
		case !strings.HasPrefix(line, includeKey+"=") && !strings.HasPrefix(line, includeKey+" ="):
			r.into[key] = value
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
