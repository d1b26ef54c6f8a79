package newcmd

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/cmd/internal/workspace"
	"example.com/hudigen/generator"
	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/schema"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// fromOption is --from: the configuration of a table that exists.
type fromOption struct {
	paths    []string
	adoption *generator.Adoption // nil without the flag
}

func fromFlag() cli.Flag {
	return &cli.StringSliceFlag{
		Name: "from", KeepSpace: true, TakesFile: true,
		Usage: "Adopt the table that is at `PATH`, on disk or in an object store, or whose job or hoodie.properties is, and keep its one-way decisions; repeatable",
	}
}

func (f *fromOption) advisor() q.Advisor {
	if f.adoption == nil {
		return generator.Advisor{}
	}
	return f.adoption
}

func (f *fromOption) derive(answers q.Answers, parsed error) (*generator.Result, error) {
	if f.adoption == nil {
		return generator.Derive(answers, parsed)
	}
	return f.adoption.Derive(answers, parsed)
}

// adopt reads the table, and fills the gaps in the user's answers with what it shows.
func (o *options) adopt(ctx context.Context, given q.Answers) (q.Answers, error) {
	if len(o.from.paths) == 0 {
		return given, nil
	}
	scanned, err := scanFrom(ctx, o.from.paths)
	if err != nil {
		return given, err
	}
	for _, skipped := range scanned.Skipped {
		o.Err.Message(ui.Wary, "skipped", skipped.At.File+": "+skipped.What)
	}
	for _, flaw := range scanned.Flaws {
		o.Err.Message(ui.Wary, "warning", fmt.Sprintf("%s %s, so the job may not have run as it reads. `hudigen check` says more.", flaw.At.File, flaw.Kind))
	}
	nameFiles(&scanned)
	adoption, err := generator.Infer(scanned, given, storedSchema, o.lookAtTable(ctx))
	if err != nil {
		return given, err
	}
	o.from.adoption, adoption.SchemaFollows = adoption, o.schema.Path != ""
	answers := adoption.Answers()
	asks := o.CanAsk() && o.answers != workspace.Stdin
	if problems := adoption.Problems; len(problems) > 0 {
		if asks { // what is missing is no fault yet
			return answers, problems
		}
		return answers, nil
	}
	if moves := adoption.Contradictions(answers); len(moves) > 0 {
		command.PrintProblems(o.Err, ui.Bad, "error", moves)
		return answers, command.ReportedError(command.ExitSubject)
	}
	if asks {
		for _, hint := range adoption.Hints(answers) {
			o.Err.Message(ui.Strong, "note", "for "+hint.Label+", "+hint.Value+".")
		}
	}
	return answers, nil
}

func storedSchema(text string) ([]column.Column, []string, error) {
	read, err := schema.Avro(text)
	return read.Columns, read.Notes, err
}

// nameFiles spells each place as the decision record should: from the working
// directory, or by its last three parts if it lies outside, so that no home directory is committed.
func nameFiles(scanned *config.Scan) {
	here, _ := os.Getwd() // without it, every absolute path is outside
	rename := func(at *config.Place) {
		name := at.File
		if within, err := filepath.Rel(here, name); err == nil {
			name = within
		}
		if name != "" && !filepath.IsLocal(name) {
			name = filepath.Join(filepath.Base(filepath.Dir(filepath.Dir(name))), filepath.Base(filepath.Dir(name)), filepath.Base(name))
		}
		at.File = filepath.ToSlash(name)
	}
	for i := range scanned.Jobs {
		job := &scanned.Jobs[i]
		rename(&job.At)
		for _, settings := range [][]config.Setting{job.Settings, job.Flags} {
			for j := range settings {
				rename(&settings[j].At)
			}
		}
		for j := range job.Gaps {
			rename(&job.Gaps[j].At)
		}
	}
}

// printAdoption prints nothing for a new table.
func printAdoption(out *ui.Printer, result *generator.Result) {
	account := result.Account()
	if account.Carried == 0 {
		return
	}
	out.Heading("Adopted")
	out.Paragraph(fmt.Sprintf("%s carried, %d replaced and %d left out. %s lists each, and sets the table beside our advice.",
		command.Counted(account.Carried, "setting"), account.Replaced, len(account.LeftOut), result.RecordPath()))
	for _, setting := range account.LeftOut {
		out.Item(ui.Wary, "left out: "+setting.Label, setting.Value+".")
	}
	if len(account.Cautions) > 0 {
		out.Heading("Before the first run")
	}
	for _, caution := range account.Cautions {
		out.Paragraph(caution)
	}
}
