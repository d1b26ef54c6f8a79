package inspect

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	w "example.com/hudigen/generator/internal/workloadtest"
	"example.com/hudigen/generator/live"
)

func page(t *testing.T, reports ...*Report) string {
	t.Helper()
	text, err := Page(reports)
	require.NoError(t, err)
	return string(text)
}

func TestThePageOfALargeTableIsSmall(t *testing.T) {
	s, random := newScene(t, merged+w.Stream+w.Daily+"; ingest.every=5m", 4000), rand.New(rand.NewPCG(3, 4))
	s.Each(func(n int, commit *live.Instant) {
		rows := int64(math.Exp(8 + 2*random.NormFloat64()))
		commit.Write.Counts = live.Counts{Updates: rows, Rows: rows * (1 + random.Int64N(2)*200)}
		commit.Write.Bytes = commit.Write.Rows * (50 + random.Int64N(100))
		commit.Ended = commit.Began.Add(time.Duration((30 + float64(n)/40 + 30*random.ExpFloat64()) * float64(time.Second)))
	})
	for n := range 1000 {
		s.Add([]live.Action{live.Compaction, live.Clean}[n%2], time.Duration(n)*20*time.Minute, time.Duration(min(1, n/40))*time.Minute)
		p := s.Files(fmt.Sprint("day=", s.Now.AddDate(0, 0, -n).Format(time.DateOnly)), 50, int64(math.Exp(16+random.NormFloat64())))
		for g := range p.Groups {
			p.Groups[g].Logs = []live.DataFile{{Bytes: random.Int64N(1e6)}}
		}
	}
	r := s.report()
	text := page(t, r)
	assert.Less(t, len(text), 100_000)
	assert.Equal(t, 4, strings.Count(text, "<svg"))
	for _, p := range r.plots {
		assert.NotZero(t, len(p.Marks)+len(p.Bars), p.Title)
		for _, m := range p.Marks {
			const overhang = 3 // half a dot
			assert.True(t, m.X >= -overhang && m.X+m.W <= plotWidth+overhang && m.Y >= -overhang && m.Y+m.H <= plotHeight+overhang, "%s has %+v", p.Title, m)
		}
	}
}

func TestNamesStayTextOnThePage(t *testing.T) {
	const odd = "<img src=x onerror=alert(1)></title></svg>\"'&amp;{{.}}\x1b[2J\u202e"
	s := newScene(t, w.Dimension+w.Daily, 3)
	s.Name, s.Path, s.Type = odd, odd, odd
	s.Files(odd, 1, 1)
	s.Files("plain", 1, 1)
	s.Add(odd, 2*day, 0)
	s.Snapshot.Lost = []live.Lost{{Path: odd, Missing: true}}
	s.Timeline.Damaged = []live.Damage{{Path: odd, Problem: odd}}
	held := s.report()
	loose(s)
	for _, text := range []string{page(t, held), page(t, held, s.report(), Unreadable(odd, odd, s.Now), newScene(t, w.Events, 0).report())} {
		assert.Contains(t, text, "&lt;img src=x onerror=alert(1)&gt;&lt;/title&gt;&lt;/svg&gt;&#34;&#39;&amp;amp;{{.}}␛[2J\ufffd")
		assert.NotRegexp(t, "(?i)<(img|script|link|iframe)|url\\(|NaN|ZgotmplZ|\x1b|\u202e", text)
		for _, link := range regexp.MustCompile(`href="(.*?)"`).FindAllStringSubmatch(text, -1) {
			assert.Regexp(t, `^#table\d+$`, link[1])
		}
	}
}
