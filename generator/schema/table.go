package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/hudi"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// table gathers what a reader finds. Readers build types through it, so that the limits, and the
// notes on what Spark and Hudi cannot hold, are the same for every form.
type table struct {
	columns     []column.Column
	description string
	key         []string
	ordering    []string // if the file declares it
	partitions  []string
	envelope    q.Envelope
	separator   q.Separator
	headers     column.Titles
	meets       map[string]string
	// unsent names the columns that are left out as the feed lacks them, and absent those to skip that the table lacks.
	unsent, absent []string
	// sample means that types and nullability are inferred from values.
	sample bool

	notes    []string
	standIns []standIn
	err      error

	path   []string // of the field being read
	inside []any    // the records being read, for those that hold themselves
	depth  int
	// What has been read so far, against the limits.
	fields, steps, text int
}

// standIn is a type that we chose for want of a faithful one.
type standIn struct {
	path []string
	// is says what the field is in the file, and taken what we made of it.
	is, taken string
}

const maxPrecision = 38 // of Spark's decimals

func plain(kind column.Kind) column.Type { return column.Type{Kind: kind} }

func (t *table) fail(message, fix string) {
	if t.err == nil {
		t.err = refuse(message, fix)
	}
}

func (t *table) note(format string, args ...any) {
	t.notes = append(t.notes, fmt.Sprintf(format, args...))
}

func (t *table) here() string { return strings.Join(t.path, ".") }

// fieldsOf reads a field from each item. It makes room for none of them where they would be too many.
func fieldsOf[T any](t *table, items []T, read func(T) column.Column) []column.Column {
	if t.fields+len(items) > mostFields {
		t.fail(errTooManyFields.Error(), fewerColumns)
	}
	var fields []column.Column
	for _, item := range items {
		if t.err != nil {
			break
		}
		fields = append(slices.Grow(fields, len(items)-len(fields)), read(item))
	}
	return fields
}

// field reads one column, or one field of a struct.
func (t *table) field(name, comment string, read func() (_ column.Type, notNull bool)) column.Column {
	c := column.Column{Name: name, Comment: tidy(comment), Type: plain(column.String)}
	if t.fields++; t.fields > mostFields {
		t.fail(errTooManyFields.Error(), fewerColumns)
	}
	if t.text += len(name) + len(comment); t.text > int(mostText) {
		t.fail("the table's names and comments come to more than "+mostText.String(), fewerColumns)
	}
	if t.err == nil {
		t.path = append(t.path, name)
		c.Type, c.NotNull = read()
		t.path = t.path[:len(t.path)-1]
	}
	return c
}

// spend counts work that a reference may repeat.
func (t *table) spend(steps int) {
	if t.steps += steps; t.steps > mostSteps {
		t.fail("its types name each other so often that the table is too large to write out", fewerColumns)
	}
}

// tidy keeps of a comment what an answers file can hold.
func tidy(comment string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch r {
		case '\r':
			return -1
		case 0:
			return ' '
		}
		return r
	}, comment))
}

// instead notes that the present field is something for which taken must stand in.
func (t *table) instead(taken column.Type, is string, args ...any) column.Type {
	if t.spend(len(t.path)); t.err != nil {
		return taken
	}
	t.standIns = append(t.standIns, standIn{slices.Clone(t.path), fmt.Sprintf(is, args...), taken.String()})
	return taken
}

// unknown is the stand-in of a type that Spark has nothing like.
func (t *table) unknown(name string) column.Type { return t.unlike(column.String, name) }

func (t *table) unlike(taken column.Kind, name string) column.Type {
	return t.instead(plain(taken), "%.80s, which has no faithful Spark type", name)
}

func (t *table) decimal(precision, scale int) column.Type {
	if precision < 1 || precision > maxPrecision || scale < 0 || scale > precision {
		return t.unknown(fmt.Sprintf("decimal(%d,%d)", precision, scale))
	}
	return column.Type{Kind: column.Decimal, Precision: precision, Scale: scale}
}

// anyDecimal is a number of no fixed precision, as Spark's own JDBC source takes it.
func (t *table) anyDecimal(name string) column.Type {
	return t.instead(t.decimal(maxPrecision, 18), "%s of no fixed precision, which has no faithful Spark type", name)
}

// unsigned64 holds every unsigned 64-bit number.
func (t *table) unsigned64() column.Type { return t.decimal(20, 0) }

// levelSteps is the cost of a nested type, of which a field may have a few.
const levelSteps = mostSteps / (4 * mostFields)

func (t *table) nested(read func() column.Type) column.Type {
	if t.spend(levelSteps); t.depth >= deepest {
		t.fail(fmt.Sprintf("the type of %.80s is nested more than %d deep", t.here(), deepest), "flatten it")
	}
	if t.err != nil {
		return plain(column.String)
	}
	t.depth++
	defer func() { t.depth-- }()
	return read()
}

func (t *table) array(element func() column.Type) column.Type {
	e := t.nested(element)
	return column.Type{Kind: column.Array, Element: &e}
}

func (t *table) mapOf(key column.Type, value func() column.Type) column.Type {
	v := t.nested(value)
	m := column.Type{Kind: column.Map, Element: &v}
	if key.Kind != column.String {
		return t.instead(m, "a map with %s keys, and Hudi's have string keys", key.Kind)
	}
	return m
}

// record reads a struct. id, which may be nil, tells it from those that it lies in.
func (t *table) record(id any, fields func() []column.Column) column.Type {
	if id != nil && slices.Contains(t.inside, id) {
		return t.unknown("a record that holds itself")
	}
	t.inside = append(t.inside, id)
	defer func() { t.inside = t.inside[:len(t.inside)-1] }()
	return t.nested(func() column.Type {
		read := fields()
		if len(read) == 0 {
			return t.unknown("a record with no fields")
		}
		return column.Type{Kind: column.Struct, Fields: read}
	})
}

// finish checks that Spark can read the columns.
func (t *table) finish() error {
	if t.err != nil {
		return t.err
	}
	before := len(t.columns)
	if t.columns = slices.DeleteFunc(t.columns, func(c column.Column) bool { return hudi.IsMetaField(c.Name) }); len(t.columns) < before {
		t.note("Hudi's meta fields are left out, as it adds them itself.")
	}
	if len(t.columns) == 0 {
		return refuse("it declares no columns", forms)
	}
	if len(t.columns) > column.MaxColumns {
		return refuseWide()
	}
	var problems q.Problems
	column.Walk(t.columns, "", func(within string, siblings []column.Column) {
		problems = append(problems, checkNames(within, siblings)...)
	})
	if len(problems) > mostListed {
		problems = append(problems[:mostListed], q.Problem{Message: fmt.Sprintf("%d more names are at fault", len(problems)-mostListed)})
	}
	if len(problems) > 0 {
		return problems
	}
	return nil
}

func checkNames(within string, siblings []column.Column) (problems q.Problems) {
	seen := column.Seen{Titles: true}
	for _, c := range siblings {
		if err := seen.Add(c.Name); err != nil {
			p := q.Problem{Message: err.Error(), Fix: "rename it in the source, or take it out of a copy of this file"}
			if within != "" {
				p.Message = "in " + strings.TrimSuffix(within, ".") + ", " + p.Message
			}
			problems = append(problems, p)
		}
	}
	return problems
}

// rename gives the columns names that Hudi can hold, and keeps those that a pipeline has given already.
func (t *table) rename(known column.Titles) {
	if t.headers = known.Rename(t.columns); len(t.headers) == 0 {
		return
	}
	var renamed []string
	names := map[[2]string]string{}
	column.Walk(t.columns, "", func(within string, siblings []column.Column) {
		for _, c := range siblings {
			if title := t.headers[within+c.Name]; title != "" {
				names[[2]string{within, title}] = c.Name
				renamed = append(renamed, fmt.Sprintf("%.40q is %s", title, within+c.Name))
			}
		}
	})
	t.note("Some columns are stored under other names, which source.headers lists: %s.", listed(renamed))
	for _, s := range t.standIns {
		within := ""
		for i, title := range s.path {
			s.path[i] = cmp.Or(names[[2]string{within, title}], title)
			within += s.path[i] + "."
		}
	}
}

func (t *table) allNotes() []string {
	if t.unsent != nil {
		t.note(unsentNote, listed(t.unsent))
	}
	if len(t.absent) > 0 {
		t.note(absentNote, listed(t.absent))
	}
	return append(t.notes, t.standInNotes(func(names []string) string { return strings.Join(names, ", ") })...)
}

// standInNotes gives one note for each kind of stand-in, with a list of the fields that have it.
func (t *table) standInNotes(list func([]string) string) (notes []string) {
	var kinds [][2]string
	fields := map[[2]string][]string{}
	for _, s := range t.standIns {
		kind := [2]string{s.is, s.taken}
		if fields[kind] == nil {
			kinds = append(kinds, kind)
		}
		fields[kind] = append(fields[kind], strings.Join(s.path, "."))
	}
	for _, kind := range kinds {
		notes = append(notes, fmt.Sprintf("%s: %s. Taken as %s.", list(slices.Compact(fields[kind])), tidy(kind[0]), kind[1]))
	}
	return notes
}
