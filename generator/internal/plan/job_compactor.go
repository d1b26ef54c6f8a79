package plan

import (
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/sizing"
	q "example.com/hudigen/questionnaire"
)

// Compact runs the compactions that the writer plans.
const Compact Role = "compact"

// CompactPath is its script.
const CompactPath = "bin/compact.sh"

var compactorJob = jobKind{needed: func(d *design.Design) bool { return d.Compaction == design.Standalone }, build: buildCompactor}

type compactorView struct {
	jobView
	// LockKey is the option that run_compaction must be given itself, or "" if it heeds the session's.
	LockKey string
}

func buildCompactor(p *Pipeline) *Job {
	d, shared := p.Design, p.Settings.Shared().Bound
	s := p.onSpark(CompactPath, d.FullName()+" compactor", "Runs the compactions that the writer of "+d.FullName()+" has planned.", sizing.Compactor(d))
	s.Program, s.Main = Python, "job/compact.py"
	s.Variables.Add(d.TablePathVariable())
	s.pass(shared)

	view := compactorView{jobView: jobView{entryView: p.entryView(s, shared)}}
	if d.HudiBefore(q.Hudi102) {
		view.LockKey = hudi.LockProvider
	}
	return &Job{
		Role: Compact, Script: s, Files: append(p.startFiles(p.scriptView(s)), File{Path: s.Main, Template: "writers/python/compact.py", Data: view}),
		Listing: Listing{Command: CompactPath, Does: "run the planned compactions", Starts: "the compactor"},
	}
}
