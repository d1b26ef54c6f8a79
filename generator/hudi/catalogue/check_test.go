package catalogue

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCheckAccepts(t *testing.T) {
	for _, c := range [][2]string{
		{"hoodie.compact.inline", "TRUE"},
		{"hoodie.parquet.small.file.limit", "-1"},
		{"hoodie.parquet.small.file.limit", "2147483647"},
		{"hoodie.parquet.max.file.size", "4294967296"},
		{"hoodie.index.bloom.fpp", "1e-9"},
		{"hoodie.datasource.hive_sync.mode", "hms"},
		{"hoodie.write.table.version", "6"},
		{"hoodie.meta.sync.client.tool.class", "a.b.One, a.b.Outer$Two"},
		{"hoodie.datasource.write.recordkey.field", ""},
		{"auto.offset.reset", "earliest"},
	} {
		assert.NoError(t, mustLookup(t, c[0]).Check(c[1]))
	}
}

func TestCheckNamesTheFix(t *testing.T) {
	for _, c := range [][3]string{
		{"hoodie.parquet.max.file.size", "300MB", `takes a number of bytes with no unit, not "300MB": write 314572800`},
		{"hoodie.logfile.max.size", "1.5 GiB", "write 1610612736"},
		{"hoodie.compaction.target.io", "500GB", `digits alone, not "500GB" (the default is 512000)`}, // counted in megabytes
		{"hoodie.parquet.small.file.limit", "2147483648", "write a number from -2147483648 to 2147483647"},
		{"hoodie.clean.commits.retained", "1_000", "digits alone"},
		{"hoodie.bucket.index.max.num.buckets", "", `digits alone, not ""`},
		{"hoodie.compact.inline", "yes", `takes true or false, not "yes"`},
		{"hoodie.compact.inline", "true # why", "takes true or false"},
		{"hoodie.index.bloom.fpp", "1%", "a plain number"},
		{"hoodie.index.type", "GLOBAL_BLOM", "did you mean GLOBAL_BLOOM?"},
		{"hoodie.table.type", "MOR", "write one of COPY_ON_WRITE, MERGE_ON_READ"},
		{"hoodie.write.table.version", "7", "write one of 6, 8, 9"},
		{"hoodie.write.lock.provider", `"a.b.C"`, "the full name of a Java class"},
	} {
		err := mustLookup(t, c[0]).Check(c[1])
		assert.ErrorContains(t, err, c[0])
		assert.ErrorContains(t, err, c[2])
	}
}
