package bench

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

// Way is how a test ran a pipeline.
type Way string

// The ways, by the names that docs/proof.md gives their levels.
const (
	ByScript  Way = "Run"
	InSession Way = "Job"
)

// Ran notes that the pipeline's writer has run in this test. If the test passes,
// its answers and lock go to the directory HUDIGEN_PROOFS, which golden/proof holds the manual against.
func (p *Pipeline) Ran(t *testing.T, way Way) {
	t.Helper()
	dir := os.Getenv("HUDIGEN_PROOFS")
	if _, err := os.Stat(p.Path("job/tables")); dir == "" || err == nil { // the manual's tables are of pipelines with one table
		return
	}
	answers, lock := readFile(t, p.Path("hudigen.yaml")), readFile(t, p.Path("hudigen.lock"))
	t.Cleanup(func() {
		if t.Failed() {
			return
		}
		file, err := os.CreateTemp(dir, string(way)+"-*.yaml")
		require.NoError(t, err)
		require.NoError(t, file.Close())
		writeFile(t, file.Name(), answers)
		writeFile(t, file.Name()+".lock", lock)
	})
}
