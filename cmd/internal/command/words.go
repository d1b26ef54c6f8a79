package command

import (
	"fmt"
	"strings"
)

// Dashless keeps a path from reading as a flag.
func Dashless(path string) string {
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}

// Counted gives a number with its noun, as in "2 files".
func Counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
