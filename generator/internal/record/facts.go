package record

import (
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/plan"
	q "example.com/hudigen/questionnaire"
)

// Facts is all that a passage can print or test, as in {{if .Source.Kafka}} or {{.Table.Name}}.
// A string in it is ours, or Markdown that is escaped already; what the team typed is a text, a name or names.
type Facts struct {
	// The design. These are known however few the answers.
	Table      tableFacts
	Size       sizeFacts
	Rows       rowFacts
	Partitions partitionFacts
	Upkeep     upkeepFacts
	Source     sourceFacts
	Feed       feedFacts
	Writer     writerFacts
	Sharing    sharingFacts
	Readers    readerFacts
	Hudi       releaseFacts
	Personal   personalFacts

	// The pipeline that is made from it.
	Jobs                 jobFacts
	Resources            *resourceFacts // nil for Flink
	Platform             platformFacts
	DAG                  *dagFacts // nil without a scheduler
	Findings             findingFacts
	Answers              answerFacts
	Columns              []shownColumn // empty if they are not known
	Metrics              metricFacts
	Limits               Limits
	SQL                  sqlFacts
	Adoption             *adoption // nil unless the table was adopted
	Rewrites             []rewrite
	Decisions, Overrides []choice
	Implied              []choice // the decisions that could hardly go another way, by their titles and values alone

	// What one passage lists, for others to count or lay out.
	Conditions, Remedies []Condition // the same, unless a database's tables differ
	OneWays              []OneWay
	Risks                []Risk
	Unchecked, Questions []Point

	Database *databaseFacts // nil for one table

	// For one document alone.
	Directory directoryFacts // the README
	Reader    engine         // a file of conf/readers

	design *design.Design
}

func designFacts(d *design.Design) *Facts {
	return &Facts{
		Table: tableOf(d), Size: sizeOf(d), Rows: rowsOf(d), Partitions: partitionsOf(d), Upkeep: upkeepOf(d), Source: sourceOf(d), Feed: feedOf(d),
		Writer: writerOf(d), Sharing: sharingOf(d), Readers: readersOf(d), Hudi: releaseOf(d), Personal: personalOf(d), design: d,
	}
}

// For gives the facts of a pipeline, from which all its documents are made.
func For(p *plan.Pipeline) *Facts { return designFacts(p.Design).complete(p, p.Findings) }

func (f *Facts) complete(p *plan.Pipeline, findings []q.Finding) *Facts {
	d := p.Design
	f.Jobs, f.Findings, f.Answers, f.Columns = jobsOf(p), findingsOf(d, findings), answersOf(d), columnsOf(d)
	f.Table.ColumnsDeclared, f.Table.UnlistedColumns = d.Rows.Written != nil, hasUnlistedColumns(d)
	f.addConditions()
	f.Adoption, f.Rewrites = f.adoption(), each(d.Rewrites, asRewrite)
	f.Resources, f.Platform, f.DAG = resourcesOf(p), platformOf(p), dagOf(p.DAG)
	f.OneWays = f.oneWays()
	f.Unchecked, f.Questions = f.points("unchecked"), f.points("open questions")
	f.Risks = append(f.risks("leading risks"), f.risks("risks")...)
	f.addDecisions()
	return f
}
