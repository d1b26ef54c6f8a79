package adopt_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"example.com/hudigen/generator"
	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/internal/lock"
	"example.com/hudigen/generator/internal/workloadtest"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// workload is what no configuration shows.
const workload = "name=p; stage=prototype; source.kind=files; source.format=parquet; ingest.mode=scheduled; ingest.every=1h; operations.other_writers=[]"

// job reads settings with spaces between. w. stands for hoodie.datasource.write. and h. for hoodie.;
// a value that starts with $ is open, and jar=RELEASE names a bundle.
func job(role config.Role, settings string) config.Job {
	j := config.Job{Role: role, Launched: true, At: config.Place{File: string(role)}}
	for i, setting := range strings.Fields(settings) {
		key, text, _ := strings.Cut(setting, "=")
		if rest, ok := strings.CutPrefix(key, "w."); ok {
			key = "hoodie.datasource.write." + rest
		} else if rest, ok := strings.CutPrefix(key, "h."); ok {
			key = "hoodie." + rest
		}
		s := config.Setting{Key: key, Value: config.Value{Text: text, Open: strings.HasPrefix(text, "$"), At: config.Place{File: string(role), Line: i + 1}}}
		switch {
		case key == "jar":
			j.Jars = append(j.Jars, config.Value{Text: "org.apache.hudi:hudi-spark3.5-bundle_2.12:" + text})
		case strings.HasPrefix(key, "--"):
			j.Flags = append(j.Flags, s)
		default:
			j.Settings = append(j.Settings, s)
		}
	}
	return j
}

// pipeline is an adopted table's directory.
type pipeline struct {
	*generator.Result
	lock  *lock.Lock
	files map[string]string
}

// textSchema reads a stored schema that is only the names of text columns, with commas between.
func textSchema(names string) (columns []column.Column, notes []string, err error) {
	for name := range strings.SplitSeq(names, ",") {
		columns = append(columns, column.Column{Name: name, Type: column.Type{Kind: column.String}, NotNull: true})
	}
	return columns, nil, nil
}

const looked = "accept.adoption-unconfirmed=We have looked."

func adoptWith(t *testing.T, edits string, jobs ...config.Job) (*pipeline, error) {
	t.Helper()
	return adoptAs(t, workloadtest.Answers(t, workload+"; "+looked+"; "+edits), jobs...)
}

// adoptAs also checks that what it stores gives the same files again.
func adoptAs(t *testing.T, given q.Answers, jobs ...config.Job) (*pipeline, error) {
	t.Helper()
	adoption, err := generator.Infer(config.Scan{Jobs: jobs}, given, textSchema, nil)
	if err != nil {
		return nil, err
	}
	result, err := adoption.Derive(adoption.Answers(), nil)
	if err != nil {
		return nil, err
	}
	if result.Blocked() {
		return nil, errors.New(text(t, result.Findings))
	}
	p := &pipeline{Result: result, files: rendered(t, result)}
	p.lock, err = lock.Parse([]byte(p.files[lock.Path]))
	require.NoError(t, err)
	again := p.reopen(t)
	require.False(t, again.MovesPins())
	require.Equal(t, p.files, rendered(t, again))
	return p, nil
}

func (p *pipeline) reopen(t *testing.T, sets ...string) *generator.Result {
	t.Helper()
	answers, err := q.Parse(generator.AnswersPath, []byte(p.files[generator.AnswersPath]))
	require.NoError(t, err)
	for _, set := range sets {
		key, value, _ := strings.Cut(set, "=")
		require.NoError(t, answers.Set(q.Key(key), value))
	}
	result, err := generator.Open(answers, nil, []byte(p.files[lock.Path]))
	require.NoError(t, err)
	return result
}

func rendered(t *testing.T, result *generator.Result) map[string]string {
	t.Helper()
	files, err := result.Render()
	require.NoError(t, err)
	texts := map[string]string{}
	for _, file := range files {
		texts[file.Path] = string(file.Data)
	}
	return texts
}

func text(t *testing.T, value any) string {
	t.Helper()
	data, err := yaml.Marshal(value)
	require.NoError(t, err)
	return string(data)
}
