// Package schemaflag is --schema, for new and regen.
package schemaflag

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/hudigen/cmd/internal/background"
	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/disk"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/cmd/internal/workspace"
	"example.com/hudigen/generator"
	"example.com/hudigen/generator/schema"
	"example.com/hudigen/generator/shell"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/interview"
)

// Option is --schema, and what it has read.
type Option struct {
	Path  string
	Read  q.Schema
	table string
}

// FileFlag is --schema.
func (o *Option) FileFlag() cli.Flag {
	return &cli.StringFlag{Name: "schema", Destination: &o.Path, Usage: "Read the columns from `FILE`: a schema, CREATE TABLE statements or a data sample; - is standard input"}
}

// TableFlag is --schema-table.
func (o *Option) TableFlag() cli.Flag {
	return &cli.StringFlag{Name: "schema-table", Destination: &o.table, Usage: "Take the table called `NAME`, if that file has several"}
}

// CheckCall refuses flags that do not go together.
func (o *Option) CheckCall(sets []string) error {
	setsColumns := func(set string) bool {
		key, _, _ := strings.Cut(set, "=")
		return strings.EqualFold(strings.TrimSpace(key), string(q.KeyColumns))
	}
	switch {
	case o.Path == "" && o.table != "":
		return command.Misuse("--schema-table has no use without --schema", "name the file too")
	case o.Path != "" && slices.ContainsFunc(sets, setsColumns):
		return command.Misuse("--schema and --set columns both give the columns", "keep one of them")
	}
	return nil
}

// Load reads the file, if there is one, and says what it found. The answers speak for what the file does not tell.
func (o *Option) Load(ctx context.Context, s *ui.Streams, answers q.Answers, canAsk bool) error {
	if o.Path == "" {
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
	if o.Read, err = file.Over(o.table, answers); err != nil {
		return err
	}
	s.Err.Message(ui.Strong, "schema", o.Read.Summary())
	for _, note := range o.Read.Notes {
		s.Err.Message(ui.Wary, "warning", note)
	}
	return nil
}

func (o *Option) open(ctx context.Context, stdin *os.File) (*schema.File, error) {
	if o.Path == workspace.Stdin {
		return background.Read(ctx, "<stdin>", func() (*schema.File, error) { return schema.Read("<stdin>", stdin) })
	}
	return openSchema(ctx, o.Path)
}

// Apply gives the answers the columns that were read, if any were.
func (o *Option) Apply(answers *q.Answers) error {
	if o.Read.Columns == nil {
		return nil
	}
	if err := answers.SetSchema(o.Read); err != nil || o.Read.Meets == nil {
		return err
	}
	return o.Read.Accept(answers, generator.Advisor{}.Advise(*answers).Findings...)
}

// Suggest prints what the user may want to confirm, of the answers that are named or else of all.
func (o *Option) Suggest(out *ui.Printer, answers q.Answers, only ...q.Key) {
	if o.Read.Suggestions == nil {
		return
	}
	for _, g := range o.Read.Open(answers, generator.Advisor{}.Advise(answers)) {
		if only == nil || slices.Contains(only, g.Key) {
			out.Message(ui.Strong, "suggestion", string(g.Key)+", as "+g.Why+". It is not applied; to take it, add:\n\t--set "+shell.Word(string(g.Key)+"="+g.Value))
		}
	}
}

// Flags gives the option as it would be typed again.
func (o *Option) Flags() []string {
	flags := []string{"--schema", shell.Word(o.Path)}
	if o.table != "" {
		flags = append(flags, "--schema-table", shell.Word(o.table))
	}
	return flags
}

func openSchema(ctx context.Context, path string) (*schema.File, error) {
	return background.Read(ctx, path, func() (*schema.File, error) { return disk.Schema(path) })
}

// Reader reads a path as it is typed into the interview, where no shell takes off its quotes or expands its ~.
func Reader(ctx context.Context) func(string) (interview.SchemaFile, error) {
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
