package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/hudigen/cmd/internal/disk"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/cmd/internal/workspace"
	"example.com/hudigen/generator"
	"example.com/hudigen/generator/schema"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/interview"
)

// schemaOption is --schema, and what it has read.
type schemaOption struct {
	path, table string
	read        q.Schema
}

func (o *schemaOption) fileFlag() cli.Flag {
	return &cli.StringFlag{Name: "schema", Destination: &o.path, Usage: "Read the columns from `FILE`: a schema, CREATE TABLE statements or a data sample; - is standard input"}
}

func (o *schemaOption) tableFlag() cli.Flag {
	return &cli.StringFlag{Name: "schema-table", Destination: &o.table, Usage: "Take the table called `NAME`, if that file has several"}
}

func (o *schemaOption) checkCall(sets []string) error {
	setsColumns := func(set string) bool {
		key, _, _ := strings.Cut(set, "=")
		return strings.EqualFold(strings.TrimSpace(key), string(q.KeyColumns))
	}
	switch {
	case o.path == "" && o.table != "":
		return misuse("--schema-table has no use without --schema", "name the file too")
	case o.path != "" && slices.ContainsFunc(sets, setsColumns):
		return misuse("--schema and --set columns both give the columns", "keep one of them")
	}
	return nil
}

// load reads the file, if there is one, and says what it found. The answers speak for what the file does not tell.
func (o *schemaOption) load(ctx context.Context, s *ui.Streams, answers q.Answers, canAsk bool) error {
	if o.path == "" {
		return nil
	}
	file, err := o.open(ctx, s.In)
	if err != nil {
		return err
	}
	if tables := file.Tables(); o.table == "" && len(tables) > 1 && canAsk {
		iv := interview.Interview{In: s.In, Out: s.Err.File, Colour: s.Err.Colour}
		if o.table, err = iv.WhichTable(ctx, tables, answers); err != nil {
			return err
		}
	}
	if o.read, err = file.Over(o.table, answers); err != nil {
		return err
	}
	s.Err.Message(ui.Strong, "schema", o.read.Summary())
	for _, note := range o.read.Notes {
		s.Err.Message(ui.Wary, "warning", note)
	}
	return nil
}

func (o *schemaOption) open(ctx context.Context, stdin *os.File) (*schema.File, error) {
	if o.path == workspace.Stdin {
		return readSchema(ctx, func() (*schema.File, error) { return schema.Read("<stdin>", stdin) })
	}
	return openSchema(ctx, o.path)
}

// apply gives the answers the columns that were read, if any were.
func (o *schemaOption) apply(answers *q.Answers) error {
	if o.read.Columns == nil {
		return nil
	}
	if err := answers.SetSchema(o.read); err != nil || o.read.Meets == nil {
		return err
	}
	return o.read.Accept(answers, generator.Advisor{}.Advise(*answers).Findings...)
}

// suggest prints what the user may want to confirm, of the answers that are named or else of all.
func (o *schemaOption) suggest(out *ui.Printer, answers q.Answers, only ...q.Key) {
	if o.read.Suggestions == nil {
		return
	}
	for _, g := range o.read.Open(answers, generator.Advisor{}.Advise(answers)) {
		if only == nil || slices.Contains(only, g.Key) {
			out.Message(ui.Strong, "suggestion", string(g.Key)+", as "+g.Why+". It is not applied; to take it, add:\n\t--set "+shellWord(string(g.Key)+"="+g.Value))
		}
	}
}

// flags gives the option as it would be typed again.
func (o *schemaOption) flags() []string {
	flags := []string{"--schema", shellWord(o.path)}
	if o.table != "" {
		flags = append(flags, "--schema-table", shellWord(o.table))
	}
	return flags
}

func openSchema(ctx context.Context, path string) (*schema.File, error) {
	return readSchema(ctx, func() (*schema.File, error) { return disk.Schema(path) })
}

// readSchema gives up when ctx ends, since a pipe may never do so.
func readSchema(ctx context.Context, read func() (*schema.File, error)) (*schema.File, error) {
	type opened struct {
		file *schema.File
		err  error
	}
	done := make(chan opened, 1)
	go func() {
		defer func() { // run's own recovery does not reach this goroutine
			if cause := recover(); cause != nil {
				done <- opened{err: fmt.Errorf("a fault in hudigen stopped it at the schema: %v\nPlease report this, with the file", cause)}
			}
		}()
		file, err := read()
		done <- opened{file, err}
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case o := <-done:
		return o.file, o.err
	}
}

// schemaReader reads a path as it is typed into the interview, where no shell takes off its quotes or expands its ~.
func schemaReader(ctx context.Context) func(string) (interview.SchemaFile, error) {
	return func(typed string) (interview.SchemaFile, error) {
		path := typed
		if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
			path = strings.ReplaceAll(strings.Trim(typed, `"'`), `\ `, " ")
			if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
				path = filepath.Join(home, path[2:])
			}
		}
		file, err := openSchema(ctx, path)
		if err != nil {
			return nil, err
		}
		return file, nil
	}
}
