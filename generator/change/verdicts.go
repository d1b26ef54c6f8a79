package change

import (
	"slices"

	"example.com/hudigen/generator/internal/passage"
	"example.com/hudigen/questionnaire/column"
)

// Verdict is what one kind of change to a column does to a table that has rows. An engine test shows each on Hudi.
type Verdict struct {
	// Name is the kind of change, in lower-case words.
	Name string
	// Effect says what Hudi does.
	Effect string
	// WayOut is empty for a change that Hudi takes as it is.
	WayOut string
}

// Breaks reports whether the change breaks the table or its readers.
func (v Verdict) Breaks() bool { return v.WayOut != "" }

// StillRequired reports whether the table keeps as not null a column that is now nullable.
func (v Verdict) StillRequired() bool { return v.Name == stillRequired }

// The names of the verdicts. blueprints/change/verdicts.tmpl has the rest of each.
const (
	added         = "added"
	widened       = "widened"
	relaxed       = "now nullable"
	tightened     = "now not null"
	reordered     = "reordered"
	dropped       = "dropped"
	renamed       = "renamed"
	recased       = "renamed in case"
	required      = "added as not null"
	stillRequired = "nullable, but stored as not null"
	narrowed      = "narrowed"
	rounded       = "rounded"
	asText        = "turned to text"
	retyped       = "incompatible"
	within        = "retyped within"
	identity      = "retyped key or partition"
	ranking       = "retyped ordering"
	fixedBySQL    = "retyped under Spark SQL"
)

// needNewTable lists the changes that a table cannot have, even if its readers agree.
var needNewTable = []string{recased, narrowed, retyped, within, identity, ranking, fixedBySQL}

// Verdicts lists every verdict, those that Hudi takes first.
func Verdicts() []Verdict { return passage.Entries[Verdict](facts{}.text("verdicts")) }

var wholeKinds = []column.Kind{column.TinyInt, column.SmallInt, column.Int, column.BigInt}

func isWhole(t column.Type) bool { return slices.Contains(wholeKinds, t.Kind) }

// holds reports whether Hudi reads every value of one type as another, unchanged.
func holds(wide, narrow column.Type) bool {
	switch {
	case isWhole(wide) && isWhole(narrow):
		return slices.Index(wholeKinds, wide.Kind) > slices.Index(wholeKinds, narrow.Kind)
	case wide.Kind == column.Decimal && narrow.Kind == column.Decimal:
		return wide.Scale >= narrow.Scale && wide.Precision-wide.Scale >= narrow.Precision-narrow.Scale
	case wide.Kind == column.Double:
		return slices.Contains([]column.Kind{column.TinyInt, column.SmallInt, column.Int, column.Float}, narrow.Kind)
	}
	return wide.Kind == column.Float && (narrow.Kind == column.TinyInt || narrow.Kind == column.SmallInt)
}

// sameInFiles reports whether Hudi stores two types alike: Avro has no whole number shorter than an int.
func sameInFiles(from, to column.Type) bool {
	return isWhole(from) && isWhole(to) && from.Kind != column.BigInt && to.Kind != column.BigInt
}

// ofTypes judges two different types of an ordinary column.
func ofTypes(from, to column.Type) (verdict string) {
	fraction := func(t column.Type) bool { return t.Kind == column.Float || t.Kind == column.Double }
	switch {
	case holds(to, from):
		return widened
	case isWhole(from) && fraction(to):
		return rounded
	case holds(from, to), fraction(from) && isWhole(to), from.Kind == to.Kind:
		return narrowed
	case to.Kind == column.String && (isWhole(from) || fraction(from)):
		return asText
	}
	return retyped
}
