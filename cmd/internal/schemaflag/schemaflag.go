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
	"example.com/hudigen/cmd/internal/database"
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
	// Path may be a URL with a password in it. Shown is for printing.
	Path string
	Read q.Schema
	// Tables and SkipTables are the patterns that choose among a database's tables.
	Tables, SkipTables []string

	table string
	file  *schema.File
	// read and feed are those of a new pipeline of many tables.
	read []q.TableAnswers
	feed q.Envelope
}

// FileFlag is --schema.
func (o *Option) FileFlag() cli.Flag {
	return &cli.StringFlag{Name: "schema", Destination: &o.Path, Usage: "Read the columns from `FILE`: a schema, CREATE TABLE statements or a data sample; - is standard input. Or from a database, by its postgres:// or mysql:// URL"}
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
	case o.Path == "" && len(o.Tables)+len(o.SkipTables) > 0:
		return command.Misuse("--tables and --skip-tables have no use without --schema", "name the database's URL or its dump too")
	case o.table != "" && len(o.Tables)+len(o.SkipTables) > 0:
		return command.Misuse("--schema-table takes one table, and the patterns take many", "keep one of them")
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
	file, err := o.open(ctx, s)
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

// open reads the source once.
func (o *Option) open(ctx context.Context, s *ui.Streams) (_ *schema.File, err error) {
	switch {
	case o.file != nil:
	case o.Path == workspace.Stdin:
		o.file, err = background.Read(ctx, "<stdin>", func() (*schema.File, error) { return schema.Read("<stdin>", s.In) })
	default:
		if address, err := database.Parse(o.Path); err == nil && address.Caution() != "" {
			s.Err.Message(ui.Wary, "warning", address.Caution())
		}
		o.file, err = openSchema(ctx, o.Path)
	}
	return o.file, err
}

// Apply gives the answers the columns that were read, if any were.
func (o *Option) Apply(answers *q.Answers) error {
	if o.read != nil {
		return o.applyTables(answers)
	}
	if o.Read.Columns == nil {
		return nil
	}
	if err := answers.SetSchema(o.Read); err != nil || o.Read.Meets == nil {
		return err
	}
	return o.Read.Accept(answers, generator.Advisor{}.Advise(*answers).Findings...)
}

// Unprepared names those of the tables for which a live PostgreSQL has not, or no longer, what a connector with that publication needs.
func (o *Option) Unprepared(publication string, tables []string) []string {
	if o.file == nil {
		return nil
	}
	return o.file.Unprepared(publication, tables)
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
	if address, err := database.Parse(o.Path); err == nil {
		flags[1] = shell.Word(address.Again())
	}
	for _, pattern := range o.Tables {
		flags = append(flags, "--tables", shell.Word(pattern))
	}
	for _, pattern := range o.SkipTables {
		flags = append(flags, "--skip-tables", shell.Word(pattern))
	}
	if o.table != "" {
		flags = append(flags, "--schema-table", shell.Word(o.table))
	}
	return flags
}

// Shown names the source in a message.
func (o *Option) Shown() string {
	if address, err := database.Parse(o.Path); err == nil {
		return address.String()
	}
	return o.Path
}

func openSchema(ctx context.Context, path string) (*schema.File, error) {
	if database.IsAddress(path) {
		address, err := database.Parse(path)
		if err != nil {
			return nil, err
		}
		date, err := command.Today()
		if err != nil {
			return nil, err
		}
		return address.Read(ctx, date)
	}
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
