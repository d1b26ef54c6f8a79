package schemaflag

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/generator/schema"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/interview"
)

// TablesFlag is --tables.
func TablesFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "tables", Usage: "Follow each table of that database or dump that matches `PATTERN`, such as 'public.*' or '*'; repeat it for more"}
}

// SkipTablesFlag is --skip-tables.
func SkipTablesFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "skip-tables", Usage: "But none that matches `PATTERN`; repeat it for more"}
}

// TakePatterns takes the values of those two flags.
func (o *Option) TakePatterns(c *cli.Context) {
	once := func(patterns []string) []string { return slices.Compact(slices.Sorted(slices.Values(patterns))) }
	o.Tables, o.SkipTables = once(c.StringSlice("tables")), once(c.StringSlice("skip-tables"))
}

// TakesTables reports whether the source is to be read for many tables.
func (o *Option) TakesTables(answers q.Answers) bool {
	return o.Path != "" && o.table == "" && (len(o.Tables)+len(o.SkipTables)+len(answers.Source.Tables) > 0 || answers.IsDatabase())
}

// choice gives the patterns. --tables replaces the stored ones, and --skip-tables adds to them. With none, the answers' own tables are meant.
func (o *Option) choice(answers q.Answers) schema.Choice {
	c := schema.Choice{Tables: answers.Source.Tables, SkipTables: slices.Clone(answers.Source.SkipTables), Fresh: slices.Concat(o.Tables, o.SkipTables)}
	for _, pattern := range o.SkipTables {
		if !slices.Contains(c.SkipTables, pattern) {
			c.SkipTables = append(c.SkipTables, pattern)
		}
	}
	switch {
	case len(o.Tables) > 0:
		c.Tables = o.Tables
	case len(c.Tables) == 0:
		for _, t := range answers.Tables {
			c.Tables = append(c.Tables, q.Exactly(t.Own.Source.Table))
		}
	}
	return c
}

// StorePatterns keeps the patterns that were given in the answers.
func (o *Option) StorePatterns(answers *q.Answers) (err error) {
	c := o.choice(*answers)
	if len(o.Tables) > 0 {
		err = answers.Set(q.KeySourceTables, q.ListText(c.Tables))
	}
	if len(o.SkipTables) > 0 {
		err = errors.Join(err, answers.Set(q.KeySourceSkipTables, q.ListText(c.SkipTables)))
	}
	return err
}

// ReadTables gives each table that the patterns choose, as `new` would store it, and says what it found.
// One that stored has is chosen unless Skips says otherwise. It keeps its name, and what the source does not tell of its columns.
func (o *Option) ReadTables(ctx context.Context, s *ui.Streams, stored q.Answers) ([]q.TableAnswers, error) {
	file, err := o.open(ctx, s)
	if err != nil {
		return nil, err
	}
	c := o.choice(stored)
	c.Listed = map[string]bool{}
	for _, t := range stored.Tables {
		c.Listed[t.Own.Source.Table] = !o.Skips(t)
	}
	db, err := file.Database(c, stored)
	if err == nil {
		o.report(s.Err, db)
	}
	return db.Tables, err
}

// Skips reports whether this call's --skip-tables matches a table.
func (o *Option) Skips(t q.TableAnswers) bool {
	return schema.Matches(o.SkipTables, t.Own.Source.Table)
}

func (o *Option) report(out *ui.Printer, db schema.Database) {
	out.Message(ui.Strong, "schema", fmt.Sprintf("Read %s from %s.", command.Counted(len(db.Tables), "table"), o.Shown()))
	for _, note := range db.Notes {
		out.Message(ui.Wary, "warning", note)
	}
}

// LoadTables is Load for a new pipeline of many tables. It settles the feed, since that decides which columns can be had.
func (o *Option) LoadTables(ctx context.Context, s *ui.Streams, answers q.Answers, canAsk bool) error {
	c := o.choice(answers)
	if len(c.Tables) == 0 {
		return command.Misuse("--skip-tables has no use without --tables", "add --tables '*'")
	}
	file, err := o.open(ctx, s)
	if err != nil {
		return err
	}
	c.Fresh = slices.Concat(c.Tables, c.SkipTables)
	db, err := file.Database(c, answers)
	if err != nil {
		return err
	}
	o.feed = cmp.Or(answers.Source.Envelope, db.Feed)
	switch given := answers.Source.Envelope; {
	case given.Wrapped() && db.Feed != "" && given != db.Feed:
		return command.Misuse(fmt.Sprintf("source.envelope is %s, and the changes of %s would come as %s", given, o.Shown(), db.Feed), "leave that answer out")
	case given != "":
	case answers.Source.Kind == q.Files:
		o.feed = q.DMS
	case canAsk && answers.Source.Kind == "":
		feeds := slices.DeleteFunc(slices.Clone(q.Wrapped), func(e q.Envelope) bool { return e.Untried() || db.Feed != "" && e != db.Feed })
		iv := interview.Interview{In: s.In, Out: s.Err.File, Colour: s.Err.Colour}
		if o.feed, err = iv.WhichFeed(ctx, append(feeds, q.DMS)); err != nil {
			return err
		}
	}
	if o.feed == q.DMS {
		answers.Source.Envelope = o.feed
		if db, err = file.Database(c, answers); err != nil {
			return err
		}
	}
	o.read = db.Tables
	o.report(s.Err, db)
	return nil
}

// applyTables gives a new pipeline the tables that were read. What the answers say of one wins, but for its columns.
func (o *Option) applyTables(answers *q.Answers) error {
	said := *answers
	err := o.StorePatterns(answers)
	answers.Tables = nil
	for _, t := range o.read {
		t.Own = t.Own.Clone()
		if given := said.TableNamed(t.Name); given != nil {
			err = errors.Join(err, overlay(&t.Own, given.Own))
		}
		err = errors.Join(err, answers.AddTable(t.Name, t.Own))
	}
	for _, t := range said.Tables {
		if !t.Own.Has(q.KeyColumns) && answers.TableNamed(t.Name) == nil { // a mistyped name, which Derive reports
			err = errors.Join(err, answers.AddTable(t.Name, t.Own))
		}
	}
	usual := map[q.Key]string{q.KeySourceEnvelope: string(o.feed), q.KeySourceKind: string(q.Kafka), q.KeySourceName: answers.Name}
	if o.feed == q.DMS {
		usual[q.KeySourceKind], usual[q.KeySourceName] = string(q.Files), ""
	}
	usual[q.KeyTableDatabase] = strings.ReplaceAll(answers.Name, "-", "_")
	for key, value := range usual {
		if !answers.Has(key) && value != "" {
			_ = answers.Set(key, value) // a name that is no identifier leaves the default
		}
	}
	return err
}

// overlay lays a table's given answers over those that were read.
func overlay(read *q.Answers, given q.Answers) (err error) {
	defer read.NotePrimaryKey(read.Records.Key)
	if given.Has(q.KeyPartitionBy) || given.Has(q.KeyRecordsKey) || given.Has(q.KeyRecordsMutable) { // what was read rests on the source's own
		read.Clear(q.KeyPartitionBy)
		read.Clear(q.KeyPartitionStable)
		read.Clear(q.KeyRecordsKeySet)
	}
	for _, key := range q.Keys() {
		if given.Has(key) && key != q.KeyColumns && key != q.KeySourceHeaders && key != q.KeySourceSkipColumns {
			err = errors.Join(err, read.Set(key, given.Text(key)))
		}
	}
	return err
}
