package claims

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/settings"
	"example.com/hudigen/generator/internal/workloadtest"
)

func TestAnyDesignHasATrialThatAnEmptyTableCannotPass(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 5))
	for range 500 {
		answers := workloadtest.RandomOverridden(random)
		if workloadtest.Validate(answers) != nil {
			continue
		}
		d := design.Derive(answers)
		properties := settings.For(d).Properties()
		p := For(d, properties, time.Unix(2e9, 0))
		for _, v := range p.Judge(Evidence{Rounds: make([]Seen, len(p.Rounds)), OwnReading: true}) {
			require.NotEqual(t, Passed, v.Status, "%s of\n%s", v.ID, answers.Marshal())
		}
		if d.Writer.SparkJob() && len(d.Workload.Properties) == 0 {
			_, replaced := hudi.Localise(properties)
			require.NotContains(t, strings.Join(replaced, "\n"), "left out", "a trial keeps every key that a design states")
		}
	}
}
