package jobplan

import (
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/settings"
)

// Statements is what the SQL writer's CREATE TABLE and INSERT say.
type Statements struct {
	Name       string
	Partitions []string
	// Properties are the bundle's durable group, under the names that TBLPROPERTIES takes.
	Properties []Option
	// Durable names those keys as the bundle has them. The session is given all the others.
	Durable   []string
	Operation design.Operation
	Overwrite bool
}

// sqlNames holds the keys for which CREATE TABLE has a name of its own, or "" for those it sets itself.
var sqlNames = map[string]string{
	hudi.RecordKey: hudi.OptionKey, hudi.OrderingFields: hudi.OptionOrdering, hudi.PrecombineField: hudi.OptionPrecombine, hudi.PayloadClass: hudi.OptionPayload,
	hudi.TableName: "", hudi.TableType: "", hudi.WriteTableType: "", hudi.PartitionPath: "", hudi.KeyGenerator: "",
}

func statements(d *design.Design, bundle settings.Bundle) *Statements {
	s := &Statements{
		Name: d.Workload.Table.Name, Partitions: d.Partitioning.Columns(), Operation: d.Operation,
		Overwrite:  d.Operation == design.InsertOverwrite || d.Operation == design.InsertOverwriteTable,
		Properties: []Option{{hudi.OptionType, map[design.TableType]string{design.CopyOnWrite: "cow", design.MergeOnRead: "mor"}[d.TableType]}},
	}
	for _, setting := range bundle.In(settings.Table) {
		// The session is given the delete marker too, for a table that was created without one.
		if setting.Key != hudi.DeleteField && setting.Key != hudi.DeleteMarker {
			s.Durable = append(s.Durable, setting.Key)
		}
		name, special := sqlNames[setting.Key]
		if !special {
			name = setting.Key
		}
		if name != "" {
			s.Properties = append(s.Properties, Option{name, setting.Value})
		}
	}
	return s
}
