package check

import (
	"strings"

	"example.com/hudigen/generator/hudi"
)

// masked stands in for a text that may hold a secret.
func masked(text string) string {
	if hudi.MayBeSecret("", text) {
		return "something that is not shown, as it may hold a secret"
	}
	return text
}

// short gives a class without its package.
func short(class string) string { return class[strings.LastIndex(class, ".")+1:] }
