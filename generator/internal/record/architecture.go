package record

import (
	"fmt"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/escape"
	"example.com/hudigen/generator/internal/mermaid"
	"example.com/hudigen/generator/internal/plan"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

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
		Compaction design.Service `yaml:"compaction"`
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

func architecture(d *design.Design) (string, error) {
	var o outline
	s := d.W.Source
	o.Source.Kind, o.Source.Name, o.Source.Format = s.Kind, oneLine(s.Name), s.Format
	if s.Envelope != q.NoEnvelope {
		o.Source.Envelope = s.Envelope
	}
	o.Writer.Engine, o.Writer.Kind, o.Writer.Operation, o.Writer.Every = d.Engine, d.Writer, d.Operation, spanOf(d.W.Ingest.Every)
	o.Table.Name, o.Table.Archetype, o.Table.Type, o.Table.Version = d.FullName(), d.Archetype, d.TableType, d.TableVersion
	o.Table.Key, o.Table.Ordering, o.Table.Partitions = d.Merge.Key, d.Merge.Ordering, d.Partitioning.Columns()
	if d.Mutable() {
		o.Table.Index = d.Index
	}
	o.Services.Compaction, o.Services.Clustering, o.Services.Lookback = d.Compaction, d.Clustering, spanOf(d.Retention.Lookback)
	o.Concurrency.Mode, o.Concurrency.Lock = d.Concurrency, d.Lock
	o.Catalogs, o.Readers = d.Catalogs, d.W.Reads.Engines

	out, err := escape.YAML(o)
	if err != nil {
		return "", fmt.Errorf("describing the architecture: %w", err)
	}
	return block("yaml", string(out)), nil
}

func diagram(d *design.Design) string {
	lines, label := []string{"flowchart LR"}, mermaid.Label
	add := func(format string, args ...any) { lines = append(lines, "  "+fmt.Sprintf(format, args...)) }

	via := ""
	if d.FromEvents() {
		via = " --> events[" + label(plan.EventsPath, d.W.Table.Name+"_events") + "]"
	}
	add("source[%s]%s --> writer[%s]", label(capital(strings.TrimPrefix(source(d), "a ")), d.W.Source.Name), via, label(capital(writer(d))))
	add("writer -->|%s| hudi[(%s)]", label(string(d.Operation)), label(d.FullName(), words.Storages[d.W.Storage]))
	for i, other := range d.W.Operations.OtherWriters {
		add("other%d[%s] -->|%s| hudi", i+1, label(other.Name), label(string(other.Does)))
	}
	if d.Compaction == design.Standalone {
		add("compactor[%s] -->|%s| hudi", label(plan.CompactPath), label("compact"))
	}
	for _, catalog := range d.Catalogs {
		add("writer -.->|%s| catalog_%s[%s]", label("sync"), catalog, label(capital(strings.TrimPrefix(catalogNames[catalog], "the "))))
	}
	for _, reader := range d.W.Reads.Engines {
		add("hudi %s reader_%s[%s]", either(needsConversion(reader), "-.->", "-->"), reader, label(readerNames[reader]))
	}
	return block("mermaid", strings.Join(lines, "\n"))
}
