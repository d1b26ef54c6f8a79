package config

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/hudi/catalogue"
	q "example.com/hudigen/questionnaire"
)

func TestEachOptionChangesWhatASettingMeans(t *testing.T) {
	const ignored = ""
	for _, c := range []struct {
		role             Role
		key              string
		options          Options
		plain, underThem string
	}{
		{DataSource, hudi.TableVersion, Options{Keys: catalogue.For(q.Hudi0150)}, hudi.TableVersion, ignored},
		{DataSource, hudi.TableOwnKey, Options{AsMeant: true}, hudi.TableOwnKey, hudi.RecordKey},
		{Flink, hudi.Operation, Options{AsMeant: true}, ignored, hudi.Operation},
		{Streamer, hudi.FlagOrderings, Options{JoinTwins: true}, hudi.FlagOrdering, hudi.OrderingFields},
		{Flink, hudi.FlinkKeepMin, Options{FromFlink: []string{hudi.Operation}}, hudi.KeepMin, hudi.FlinkKeepMin},
	} {
		job := Job{Role: c.role, Settings: []Setting{{Key: c.key}}}
		means := func(o Options) string {
			if r := job.Read(o)[0]; !r.Ignored {
				return r.Means
			}
			return ignored
		}
		assert.Equal(t, c.plain, means(Options{}), c.key)
		assert.Equal(t, c.underThem, means(c.options), c.key)
	}
}

func TestStorageFollowsThePathsScheme(t *testing.T) {
	for path, want := range map[string]q.Storage{"S3A://b/t": q.S3, "file:/t": q.Local, "hdfs:/t": q.HDFS, "gs": "", "/t": ""} {
		assert.Equal(t, want, (&Job{Path: Value{Text: path}}).Storage(), path)
	}
}
