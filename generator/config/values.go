package config

import (
	"cmp"
	"slices"
	"strings"
)

// List reads a value that has commas between its items.
func List(text string) (items []string) {
	for item := range strings.SplitSeq(text, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// PartitionColumns reads a partition setting, without the :SIMPLE and :TIMESTAMP that the custom key generator takes.
func PartitionColumns(fields string) []string {
	names := List(fields)
	for i, name := range names {
		names[i], _, _ = strings.Cut(name, ":")
	}
	return names
}

// TableType writes out Spark SQL's cow and mor.
func TableType(text string) string {
	return cmp.Or(map[string]string{"cow": "COPY_ON_WRITE", "mor": "MERGE_ON_READ"}[strings.ToLower(text)], text)
}

// HasAnyPrefix reports whether a key or a value starts with one of the prefixes.
func HasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}
