package design

import (
	"example.com/hudigen/generator/hudi"
	q "example.com/hudigen/questionnaire"
)

// CloudBundle is a jar that the writer needs beside its engine's bundle.
type CloudBundle struct {
	Artifact string
	Needs    []string // what in the design needs it
}

// CloudBundles lists the further bundles that the design needs, each once.
func (d *Design) CloudBundles() []CloudBundle {
	storageLock := func(storage q.Storage) bool { return d.Lock == StorageLock && d.Workload.Storage == storage }
	var bundles []CloudBundle
	for _, use := range []struct {
		artifact, need string
		used           bool
	}{
		{hudi.AWSBundle, "the DynamoDB lock", d.Lock == DynamoDBLock},
		{hudi.AWSBundle, "the storage lock", storageLock(q.S3)},
		{hudi.AWSBundle, "the Glue sync", d.SyncsTo(q.CatalogGlue)},
		{hudi.AWSBundle, "the CloudWatch reporter", d.Workload.Operations.Metrics == q.CloudWatch},
		{hudi.GCPBundle, "the storage lock", storageLock(q.GCS)},
		{hudi.GCPBundle, "the BigQuery sync", d.SyncsTo(q.CatalogBigQuery)},
		{hudi.AzureBundle, "the storage lock", storageLock(q.Azure)},
		{hudi.DataHubBundle, "the DataHub sync", d.SyncsTo(q.DataHub)},
	} {
		if !use.used {
			continue
		}
		if len(bundles) == 0 || bundles[len(bundles)-1].Artifact != use.artifact {
			bundles = append(bundles, CloudBundle{Artifact: use.artifact})
		}
		last := &bundles[len(bundles)-1]
		last.Needs = append(last.Needs, use.need)
	}
	return bundles
}
