package lineage

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/sqltext"
	"example.com/hudigen/questionnaire/column"
)

// chain gives a query of WITH clauses, each made by step from the one before it, which is @.
func chain(first, step string) string {
	const length = 60
	var sql strings.Builder
	sql.WriteString("WITH t0 AS (" + first + ")")
	for i := range length {
		fmt.Fprintf(&sql, ", t%d AS (%s)", i+1, strings.ReplaceAll(step, "@", fmt.Sprint("t", i)))
	}
	return fmt.Sprint(sql.String(), " SELECT * FROM t", length)
}

func TestAQueryPastALimitIsRefused(t *testing.T) {
	const all = "SELECT * FROM <SRC>"
	times := strings.Repeat
	for name, c := range map[string]struct{ sql, want string }{
		"bytes":       {all + times(" ", 1<<20), "more than 1MB"},
		"tokens":      {"SELECT " + times("a+", 150_000) + "1 FROM <SRC>", "more than 300000 words"},
		"operands":    {"SELECT " + times("a+", 100_000) + "1 FROM <SRC>", "more than 25000 operands"},
		"a name":      {"SELECT " + times("a", 1001) + " FROM <SRC>", "a name of more than 1000 bytes on its line 1"},
		"parentheses": {"SELECT\n" + times("-(", 201) + "a" + times(")", 201) + " FROM <SRC>", "more than 200 deep on its line 2"},
		"CASE":        {"SELECT " + times("CASE WHEN a THEN ", 1000) + "1" + times(" END", 1000) + " FROM <SRC>", "nests deeper"},
		"elements":    {"SELECT ((a" + times(times("[0]", 400)+")", 2) + " FROM <SRC>", "nests deeper"},
		"columns":     {chain("SELECT a FROM <SRC>", "SELECT *, * FROM @"), "more than 50000 columns"},
		"a list":      {"SELECT " + times("a,", widest) + "a FROM <SRC>", "more than 50000 columns"},
		"stars":       {chain(all, "SELECT *, * FROM @ WHERE a > 0"), "more than 1000 tables"},
		"joins":       {chain(all, "SELECT * FROM @ x JOIN @ y ON x.a = y.a"), "more than 1000 tables"},
	} {
		transform, err := sqltext.Parse(c.sql, sqltext.Spark)
		if err == nil {
			_, err = Check(transform)
		}
		assert.ErrorContains(t, err, c.want, name)
	}
}

func TestAQueryThatIsOnlyHardToFollowIsNotRefused(t *testing.T) {
	sql := chain("SELECT struct(a) s FROM <SRC>", "SELECT struct(s.*, s.*) s FROM @")
	l := over(t, sql)
	assert.Equal(t, "it is too large to follow", l.Unread)
	assert.False(t, l.PastLimit)
}

func TestTheDeepestSubqueryIsFollowed(t *testing.T) {
	l := over(t, "SELECT a FROM "+strings.Repeat("(SELECT * FROM ", sqltext.MaxDepth)+"<SRC>"+strings.Repeat(") x", sqltext.MaxDepth))
	assert.Equal(t, "s.a:copy", uses(l.Columns[0].Inputs))
}

// wide casts and renames each of so many columns, and hashes them all.
func wide(t testing.TB, columns int) Pipeline {
	var p Pipeline
	var casts, names []string
	for i := range columns {
		p.Source.Columns = append(p.Source.Columns, column.Column{Name: fmt.Sprint("c", i), Type: column.Type{Kind: column.Int}})
		casts, names = append(casts, fmt.Sprintf("CAST(c%d AS decimal(18,2)) AS d%[1]d", i)), append(names, fmt.Sprint("D", i))
	}
	var err error
	p.Transform, err = sqltext.Parse("WITH t AS (SELECT "+strings.Join(casts, ", ")+" FROM <SRC>) SELECT *, hash("+strings.Join(names, ", ")+") h FROM t", sqltext.Spark)
	require.NoError(t, err)
	return p
}

func TestTenThousandColumnsAreFollowed(t *testing.T) {
	l := wide(t, 10_000).Trace(Standalone)
	require.Len(t, l.Columns, 10_001, l.Unread)
	assert.Equal(t, "c9999", l.Columns[9999].Inputs[0].Column)
	assert.Len(t, l.Columns[10_000].Inputs, 10_000)
}

func BenchmarkTrace(b *testing.B) {
	for _, columns := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(columns), func(b *testing.B) {
			p := wide(b, columns)
			for b.Loop() {
				p.Trace(Standalone)
			}
		})
	}
}
