package regen

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/generator/shell"
	q "example.com/hudigen/questionnaire"
)

// loadTables is loadSchema for a database.
func (o *options) loadTables(ctx context.Context, dir string, stored q.Answers) (err error) {
	switch {
	case !stored.IsDatabase():
		return command.Misuse(dir+" has one table, so --tables and --skip-tables have no use", "leave them out")
	case !o.schema.TakesTables(stored):
		return command.Misuse(dir+" follows a database, so --schema-table has no use", "leave it out")
	}
	_ = command.ApplySets(&stored, o.sets) // the survey reports what is wrong with them
	if o.tables, err = o.schema.ReadTables(ctx, o.Streams, stored); err != nil {
		return err
	}
	sources := sourcesOf(o.tables)
	if !slices.ContainsFunc(stored.Tables, func(t q.TableAnswers) bool { return sources[t.Own.Source.Table] != nil || o.schema.Skips(t) }) {
		return command.Misuse(fmt.Sprintf("%s has none of the tables of %s, such as %s", o.schema.Shown(), dir, stored.Tables[0].Own.Source.Table),
			"name the database that the pipeline follows")
	}
	return nil
}

func sourcesOf(tables []q.TableAnswers) map[string]*q.Answers {
	sources := map[string]*q.Answers{}
	for i, t := range tables {
		sources[t.Own.Source.Table] = &tables[i].Own
	}
	return sources
}

// takeTables brings the answers up to date with the tables that were read. One that the source has lost stays, marked as gone.
func (o *options) takeTables(answers *q.Answers) error {
	err, read := o.schema.StorePatterns(answers), sourcesOf(o.tables)
	answers.Tables = slices.DeleteFunc(answers.Tables, o.schema.Skips)
	for i := range answers.Tables {
		own := &answers.Tables[i].Own
		switch source := read[own.Source.Table]; {
		case source != nil:
			own.Follow(*source, !o.check)
			delete(read, own.Source.Table)
		case own.Has(q.KeySourceTable):
			err = errors.Join(err, own.Set(q.KeySourceGone, "true"))
		}
	}
	for _, t := range o.tables {
		if read[t.Own.Source.Table] != nil {
			err = errors.Join(err, answers.AddTable(t.Name, t.Own.Clone()))
		}
	}
	return err
}

// keepingKeys gives the flags under which --schema would leave each table's key as it was.
func (s *survey) keepingKeys() (flags []string) {
	if s.beforeSchema == nil {
		return nil
	}
	for _, t := range s.afterSchema.Tables {
		if was := s.beforeSchema.TableNamed(t.Name); was != nil && !was.IsBlank() && !slices.Equal(was.Own.Records.Key, t.Own.Records.Key) {
			flags = append(flags, "--set", shell.Word(string(t.Key(q.KeySourcePrimaryKey))+"="+t.Own.Spell(q.KeyRecordsKey)))
		}
	}
	return flags
}

func (o *options) printTables(s *survey) {
	if len(s.Tables.Lines) == 0 {
		return
	}
	o.Out.Heading("The tables of " + s.Dir)
	for _, line := range s.Tables.Lines {
		o.Out.Entry(line)
	}
	if rows := s.Result.Rows(); s.Tables.Added != nil {
		added := slices.DeleteFunc(rows[1:], func(row []string) bool { return !slices.Contains(s.Tables.Added, row[0]) })
		o.Out.Heading("The designs of the new tables")
		o.Out.Table(rows[:1+len(added)])
	}
}
