package change

import (
	"slices"

	"example.com/hudigen/generator/hudi"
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
	// newTable means that the table cannot have the change, even if its readers agree.
	newTable bool
}

// Breaks reports whether the change breaks the table or its readers.
func (v Verdict) Breaks() bool { return v.WayOut != "" }

const (
	besideIt = "Keep the old type, and add a column of the new type under another name."
	castIt   = "Keep the old type, and cast the new values to it in source.transform."
)

var (
	added     = Verdict{Name: "added", Effect: "Stored rows read null there."}
	widened   = Verdict{Name: "widened", Effect: "Stored values are read as the wider type."}
	relaxed   = Verdict{Name: "now nullable", Effect: "The table takes nulls there."}
	tightened = Verdict{Name: "now not null", Effect: "The table's column stays nullable, and keeps the nulls that it has."}
	reordered = Verdict{Name: "reordered", Effect: "Hudi matches columns by name."}

	dropped = Verdict{
		Name: "dropped", Effect: "The table keeps it, and readers get null in every row that is written or updated from now on.",
		WayOut: "Keep it in the list as a nullable column until nothing reads it.",
	}
	renamed = Verdict{
		Name: "renamed", Effect: "Hudi sees two columns: stored values stay under the old name until an update erases them, and the new one starts empty.",
		WayOut: "Keep the old name, with `new AS old` in source.transform, or list both columns.",
	}
	recased = Verdict{
		Name: "renamed in case", Effect: "Every write fails, as the table has that name already.", newTable: true,
		WayOut: "Keep the old spelling, with `New AS old` in source.transform.",
	}
	required = Verdict{
		Name: "added as not null", Effect: "Hudi adds it as nullable, and readers get null in every stored row.",
		WayOut: "Add it as nullable, and make it not null once every row has a value.",
	}
	stillRequired = Verdict{
		Name: "nullable, but stored as not null", Effect: "The table keeps the column required, and the first null fails the write.",
		WayOut: "Keep it not null, with coalesce in source.transform. Or make one write with " + hudi.NullForMissing + "=false, which relaxes it.",
	}
	narrowed = Verdict{
		Name: "narrowed", Effect: "The table keeps the wider type and its values; with fewer decimal places, every write fails.", newTable: true,
		WayOut: "Keep the wider type: the new values fit it.",
	}
	rounded = Verdict{Name: "rounded", Effect: "Hudi takes it, and large stored values lose their last digits.", WayOut: besideIt}
	asText  = Verdict{Name: "turned to text", Effect: "Hudi takes it, and readers then compare letter by letter: 9 beats 10.", WayOut: besideIt}
	retyped = Verdict{Name: "incompatible", Effect: "Hudi cannot turn the one into the other: writes fail, or the table keeps the old type.", WayOut: besideIt, newTable: true}
	within  = Verdict{
		Name: "retyped within", Effect: "Spark's default reader fails on the stored files once a type inside a struct, an array or a map has changed.",
		WayOut: "Keep the old type, and add a field or a column of the new type under another name.", newTable: true,
	}
	identity = Verdict{
		Name: "retyped key or partition", newTable: true, WayOut: castIt,
		Effect: "Hudi finds a row by the text of its key and partition, so an update misses its row once 1 is spelt 1.0.",
	}
	ranking = Verdict{
		Name: "retyped ordering", newTable: true, WayOut: castIt,
		Effect: "Hudi compares new values with stored ones of the old type, so the merge fails: in a write or, on merge-on-read, in every read.",
	}
	fixedBySQL = Verdict{
		Name: "retyped under Spark SQL", Effect: "INSERT casts each value to the type that the table has, and fails on one that does not fit.", newTable: true,
		WayOut: besideIt,
	}
)

// Verdicts lists every verdict, those that Hudi takes first.
func Verdicts() []Verdict {
	return []Verdict{
		added, widened, relaxed, tightened, reordered,
		dropped, renamed, recased, required, stillRequired, narrowed, rounded, asText, retyped, within, identity, ranking, fixedBySQL,
	}
}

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
func ofTypes(from, to column.Type) Verdict {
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
