package shape

import (
	"strings"
	"testing"

	"github.com/jba/templatecheck"
	"github.com/stretchr/testify/assert"

	"example.com/hudigen/generator/internal/sqltemplate"
)

// This reads every branch, whether or not some workload takes it.
func TestTheBlueprintsAskOnlyWhatAFeedKnows(t *testing.T) {
	checked := 0
	for _, blueprint := range sqltemplate.Set().Templates() {
		if strings.HasPrefix(blueprint.Name(), "spark") {
			assert.NoError(t, templatecheck.CheckText(blueprint, feed{}))
			checked++
		}
	}
	assert.Positive(t, checked)
}
