package bench

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

// Release is the Hudi release that the pipeline's answers name at this moment.
func (p *Pipeline) Release(t *testing.T) Release {
	t.Helper()
	var answers struct{ Runtime struct{ Hudi Release } }
	require.NoError(t, yaml.Unmarshal([]byte(readFile(t, p.Path("hudigen.yaml"))), &answers))
	return cmp.Or(answers.Runtime.Hudi, Hudi12)
}
