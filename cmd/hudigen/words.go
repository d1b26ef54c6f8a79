package main

import (
	"fmt"
	"strings"

	"example.com/hudigen/generator/shell"
)

func shellWord(text string) string { return shell.Word(text) }

// dashless keeps a path from reading as a flag.
func dashless(path string) string {
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
