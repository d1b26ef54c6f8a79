// Package graph joins the lineage of a repository's pipelines: their tables, their jobs and their columns.
//
// The package serves the hudigen command and is not a stable API.
package graph

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/hudigen/generator/lineage"
)

// Entry is a pipeline, and its directory. A database has one for each table, with PIPELINE/TABLE as its name.
type Entry struct {
	Dir string
	lineage.Pipeline
}

// Entries gives one for each table of the pipeline in a directory.
func Entries(dir string, tables []lineage.Pipeline) (entries []Entry) {
	for _, p := range tables {
		entries = append(entries, Entry{dir, p})
	}
	return entries
}

// job is a pipeline, traced with what the others tell of their tables.
type job struct {
	Entry
	// pipeline is its own name. Name is its directory if another has that too.
	pipeline string
	traced   lineage.Lineage
	schema   lineage.Schema
	begun    bool
	// after holds the jobs that write what it reads. Its step is higher than theirs, unless they are in a cycle with it.
	after []*job
	step  int
}

// Graph is a repository's pipelines.
type Graph struct {
	jobs             []*job
	byName           map[string]*job
	writers, readers map[string][]*job
	cycles           [][]string
}

// Join traces each pipeline after those whose tables it reads, so that a star has their columns.
func Join(entries []Entry) *Graph {
	g := &Graph{byName: map[string]*job{}, writers: map[string][]*job{}, readers: map[string][]*job{}}
	namesakes := map[string]int{}
	for _, e := range entries {
		namesakes[e.Name]++
	}
	for _, e := range entries {
		j := &job{Entry: e, pipeline: e.Name}
		if j.Table = lineage.TableName(e.Table); namesakes[e.Name] > 1 {
			j.Name = "./" + e.Dir
			if _, table, ofDatabase := strings.Cut(e.Name, "/"); ofDatabase {
				j.Name += "/" + table
			}
		}
		g.jobs = append(g.jobs, j)
	}
	slices.SortFunc(g.jobs, func(a, b *job) int { return cmp.Compare(a.Name, b.Name) })
	for _, j := range g.jobs {
		g.byName[j.Name], g.writers[j.Table] = j, append(g.writers[j.Table], j)
	}
	for _, j := range g.jobs {
		g.trace(j)
		for _, table := range j.traced.Tables {
			g.readers[table] = append(g.readers[table], j)
			j.after = append(j.after, g.writers[table]...)
		}
	}
	g.order()
	return g
}

func (g *Graph) trace(j *job) {
	if !j.begun { // in a cycle, one job must do without the columns of the last
		j.begun = true
		j.traced = j.Trace(g.catalog)
		j.schema = j.traced.Schema()
	}
}

func (g *Graph) catalog(name string) (string, lineage.Schema) {
	name = g.properName(name)
	var schema lineage.Schema
	for i, j := range g.writers[name] {
		if g.trace(j); i == 0 {
			schema = j.schema
			continue
		}
		schema.Complete = schema.Complete && j.schema.Complete
		for _, c := range j.schema.Columns {
			if _, ok := schema.Find(c.Name); !ok {
				schema.Columns = append(slices.Clip(schema.Columns), c)
			}
		}
	}
	return name, schema
}

// properName takes the two names that a metastore has for a merge-on-read table for the table's own.
func (g *Graph) properName(name string) string {
	name = lineage.TableName(name)
	if base := viewed(name); g.writers[name] == nil && g.writers[base] != nil {
		return base
	}
	return name
}

func viewed(name string) string { return strings.TrimSuffix(strings.TrimSuffix(name, "_ro"), "_rt") }

// tables lists all that is written or read.
func (g *Graph) tables() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(g.writers)), maps.Keys(g.readers))
	slices.Sort(names)
	return slices.Compact(names)
}
