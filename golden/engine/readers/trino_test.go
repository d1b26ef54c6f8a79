//go:build engine

package readers

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/golden/engine/bench"
)

func TestTrinoReadsWhatWasDesignedForIt(t *testing.T) {
	s3 := bench.StartS3(t)
	metastore := bench.StartMetastore(t, s3.Conf...)
	spark := bench.StartSpark(t, bench.Hudi12, slices.Concat(s3.Conf, metastore.SparkConf())...)
	story := bench.MutableCase(false)

	// Each pipeline has a catalog of its name. client is the prefix of the settings for the S3 client that its file chooses.
	designs := map[string]struct {
		client string
		region string // of one row
		sets   []string
	}{
		"any_trino": {"s3.", "São Tomé & Co+1", []string{"records.key=[id, region]", "partition.by=[{column: region, values: 5}, {column: seen, grain: day}]"}},
		"escaped":   {"s3.", "a/f", []string{"partition.odd_values=write"}},
		"trino_434": {"hive.s3.", "a/f", []string{"reads.trino=434", "records.deletes=soft", "partition.by=[{column: due, grain: day}]"}},
	}
	pipelines, catalogs := map[string]*bench.Pipeline{}, map[string]string{}
	for name, design := range designs {
		p := generate(t, name, append(design.sets, "storage=s3", "reads.engines=[trino]", "reads.catalogs=[hive]", "table.database=crm")...)
		p.Env = bench.Env{"TABLE_PATH": s3.URI + "/" + name, "CHECKPOINT_PATH": t.TempDir(), "SOURCE_PATH": t.TempDir(), "HIVE_METASTORE_URIS": metastore.URI}
		write(t, spark, p, story.First)
		write(t, spark, p, strings.ReplaceAll(story.Second, "'af'", "'"+design.region+"'"))
		pipelines[name] = p
		catalogs[name] = strings.Replace(file(t, p, "conf/readers/trino.properties"), "thrift://metastore.example.com:9083", metastore.URI, 1)
		for _, setting := range []string{"endpoint=" + s3.Endpoint, "region=us-east-1", "path-style-access=true", "aws-access-key=made-up", "aws-secret-key=made-up"} {
			if design.client+setting != "hive.s3.region=us-east-1" { // which takes no endpoint beside it
				catalogs[name] += design.client + setting + "\n"
			}
		}
	}

	trino := bench.StartTrino(t, catalogs)
	for name, p := range pipelines {
		t.Run(name, func(t *testing.T) {
			_, query, found := strings.Cut(file(t, p, "conf/readers/trino.sql"), "\nSELECT")
			require.True(t, found)
			query = "(SELECT" + strings.TrimSuffix(strings.Replace(query, "hudi.", "", 1), ";\n") + ")"
			region := designs[name].region
			if name == "escaped" { // whose partitions Hudi's sync registers by their folders' names
				region = "a%2Ff"
				assert.Contains(t, file(t, p, "conf/readers/trino.sql"), "'a%2Fb'")
			}
			assert.Equal(t, []string{"1 eu 12", "2 eu 20", "4 eu 41", "5 " + region + " 50"}, trino.SQL(t, name, "SELECT "+story.Columns+" FROM "+query).Lines())
			assert.Equal(t, []string{"5 1234567890123456.7891 2026-03-01 23:59:59.123000000 1969-12-31 [a ü]"},
				trino.SQL(t, name, "SELECT id, price, seen, due, tags FROM "+query+" WHERE region = '"+region+"' AND due = DATE '1969-12-31'").Lines())
		})
	}
}
