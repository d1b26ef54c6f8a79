package main

import (
	"regexp"
	"slices"
	"strings"

	"example.com/hudigen/generator/hudi/catalogue"
)

var (
	// parser matches the methods that turn text into a value: Hudi's getters, Java's and Scala's.
	parser = regexp.MustCompile(`^(?:get|parse|to)(Boolean|Int|Integer|Long|Double|Float)(?:OrDefault|WithAltKeys)?$`)
	// carrier matches the methods that pass a key or its text on unchanged.
	carrier = regexp.MustCompile(`^(key|defaultValue|toString|valueOf|apply|get|orElse|augmentString|<init>|\w+Value|\w+2\w+|unboxTo\w+|` +
		`get(String|RawValue|ConfString|Property|Option|OrElse|OrDefault)\w*)$`)
	classKey     = regexp.MustCompile(`[._]class(es)?$`)
	classDefault = regexp.MustCompile(`^[a-z]+(\.[a-z0-9]+)+\.[A-Z][\w$]*$`)

	javaTypes = map[string]catalogue.Type{
		"Boolean": catalogue.Bool,
		"Int":     catalogue.Int,
		"Integer": catalogue.Int,
		"Long":    catalogue.Long,
		"Double":  catalogue.Double,
		"Float":   catalogue.Double,
	}
	// widest comes first, so that a key read in two ways is not refused a value that one of them takes.
	widest = []catalogue.Type{catalogue.Double, catalogue.Long, catalogue.Int, catalogue.Bool}
)

// typeOf goes by how Hudi parses the value, since most keys are declared as
// strings. Failing that it goes by the declaration, then by the default.
func typeOf(e catalogue.Entry, declarations []declaration) catalogue.Type {
	if known, ok := readLater[e.Name]; ok {
		return known
	}
	var read, declared []catalogue.Type
	for _, d := range declarations {
		declared = append(declared, javaTypes[d.JavaType])
		for _, calls := range d.Uses {
			read = append(read, parsedBy(calls))
		}
	}
	for _, evidence := range [][]catalogue.Type{read, declared} {
		for _, t := range widest {
			if slices.Contains(evidence, t) {
				return t
			}
		}
	}
	switch {
	case strings.EqualFold(e.Default, "true"), strings.EqualFold(e.Default, "false"):
		return catalogue.Bool
	case classKey.MatchString(e.Name), classDefault.MatchString(e.Default):
		return catalogue.Class
	}
	return catalogue.String
}

// parsedBy returns the type that a run of calls parses, or "" if the value goes elsewhere first.
func parsedBy(calls []string) catalogue.Type {
	for _, call := range calls {
		if m := parser.FindStringSubmatch(call); m != nil {
			return javaTypes[m[1]]
		}
		if !carrier.MatchString(call) {
			break
		}
	}
	return ""
}
