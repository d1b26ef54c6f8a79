package settings

import (
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/describe"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
	q "example.com/hudigen/questionnaire"
)

var syncTools = map[q.Catalog]string{
	q.CatalogHive: hudi.HiveSync, q.CatalogGlue: hudi.GlueSync, q.CatalogBigQuery: hudi.BigQuerySync, q.DataHub: hudi.DataHubSync,
}

// SyncTools lists the classes that register the table, with commas.
func SyncTools(d *design.Design) string {
	tools := make([]string, len(d.Catalogs))
	for i, catalog := range d.Catalogs {
		tools[i] = syncTools[catalog]
	}
	return commas(tools)
}

func (b *builder) catalogs() {
	d := b.d
	if len(d.Catalogs) == 0 {
		return
	}
	if !d.Writer.Streamer() { // which takes both as flags
		b.set(Reader, hudi.SyncEnable, true, "Registers the table after each commit. If that fails the job fails, with the data committed.")
		b.set(Reader, hudi.SyncTools, SyncTools(d), "One for each catalog: %s.", design.Join(d.Catalogs))
	}
	if d.SyncsTo(q.CatalogHive, q.CatalogGlue, q.DataHub) {
		b.catalogName(hudi.SyncDatabase, hudi.SyncTable)
	}
	if d.SyncsTo(q.CatalogHive, q.CatalogGlue) {
		b.set(Reader, hudi.SyncTimestamps, true, "Timestamps would otherwise be registered as bigint.")
	}
	if len(describe.For(d).Synced.Comments) > 0 {
		b.set(Reader, hudi.SyncComments, true, "The catalog shows the columns' comments, from the second commit on.")
	}
	if d.SyncsTo(q.CatalogHive) {
		b.set(Reader, hudi.SyncMode, "hms", "Talks to the metastore itself; by default Hudi looks for HiveServer2 on localhost.")
		b.bind(hudi.SyncURIs, env.MetastoreURIs.Value())
	}
	if d.SyncsTo(q.CatalogGlue) {
		b.glue()
	}
	if d.SyncsTo(q.CatalogBigQuery) {
		b.bigQuery()
	}
	if d.SyncsTo(q.DataHub) {
		b.bind(hudi.DataHubServer, env.DataHubURL.Value())
	}
}

func (b *builder) bigQuery() {
	d := b.d
	b.setOrBind(Reader, hudi.BigQueryDataset, d.DatabaseVariable(), "The BigQuery dataset, which must exist.")
	b.set(Reader, hudi.BigQueryTable, d.Workload.Table.Name, "The external table's name there.")
	b.set(Reader, hudi.BigQueryManifest, true, "BigQuery reads the current files from a manifest, and never the older versions beside them.")
	b.bind(hudi.BigQueryProject, env.GCPProject.Value())
	b.bind(hudi.BigQueryLocation, env.BigQueryLocation.Value())
	if d.Partitioning.Partitioned() {
		b.bind(hudi.BigQueryPrefix, d.TablePathVariable().Value())
	}
}

func (b *builder) glue() {
	b.set(Reader, hudi.SyncOnChange, true, "Glue keeps a version for each sync and limits their number, so only changes are synced.")
	b.bind(hudi.GlueRegion, env.AWSRegion.Value())
}

func (b *builder) catalogName(database, table string) {
	b.setOrBind(Reader, database, b.d.DatabaseVariable(), "Where readers find the table.")
	b.set(Reader, table, b.d.Workload.Table.Name, "Its name there.")
}
