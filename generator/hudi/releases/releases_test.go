package releases

import (
	"testing"

	"github.com/stretchr/testify/assert"

	q "example.com/hudigen/questionnaire"
)

func TestABundleIsJudgedByTheNearestRelease(t *testing.T) {
	for jar, want := range map[string]q.Release{
		"/opt/hudi-spark3.3-bundle_2.12-0.12.3-amzn-0.jar": q.Hudi0150,
		"org.apache.hudi:hudi-spark3.5-bundle_2.12:1.0.0":  q.Hudi102,
		"hudi-flink1.20-bundle-1.1.0.jar":                  q.Hudi111,
		"hudi-aws-bundle-2.0.0.jar":                        Latest,
	} {
		assert.Equal(t, want, OfBundle(jar).Nearest().Name, jar)
	}
	assert.False(t, OfBundle("/usr/lib/hudi/hudi-spark-bundle.jar").Known())
}

func TestTheFirstReaderOfAVersionOpensNoLaterOne(t *testing.T) {
	for _, r := range table {
		assert.Equal(t, r.TableVersion, ReadableVersion(FirstReader(r.TableVersion)), r.Name)
	}
}
