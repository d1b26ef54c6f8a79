package render

import (
	"example.com/hudigen/generator/hudi"
	q "example.com/hudigen/questionnaire"
)

type compactorView struct {
	jobView
	// LockKey is the option that run_compaction must be given itself, or "" if it heeds the session's.
	LockKey string
}

func (p *pipeline) compactorView(entry entryView) compactorView {
	view := compactorView{jobView: jobView{entryView: entry, Table: p.Table}}
	if p.Design.Before(q.Hudi102) {
		view.LockKey = hudi.LockProvider
	}
	return view
}

type releaseView struct {
	Hudi q.Release
	// Sparks lists the versions that an older release has bundles for. The latest may gain more, so it lists none.
	Sparks []string
}

func (p *pipeline) releaseView() releaseView {
	view := releaseView{Hudi: p.Design.Release()}
	if p.Design.Before(q.Hudi120) {
		view.Sparks = p.Design.SparkLines()
	}
	return view
}
