package claims

import (
	"cmp"
	"maps"
	"math/big"
	"slices"
	"strings"
)

// Row holds each value as Spark casts it to text, by its column's name in lower case. A null is absent.
type Row map[string]string

// Rows is a query's result.
type Rows struct {
	Columns []string `json:"columns"`
	Rows    []Row    `json:"rows"`
}

// show writes some of a row's columns. Two rows are equal in these if they show the same.
func (r Row) show(columns []string) string {
	cells := make([]string, len(columns))
	for i, name := range columns {
		value, ok := r[strings.ToLower(name)]
		if !ok {
			value = "NULL"
		}
		cells[i] = name + "=" + value
	}
	return strings.Join(cells, ", ")
}

func show(rows []Row, columns []string) []string {
	shown := make([]string, len(rows))
	for i, r := range rows {
		shown[i] = r.show(columns)
	}
	slices.Sort(shown)
	return shown
}

func where(rows []Row, keep func(Row) bool) []Row {
	return slices.DeleteFunc(slices.Clone(rows), func(r Row) bool { return !keep(r) })
}

// like gives the test for being equal to any of the rows in some columns.
func like(columns []string, rows ...Row) func(Row) bool {
	shown := show(rows, columns)
	return func(r Row) bool { return slices.Contains(shown, r.show(columns)) }
}

func not(test func(Row) bool) func(Row) bool { return func(r Row) bool { return !test(r) } }

// over fills a row's nulls from another.
func (r Row) over(under Row) Row {
	merged := maps.Clone(under)
	maps.Copy(merged, r)
	return merged
}

// compare orders two rows by some columns, as numbers where both values are numbers.
func compare(a, b Row, columns []string) int {
	for _, name := range columns {
		x, y := a[strings.ToLower(name)], b[strings.ToLower(name)]
		order := cmp.Compare(x, y)
		if m, ok := new(big.Float).SetString(x); ok {
			if n, ok := new(big.Float).SetString(y); ok {
				order = m.Cmp(n)
			}
		}
		if order != 0 {
			return order
		}
	}
	return 0
}
