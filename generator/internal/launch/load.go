package launch

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	"example.com/hudigen/generator/internal/settings"
)

// The job that loads, backfills and rolls back the table, and the part of submit.sh that starts it.
const (
	LoaderPath      = "bin/lib/maintain.py"
	MaintenancePath = "bin/lib/maintain.sh"
)

// Maintenance describes that job, but for the arguments that choose its task. Flink has none.
func Maintenance(d *design.Design, bundle settings.Bundle) (Script, bool) {
	if d.Writer == design.FlinkSQL {
		return Script{}, false
	}
	s := onSpark(d, MaintenancePath, d.FullName()+" maintenance", "Loads existing data into the empty table "+d.FullName()+".")
	s.Program, s.Main = Python, LoaderPath
	s.Variables.Add(d.TablePathVariable())
	s.pass(settings.Bundle{Bound: MaintenanceBound(bundle)})
	return s, true
}

// Loader describes what submit.sh --load starts.
func Loader(d *design.Design, bundle settings.Bundle) (Script, bool) {
	s, ok := Maintenance(d, bundle)
	if ok {
		s.Name = d.FullName() + " first load"
		s.Variables.Add(env.LoadPath)
		s.Bound = append(s.Bound, passed(env.LoadPath))
	}
	return s, ok
}

// MaintenanceBound gives the environment's settings for locks and catalogs, without those for the source and for metrics.
func MaintenanceBound(bundle settings.Bundle) []settings.Bound {
	return slices.DeleteFunc(slices.Clone(bundle.Bound), func(b settings.Bound) bool {
		within := func(prefix string) bool { return strings.HasPrefix(b.Key, prefix) }
		return !within(hudi.Prefix) || b.Key == hudi.SinkIdentity || within(hudi.NewStreamerPrefix) || within(hudi.OldStreamerPrefix) || within(hudi.MetricsPrefix)
	})
}

// KeepsCheckpoint reports whether the writer keeps its place in the source outside the table.
func (s Script) KeepsCheckpoint() bool { return s.Variables.Has("CHECKPOINT_PATH") }
