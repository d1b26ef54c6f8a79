package interview

import (
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/interview/internal/prompt"
)

// Upstreams are the Hudi tables that other pipelines write.
type Upstreams interface {
	Tables() []string
	// Schema has no columns for a table that is not among them, or whose pipeline does not tell them all.
	Schema(table string) q.Schema
}

// upstreamStep keeps the columns those of the upstream table, until the user gives others. It asks for the table's name
// ahead of its turn, if that may spare the user the columns. It is nil if there is nothing to do.
func (s *session) upstreamStep(due []placed) step {
	source := s.answers.Source
	stale := s.upstream.Columns != nil && (source.Kind != q.HudiTable || source.Name != s.upstream.Table)
	switch {
	case stale:
		return func() error {
			if columnsText(s.answers.Columns) == columnsText(s.upstream.Columns) {
				s.answers.Clear(q.KeyColumns)
				delete(s.done, string(q.KeyColumns))
			}
			s.upstream = q.Schema{}
			return nil
		}
	case s.upstreams == nil, source.Kind != q.HudiTable, s.answers.Has(q.KeyColumns):
	case source.Name != "" && source.Name != s.upstream.Table:
		return func() error {
			if s.upstream = s.upstreams.Schema(source.Name); s.upstream.Columns == nil {
				return nil
			}
			s.say(prompt.Normal, s.upstream.Summary())
			return s.answers.SetSchema(s.upstream)
		}
	case source.Name == "" && !s.done[string(q.KeySourceName)] && len(due) > 0 && due[0].Key == q.KeyColumns && len(s.upstreams.Tables()) > 0:
		name, _ := q.Find(q.KeySourceName)
		return func() error { return s.askDue(name, s.progress(due)) }
	}
	return nil
}
