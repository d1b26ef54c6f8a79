//go:build flink

package bench

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// This tells a fault of the jars from one of a generated job.
func TestGivenFlinkConnectorUpserts(t *testing.T) {
	flink, table := StartFlink(t, GivenHudiJars(t)...), t.TempDir()
	flink.SQL(t, fmt.Sprintf(`SET 'table.dml-sync' = 'true';
CREATE TABLE people (id INT PRIMARY KEY NOT ENFORCED, version INT, name STRING)
WITH ('connector' = 'hudi', 'path' = '%s', 'table.type' = 'MERGE_ON_READ', 'ordering.fields' = 'version');
INSERT INTO people VALUES (1, 1, 'Ada'), (1, 2, 'Grace');
`, table))
	assert.Contains(t, CompletedActions(t, table), "deltacommit")
	rows, err := Spark(t, Hudi12).ReadTable(table, nil, "SELECT id, name FROM t")
	require.NoError(t, err)
	assert.Equal(t, Rows{{"1", "Grace"}}, rows)
}
