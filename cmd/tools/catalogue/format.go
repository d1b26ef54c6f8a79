package main

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"example.com/hudigen/generator/hudi/catalogue"
)

// absent stands for an empty cell, as package catalogue reads it.
const absent = "-"

func format(release string, entries []catalogue.Entry) []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, "# The keys of Hudi %s's Spark bundle. Written by `make catalogue`: do not edit.\n", release)
	b.WriteString("# name\ttype\tdefault\taliases\tvalues\tscope\tsource\n")
	for _, e := range entries {
		value := absent
		if e.HasDefault {
			value = strconv.Quote(e.Default)
		}
		fmt.Fprintf(&b, "%s\t%s\t%s\t%s\t%s\t%s\t%s\n", e.Name, e.Type, value, cell(e.Aliases), cell(e.Values), e.Scope, e.Source)
	}
	return b.Bytes()
}

func cell(items []string) string {
	return cmp.Or(strings.Join(items, ","), absent)
}
