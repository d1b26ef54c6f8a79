package inspect

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/settings"
	w "example.com/hudigen/generator/internal/workloadtest"
)

const (
	day    = design.Day
	merged = w.Dimension + w.MergeOnRead
	flink  = merged + w.Stream + "; engine=flink; ingest.every=1m"
)

// scene is a table of a design, with so many commits at the design's cadence.
type scene struct {
	*w.History
	pipeline *Pipeline
}

func sceneOf(d *design.Design, commits int) *scene {
	return &scene{w.Commits(d, commits, d.Workload.Ingest.Every), &Pipeline{d, settings.For(d).Properties(), d.OneWay(), "p/bin/submit.sh"}}
}

func newScene(t *testing.T, edits string, commits int) *scene {
	return sceneOf(w.Design(t, edits), commits)
}

func (s *scene) later(by time.Duration) { s.Now = s.Now.Add(by) }
func (s *scene) report() *Report        { return Table(s.Table, s.Now, s.pipeline) }

func (s *scene) signal(t *testing.T, id string) Signal {
	t.Helper()
	signals := s.report().Signals
	i := slices.IndexFunc(signals, func(s Signal) bool { return s.ID == id })
	require.GreaterOrEqual(t, i, 0, "there is no condition %s", id)
	return signals[i]
}

// found gives each finding as "severity id".
func (s *scene) found() (list []string) {
	for _, f := range s.report().Findings {
		list = append(list, string(f.Severity)+" "+f.ID)
	}
	return list
}
