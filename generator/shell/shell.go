// Package shell spells the commands that messages give the user to paste.
package shell

import (
	"strconv"

	"mvdan.cc/sh/v3/syntax"
)

// Word quotes text, where it needs it.
func Word(text string) string {
	quoted, err := syntax.Quote(text, syntax.LangBash)
	if err != nil { // only for a null byte, which no argument holds
		return strconv.Quote(text)
	}
	return quoted
}
