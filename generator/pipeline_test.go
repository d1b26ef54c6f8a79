package generator_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"example.com/hudigen/generator"
	q "example.com/hudigen/questionnaire"
)

// pipeline is a rendered directory, read back as Hudi would meet it.
type pipeline struct {
	*generator.Result
	answers q.Answers
	files   map[string]string
	// keys holds the bundle's settings and those that the script passes; flags holds the script's other arguments.
	keys, flags map[string]string
}

func readPipeline(t *testing.T, answers q.Answers, result *generator.Result, files []generator.File) pipeline {
	t.Helper()
	p := pipeline{Result: result, answers: answers, files: map[string]string{}, keys: map[string]string{}, flags: map[string]string{}}
	for _, file := range files {
		p.files[file.Path] = string(file.Data)
	}
	for line := range strings.Lines(p.files["conf/hudi.properties"]) {
		if key, value, ok := strings.Cut(strings.TrimSpace(line), "="); ok && !strings.HasPrefix(line, "#") {
			p.keys[key] = value
		}
	}
	require.Equal(t, result.Properties, p.keys, "the bundle holds the design's properties")

	words := arrayWords(t, p.files["bin/submit.sh"])
	for i, word := range words {
		if !strings.HasPrefix(word, "--") {
			continue
		}
		value := "true"
		if i+1 < len(words) && !strings.HasPrefix(words[i+1], "--") {
			value = words[i+1]
		}
		switch key, setting, _ := strings.Cut(value, "="); word {
		case "--hoodie-conf":
			p.keys[key] = setting
		case "--conf":
			p.flags[key] = setting
		default:
			p.flags[word] = value
		}
	}
	delete(p.keys, "include")
	return p
}

// arrayWords gives the words that a script puts in its arrays, with each variable as its name.
func arrayWords(t *testing.T, script string) []string {
	t.Helper()
	tree, err := syntax.NewParser().Parse(strings.NewReader(script), "submit.sh")
	require.NoError(t, err)
	config := &expand.Config{Env: expand.FuncEnviron(func(name string) string { return name })}
	var words []string
	syntax.Walk(tree, func(node syntax.Node) bool {
		if element, ok := node.(*syntax.ArrayElem); ok {
			// A word that runs a command cannot be expanded here, and holds no setting.
			if word, err := expand.Literal(config, element.Value); err == nil {
				words = append(words, word)
			}
		}
		return true
	})
	return words
}

func (p pipeline) has(key string) bool { _, ok := p.keys[key]; return ok }

func (p pipeline) on(key string) bool { return p.keys[key] == "true" }

func (p pipeline) writer(names ...string) bool {
	return slices.Contains(names, p.Design.Writer.Name)
}

func (p pipeline) streamer() bool { return p.writer("streamer-once", "streamer-continuous") }

func (p pipeline) mirror() bool {
	return p.answers.Records.Mutable && p.answers.Source.Envelope != "" && p.answers.Source.Envelope != q.NoEnvelope
}

func (p pipeline) debezium() bool {
	return strings.HasPrefix(string(p.answers.Source.Envelope), "debezium")
}

func (p pipeline) index(name string) bool { return p.keys["hoodie.index.type"] == name }

func (p pipeline) mergeOnRead() bool { return p.Design.TableType == "MERGE_ON_READ" }

func (p pipeline) source(class string) bool {
	return strings.HasSuffix(p.flags["--source-class"], class)
}

// sink reports whether the job writes through Hudi's streaming sink.
func (p pipeline) sink() bool { return strings.Contains(p.under("job/"), `writeStream.format("hudi")`) }

func (p pipeline) found(id string) bool {
	return slices.ContainsFunc(p.Findings, func(f q.Finding) bool { return f.ID == id })
}

// under joins the files whose paths start with the prefix.
func (p pipeline) under(prefix string) string {
	var all strings.Builder
	for path, text := range p.files {
		if strings.HasPrefix(path, prefix) {
			all.WriteString(text)
		}
	}
	return all.String()
}

// sql gives all the SQL that shapes the rows.
func (p pipeline) sql() string { return p.keys["hoodie.streamer.transformer.sql"] + p.under("job/") }
