package generator

import (
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
)

// Summary is the design as scripts read it. Its JSON names are promised.
type Summary struct {
	Archetype       design.Archetype   `json:"archetype"`
	Engine          q.Engine           `json:"engine"`
	Writer          design.Writer      `json:"writer"`
	TableVersion    int                `json:"table_version"`
	TableType       design.TableType   `json:"table_type"`
	Operation       design.Operation   `json:"operation"`
	Index           design.Index       `json:"index"`
	Buckets         int64              `json:"buckets,omitempty"`
	IndexFileGroups int64              `json:"index_file_groups,omitempty"`
	Compaction      design.Service     `json:"compaction"`
	Clustering      design.Service     `json:"clustering"`
	Concurrency     design.Concurrency `json:"concurrency"`
	Lock            design.Lock        `json:"lock"`
	Catalogs        []q.Catalog        `json:"catalogs"`
	PartitionCount  int64              `json:"partition_count"`
	LookbackHours   int64              `json:"lookback_hours"`
	MetaFields      design.MetaFields  `json:"meta_fields"`
	FileFormat      design.FileFormat  `json:"file_format"`
}

func summarise(d *design.Design) Summary {
	return Summary{
		Archetype: d.Archetype, Engine: d.Writer.Engine, Writer: d.Writer, TableVersion: d.TableVersion, TableType: d.TableType,
		Operation: d.Operation, Index: d.Index, Buckets: d.Buckets, IndexFileGroups: d.IndexFileGroups,
		Compaction: d.Compaction, Clustering: d.Clustering, Concurrency: d.Concurrency, Lock: d.Lock,
		Catalogs: append([]q.Catalog{}, d.Catalogs...), PartitionCount: d.Partitioning.Count, LookbackHours: d.Retention.Hours(),
		MetaFields: d.MetaFields, FileFormat: d.FileFormat,
	}
}
