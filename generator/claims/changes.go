package claims

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

func (j *judge) changeClaims() []claim {
	m := j.d.Merge
	ordering := strings.Join(m.Ordering, ", ")
	merging := []string{hudi.OrderingFields}
	claims := []claim{{id: "one-row-a-key", text: "Each " + strings.Join(m.Key, ", ") + " has one row", round: second, restsOn: []string{hudi.RecordKey}, check: j.oneRowAKey}}
	add := func(id, text string, restsOn []string, check func() Verdict) {
		claims = append(claims, claim{id: id, text: text, round: second, restsOn: restsOn, check: check})
	}
	if len(m.Ordering) > 0 {
		add("newest-wins", "The version with the largest "+ordering+" wins", merging, j.newestWins)
		add("late-row-loses", "A late row leaves the newer one in place", merging, j.lateRowLoses)
	} else {
		add("last-write-wins", "The version that is written last wins", nil, func() Verdict { return j.becomes(overtaken, stale, newer) })
	}
	marker := m.Marker.Column + " = " + m.Marker.Equals
	if j.deletes() && m.Deletes == q.HardDeletes {
		add("hard-delete", "A delete ("+marker+") removes the row", []string{hudi.DeleteField, hudi.DeleteMarker, hudi.PayloadClass}, j.deletion)
	} else if j.deletes() {
		add("soft-delete", "A delete ("+marker+") keeps the row, marked", nil, j.deletion)
	}
	if m.Partial {
		add("partial-update", "A column that an update leaves null keeps its value", []string{hudi.PayloadClass}, j.partialUpdate)
	}
	if j.d.RowsMove() {
		add("row-moves", "A row whose partition value changes moves, and appears once", []string{hudi.IndexType, hudi.RecordIndexMovesRows}, j.rowMoves)
	}
	return append(claims, claim{id: "repeated-run", text: "Changes that are delivered twice change nothing more", round: third, check: j.repeatedChanges})
}

// made gives what a made-up row became, if that is one row with a key.
func (j *judge) made(r row) (Row, bool) {
	rows := j.Evidence.Samples[r.name()].Rows
	if len(rows) != 1 || !j.known(j.d.Merge.Key...) {
		return nil, false
	}
	return rows[0], true
}

// pair gives the stored version of a key and another, or says why the
// transform has made of them something that cannot show a claim.
func (j *judge) pair(other row) (stored, next Row, flaw string) {
	m := j.d.Merge
	stored, ok := j.made(row{id: other.id, version: loaded})
	next, nextOK := j.made(other)
	if !ok || !nextOK {
		return nil, nil, "the transform does not give one row, with a key, for each that was made up"
	}
	sharing := 0
	for id := doubled; id <= untouched; id++ {
		if r, ok := j.made(row{id: id, version: loaded}); ok && like(m.Key, stored)(r) {
			sharing++
		}
	}
	switch order := compare(next, stored, m.Ordering); {
	case sharing > 1 || !like(m.Key, stored)(next):
		flaw = "the made-up rows do not keep their keys apart and unchanged"
	case len(m.Ordering) > 0 && (!j.known(m.Ordering...) || order == 0 || (order > 0) != (other.version > loaded)):
		flaw = "the made-up rows do not keep their order in " + strings.Join(m.Ordering, ", ")
	case like(j.columns, stored)(next):
		flaw = "the two made-up versions come out alike"
	case j.deletes() && j.marks(stored):
		flaw = "the made-up rows come out marked as deletes"
	}
	return stored, next, flaw
}

func (j *judge) marks(r Row) bool {
	value, ok := r[strings.ToLower(j.d.Merge.Marker.Column)]
	return ok && value == j.d.Merge.Marker.Equals
}

// outcome gives the rows that a key should have after a second version, or why that cannot be shown.
type outcome func(stored, next Row) (rows []Row, flaw string)

func newer(_, next Row) ([]Row, string)   { return []Row{next}, "" }
func older(stored, _ Row) ([]Row, string) { return []Row{stored}, "" }

// becomes checks a key after the second round has brought a version of it.
func (j *judge) becomes(id, version int, expect outcome) Verdict {
	return j.after(row{id: id, version: version, round: second}, expect)
}

func (j *judge) after(other row, expect outcome) Verdict {
	stored, next, flaw := j.pair(other)
	if flaw != "" {
		return unchecked("%s", flaw)
	}
	expected, flaw := expect(stored, next)
	if flaw != "" {
		return unchecked("%s", flaw)
	}
	ofKey := like(j.d.Merge.Key, stored)
	// A row that never arrived would pass for a deleted one.
	if v := j.same([]Row{stored}, where(j.table(first), ofKey)); v.Status != Passed {
		return v
	}
	return j.same(expected, where(j.table(other.round), ofKey))
}

func (j *judge) oneRowAKey() Verdict {
	key := j.d.Merge.Key
	var expected []Row
	for _, other := range []row{{id: doubled, version: stale}, {id: updated, version: changed, round: second}, {id: untouched, version: latest, round: third}} {
		stored, _, flaw := j.pair(other)
		if flaw != "" {
			return unchecked("%s", flaw)
		}
		expected = append(expected, stored)
	}
	for _, round := range []int{first, second} {
		found := where(j.table(round), like(key, expected...))
		if !slices.Equal(show(expected, key), show(found, key)) {
			return equal(show(expected, key), show(found, j.columns))
		}
		if keys := show(j.table(round), key); len(slices.Compact(slices.Clone(keys))) < len(keys) {
			return equal(slices.Compact(slices.Clone(keys)), keys)
		}
	}
	return Verdict{Status: Passed}
}

// newestWins checks within one batch, and from one run to the next.
func (j *judge) newestWins() Verdict {
	if v := j.after(row{id: doubled, version: stale}, older); v.Status != Passed {
		return v
	}
	return j.becomes(updated, changed, newer)
}

func (j *judge) lateRowLoses() Verdict {
	if slices.Contains(j.d.Merge.Ordering, j.d.Workload.Source.Cursor) && j.OwnReading {
		return unchecked("the pull advances on %s too, so it may not read an older version", j.d.Workload.Source.Cursor)
	}
	return j.becomes(overtaken, stale, older)
}

func (j *judge) deletion() Verdict {
	return j.becomes(deleted, changed, func(_, next Row) ([]Row, string) {
		switch {
		case !j.marks(next):
			return nil, "the made-up delete does not keep its marker"
		case j.d.Merge.Deletes == q.HardDeletes:
			return nil, ""
		}
		return []Row{next}, ""
	})
}

func (j *judge) partialUpdate() Verdict {
	return j.becomes(patched, changed, func(stored, next Row) ([]Row, string) {
		merged := next.over(stored)
		if like(j.columns, next)(merged) {
			return nil, "no column of the made-up update could be left null"
		}
		return []Row{merged}, ""
	})
}

func (j *judge) rowMoves() Verdict {
	columns := j.knownLevels()
	return j.becomes(moved, changed, func(stored, next Row) ([]Row, string) {
		if like(columns, stored)(next) {
			return nil, "the made-up rows cannot be given another partition value"
		}
		return []Row{next}, ""
	})
}

func (j *judge) knownLevels() []string {
	return slices.DeleteFunc(j.d.Partitioning.Columns(), func(name string) bool { return !j.known(name) })
}

func (j *judge) repeatedChanges() Verdict {
	fresh := row{id: untouched, version: latest, round: third}
	if v := j.after(fresh, newer); v.Status != Passed {
		return v
	}
	stored, _, _ := j.pair(fresh)
	others := not(like(j.d.Merge.Key, stored))
	return j.same(where(j.table(second), others), where(j.table(third), others))
}

// changedRows gives what an incremental read of the second round must return, and what it may leave out.
func (j *judge) changedRows() (must []Row, may func(Row) bool) {
	must = where(j.table(second), not(like(j.columns, j.table(first)...)))
	late, ok := j.made(row{id: overtaken, version: loaded})
	if !j.d.Mutable() || !ok || len(j.d.Merge.Ordering) == 0 || j.d.Operation != design.Upsert {
		return must, func(Row) bool { return false }
	}
	// Hudi may count a row as written again when a late version of it lost.
	return must, like(j.d.Merge.Key, late)
}
