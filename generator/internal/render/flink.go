package render

import (
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/flinkplan"
	"example.com/hudigen/generator/internal/launch"
	"example.com/hudigen/generator/internal/settings"
	q "example.com/hudigen/questionnaire"
)

type flinkScriptView struct {
	launch.Script
	Modes      flinkplan.Modes
	BundlePath string
	FlinkLine  string
	Verify     string
	// Appends means that reading the source again repeats rows.
	Appends, Clusters, FromKafka, Registry bool
	// NeedsState means that the job may start without its state only on an empty table.
	NeedsState bool
	// OnHDFS means that a path with no scheme need not be on this machine.
	OnHDFS bool
	// Claim is nil if the table has a lock.
	Claim *claimView
}

// claimView is how a start keeps a second job off the table. Prefix is not a lease's, which must be renewed.
type claimView struct {
	Prefix       string
	LapseSeconds int64
}

func (flinkScriptView) KafkaGroup() string   { return hudi.KafkaGroup }
func (flinkScriptView) KafkaServers() string { return hudi.KafkaServers }

func (p *pipeline) flinkScript(s launch.Script) page {
	d := p.Design
	var claim *claimView
	if d.Leased() {
		claim = &claimView{Prefix: ".hudigen-job-", LapseSeconds: d.ClaimSeconds()}
	}
	return page{path: s.Path, template: "writers/flink/submit.sh", data: flinkScriptView{
		Script: s, Modes: flinkplan.ModesFor(d), BundlePath: launch.BundlePath, FlinkLine: hudi.FlinkLine, Verify: p.verifyScript(),
		NeedsState: d.DropsResent(), Appends: !d.Mutable(), Clusters: d.Clustering != design.NoService,
		FromKafka: d.From(q.Kafka), Registry: d.W.Source.Format == q.AvroRegistry, OnHDFS: d.W.Storage == q.HDFS, Claim: claim,
	}}
}

func (p *pipeline) flinkLibraries() []string {
	names := []string{"flink.sh", "flink-sql.sh", "flink-jars.sh", "flink-table.sh"}
	if p.Design.Leased() {
		names = append(names, "flink-claim.sh")
	}
	if p.Design.From(q.Kafka) {
		names = append(names, "flink-kafka.sh")
	}
	return names
}

func (p *pipeline) flinkJob() []page {
	d := p.Design
	if d.Writer != design.FlinkSQL {
		return nil
	}
	pages := []page{{path: launch.FlinkSQLPath, template: "writers/flink/pipeline.sql", data: flinkplan.For(d)}}
	if d.From(q.Kafka) {
		pages = append(pages, page{path: launch.KafkaStartPath, template: "writers/flink/KafkaStart.java", data: string(d.W.Source.Start)})
	}
	if d.From(q.Kafka) && d.W.Source.Format == q.Avro {
		pages = append(pages, page{path: settings.SourceSchemaPath, text: p.Shape.SourceSchema(d)})
	}
	return pages
}
