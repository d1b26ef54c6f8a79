package record

import (
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/escape"
	q "example.com/hudigen/questionnaire"
)

// outline is the design in short, which section 4 shows as YAML.
type outline struct {
	Source struct {
		Kind     q.SourceKind `yaml:"kind"`
		Name     string       `yaml:"name,omitempty"`
		Format   q.Format     `yaml:"format,omitempty"`
		Envelope q.Envelope   `yaml:"envelope,omitempty"`
	} `yaml:"source,flow"`
	Writer struct {
		Engine    q.Engine         `yaml:"engine"`
		Kind      design.Writer    `yaml:"kind"`
		Operation design.Operation `yaml:"operation"`
		Every     string           `yaml:"every"`
	} `yaml:"writer,flow"`
	Table struct {
		Name       string           `yaml:"name"`
		Archetype  design.Archetype `yaml:"archetype"`
		Type       design.TableType `yaml:"type"`
		Version    int              `yaml:"version"`
		Key        []string         `yaml:"key,flow,omitempty"`
		Ordering   []string         `yaml:"ordering,flow,omitempty"`
		Partitions []string         `yaml:"partitions,flow"`
		Index      design.Index     `yaml:"index,omitempty"`
	} `yaml:"table"`
	Services struct {
		Compaction design.Service `yaml:"compaction,omitempty"`
		Clustering design.Service `yaml:"clustering"`
		Lookback   string         `yaml:"lookback"`
	} `yaml:"services,flow"`
	Concurrency struct {
		Mode design.Concurrency `yaml:"mode"`
		Lock design.Lock        `yaml:"lock"`
	} `yaml:"concurrency,flow"`
	Catalogs []q.Catalog `yaml:"catalogs,flow"`
	Readers  []q.Reader  `yaml:"readers,flow"`
}

func outlineOf(d *design.Design) string {
	var o outline
	s := d.W.Source
	o.Source.Kind, o.Source.Name, o.Source.Format = s.Kind, oneLine(s.Name), s.Format
	if s.Envelope != q.NoEnvelope {
		o.Source.Envelope = s.Envelope
	}
	o.Writer.Engine, o.Writer.Kind, o.Writer.Operation, o.Writer.Every = d.Engine, d.Writer, d.Operation, q.FormatDuration(d.W.Ingest.Every)
	o.Table.Name, o.Table.Archetype, o.Table.Type, o.Table.Version = d.FullName(), d.Archetype, d.TableType, d.TableVersion
	o.Table.Key, o.Table.Ordering, o.Table.Partitions = d.Merge.Key, d.Merge.Ordering, d.Partitioning.Columns()
	if d.Mutable() {
		o.Table.Index = d.Index
	}
	o.Services.Compaction, o.Services.Clustering, o.Services.Lookback = d.Compaction, d.Clustering, q.FormatDuration(d.Retention.Lookback)
	if d.Archetype == design.Event {
		o.Services.Compaction = unlessNone(d.Compaction)
	}
	o.Concurrency.Mode, o.Concurrency.Lock = d.Concurrency, d.Lock
	o.Catalogs, o.Readers = d.Catalogs, d.W.Reads.Engines
	return block("yaml", string(must(escape.YAML(o))))
}
