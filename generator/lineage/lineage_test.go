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

func over(t *testing.T, sql string) Lineage {
	t.Helper()
	transform, err := sqltext.Parse(sql, sqltext.Spark)
	require.NoError(t, err, sql)
	p := Pipeline{Source: Source{Kind: HudiKind, Name: "d.s"}, Transform: transform}
	p.Source.Columns, err = column.ParseList(declared)
	require.NoError(t, err)
	return p.Trace(Standalone)
}

func uses(inputs []Input) string {
	var texts []string
	for _, in := range inputs {
		texts = append(texts, strings.TrimPrefix(in.String(), "d.")+":"+in.Role.String()+map[bool]string{true: "?"}[in.Unsure])
	}
	return strings.Join(texts, " ")
}

const declared = "a int, b int, c int, r struct<x:int,y:int>, l array<struct<k:int>>"

func TestValuesAndRowsAreApart(t *testing.T) {
	for sql, want := range map[string][3]string{
		"SELECT SUM(a) v FROM <SRC> WHERE b = 1 GROUP BY c":                           {"SUM(d.s.a)", "s.a:aggregate", "s.b:filter s.c:group"},
		"WITH w AS (SELECT a + b n FROM <SRC> WHERE c > 0) SELECT n * 2 v FROM w":     {"(d.s.a + d.s.b) * 2", "s.a:compute s.b:compute", "s.c:filter"},
		"SELECT CASE WHEN a > 0 THEN b END v FROM <SRC> ORDER BY c":                   {"CASE WHEN d.s.a > 0 THEN d.s.b END", "s.a:condition s.b:compute", "s.c:sort"},
		"SELECT lag(a) OVER (ORDER BY b) v FROM <SRC>":                                {"lag(d.s.a) OVER (ORDER BY d.s.b)", "s.a:compute s.b:window", ""},
		"SELECT z v FROM <SRC> s JOIN d.t ON s.a = t.id":                              {"d.t.z", "t.z:copy", "s.a:join t.id:join"},
		"SELECT r.x v FROM <SRC> WHERE EXISTS (SELECT q FROM d.t WHERE t.id = a)":     {"d.s.r.x", "s.r.x:copy", "t.id:filter t.a:filter? s.a:filter?"},
		"SELECT e.k v FROM <SRC> LATERAL VIEW explode(l) t AS e":                      {"explode(d.s.l).k", "s.l.k:compute", ""},
		"SELECT transform(l, a -> a.k + b) v FROM <SRC>":                              {"transform(d.s.l, a -> a.k + d.s.b)", "s.l:compute s.b:compute", ""},
		"SELECT a v FROM <SRC> UNION SELECT z FROM d.t EXCEPT SELECT y FROM d.u":      {"d.s.a UNION d.t.z", "s.a:copy t.z:copy", "u.y:filter"},
		"SELECT z v FROM <SRC>, d.t, d.u":                                             {"d.t.z or d.u.z", "t.z:copy? u.z:copy?", ""},
		"SELECT x.v FROM <SRC>, (SELECT * FROM d.t) x":                                {"d.t.v", "t.v:copy", ""},
		"SELECT e v FROM <SRC> CROSS JOIN UNNEST(ARRAY[a, b]) AS t (e)":               {"UNNEST(ARRAY[d.s.a, d.s.b])", "s.a:compute s.b:compute", ""},
		"SELECT t.z v FROM <SRC> s JOIN d.t FOR SYSTEM_TIME AS OF s.c AS t USING (a)": {"d.t.z", "t.z:copy", "s.a:join t.a:join"},
	} {
		l := over(t, sql)
		c, _ := l.Column("v")
		assert.Equal(t, want, [3]string{c.Expression, uses(c.Inputs), uses(l.Rows)}, sql+" "+l.Unread)
	}
}

func TestWhatCannotBeFollowedIsUnknown(t *testing.T) {
	for sql, want := range map[string]string{
		"SELECT z v FROM <SRC>, d.t, d.u":                                                                 "more than one table",
		"SELECT z v FROM <SRC>":                                                                           "d.s is not known to have a column z",
		"SELECT a v FROM <SRC> UNION ALL SELECT * FROM d.t":                                               "by their places",
		"SELECT v FROM <SRC>, (SELECT * FROM d.t) x (v)":                                                  "by its place",
		"SELECT * FROM <SRC> UNPIVOT (v FOR k IN (a, b))":                                                 "could not be followed",
		"SELECT " + strings.Repeat("x -> ", 700) + "a v FROM <SRC>":                                       "could not be followed",
		"SELECT a v FROM " + strings.Repeat("(SELECT *, * FROM ", 40) + "<SRC>" + strings.Repeat(")", 40): "could not be followed",
	} {
		c, _ := over(t, sql).Column("v")
		assert.Contains(t, c.Unknown, want, sql)
	}
}

func TestAnExpressionThatDoublesStaysShort(t *testing.T) {
	sql := "WITH t0 AS (SELECT a FROM <SRC>)"
	for i := range 100 {
		sql += fmt.Sprintf(", t%d AS (SELECT a + a AS a FROM t%d)", i+1, i)
	}
	c := over(t, sql+" SELECT a FROM t100").Columns[0]
	assert.Equal(t, "s.a:compute", uses(c.Inputs))
	assert.LessOrEqual(t, len(c.Expression), longest+len("…"))
}

func TestTotalsOfTheSource(t *testing.T) {
	for sql, want := range map[string]bool{
		"SELECT count(*) v FROM <SRC>":                                                           true,
		"SELECT sum(a) v FROM (SELECT DISTINCT a FROM <SRC>) x":                                  true,
		"SELECT sum(t.z) v FROM <SRC> s JOIN d.t ON s.a = t.a GROUP BY s.b":                      true,
		"SELECT a / (SELECT sum(a) FROM <SRC>) v FROM <SRC>":                                     true,
		"SELECT sum(t.z) v FROM d.t JOIN (SELECT DISTINCT a FROM <SRC>) s USING (a) GROUP BY a":  false,
		"SELECT sum(z) v FROM d.t LEFT SEMI JOIN <SRC> s ON s.a = t.a":                           false,
		"SELECT g.n v FROM <SRC> s JOIN (SELECT a, count(*) n FROM d.t GROUP BY a) g USING (a)":  false,
		"SELECT s.c v FROM <SRC> s JOIN (SELECT a, max(b) b FROM <SRC> GROUP BY a) USING (a, b)": false,
		"SELECT (SELECT sum(z) FROM d.t WHERE t.a = s.a) v FROM <SRC> s":                         false,
		"SELECT sum(b) OVER (PARTITION BY a) v FROM <SRC>":                                       false,
	} {
		l := over(t, sql)
		require.Empty(t, l.Unread, sql)
		assert.Equal(t, want, l.Columns[0].Total, sql)
	}
}

func TestMayGive(t *testing.T) {
	for list, want := range map[string]bool{
		"*": true, "DISTINCT s.*": true, "a, s.`Op`": true, "CAST(op AS string)": true, "a AS op": true, "op ?": true,
		"a * 2": false, "count(*)": false, "op AS kind": false, "* EXCEPT (op)": false, "a ?": false, "'op' ?": false,
	} {
		transform, err := sqltext.Parse("SELECT "+list+" FROM <SRC> s", sqltext.Spark)
		require.NoError(t, err)
		assert.Equal(t, want, MayGive(transform)("op"), list)
	}
}

func FuzzTrace(f *testing.F) {
	for _, sql := range []string{
		"WITH t (a) AS (SELECT r.* FROM <SRC>) SELECT *, CASE a WHEN 1 THEN .5 END FROM t FULL JOIN u USING (a) ORDER BY 1",
		"SELECT sum(a) FILTER (WHERE b > -1) OVER w FROM <SRC> LATERAL VIEW posexplode(l) x AS p, e GROUP BY ALL WINDOW w AS (ORDER BY c)",
		"(SELECT stack(2, a, b, c) AS (x, y) FROM <SRC>) UNION VALUES (1, 2), (3) EXCEPT SELECT struct(*).a, l[0].k FROM (t NATURAL JOIN u)",
		"SELECT aggregate(l, 0, (x, y) -> x), INTERVAL '1' DAY(2), a::int, (SELECT 1) FROM TABLE(TUMBLE(TABLE <SRC>, 1)), UNNEST(l), hudi_query('t')",
	} {
		f.Add(sql)
	}
	columns, err := column.ParseList(declared)
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, sql string) {
		transform, err := sqltext.Parse(sql, []sqltext.Dialect{sqltext.Spark, sqltext.Flink}[len(sql)%2])
		if err != nil {
			return
		}
		for _, source := range []Source{{}, {Columns: columns}, {Wrapped: true}} {
			l := Pipeline{Source: source, Transform: transform}.Trace(Standalone)
			for _, c := range l.Columns {
				for _, in := range c.Inputs {
					require.Contains(t, l.Tables, in.Table)
				}
			}
		}
	})
}
