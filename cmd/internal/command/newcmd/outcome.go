package newcmd

import (
	"fmt"
	"path/filepath"
	"strings"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/show"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/generator"
	"example.com/hudigen/generator/shell"
)

// messageWidth leaves room for the indent that git log adds.
const messageWidth = 72

func commitMessage(name string, result *generator.Result) string {
	lines := []string{"Add the " + name + " pipeline", ""}
	lines = append(lines, ui.Columns(show.Headline(result), messageWidth)...)
	lines = append(lines, "")
	if open := result.Open(); len(open) > 0 {
		lines = append(lines, ui.Wrap("Open warnings: "+show.IDs(open)+".", messageWidth)...)
	}
	lines = append(lines, ui.Wrap("The decision record is "+name+"/"+result.RecordPath()+".", messageWidth)...)
	return strings.Join(lines, "\n")
}

// printPlan is the result of --dry-run.
func printPlan(out *ui.Printer, to *destination, result *generator.Result, files []generator.File) {
	printReview(out, result)
	heading := "Would write " + command.Counted(len(files), "file")
	if to.branch != "" {
		heading += ", and commit them on the new branch " + to.branch
	}
	out.Heading(heading)
	for _, f := range files {
		out.Verbatim(filepath.Join(to.dir, f.Path))
	}
	out.Paragraph("This was a dry run: nothing was written.")
}

func printOutcome(out *ui.Printer, to *destination, result *generator.Result, files []generator.File) {
	printReview(out, result)
	done := fmt.Sprintf("Wrote %s to %s", command.Counted(len(files), "file"), to.dir)
	if to.branch != "" {
		done += ", and committed them. You are now on the branch " + to.branch
	}
	if to.base != "" {
		done += ". It starts at " + to.base + ", as the branch that you were on did, and that one's pipeline is not on it"
	}
	out.Paragraph(done + ".")

	out.Heading("Next")
	steps := []ui.Pair{
		{Label: "cd " + shell.Word(command.Dashless(to.dir))},
		{Label: "less " + shell.Word(result.RecordPath()), Text: "read the decision record"},
		{Label: "cp env.example env", Text: "then fill it in"},
		{Label: "bin/submit.sh --print", Text: "see what would run"},
	}
	if to.branch != "" && !to.pr {
		steps = append(steps, ui.Pair{Label: "hudigen pr", Text: "push it, and ask for a review"})
	}
	out.Commands(steps)
}

func printReview(out *ui.Printer, result *generator.Result) {
	show.PrintHeadline(out, result)
	if items := result.SignOff(); len(items) > 0 {
		out.Heading("A reviewer must sign")
		for _, item := range items {
			out.Bullet(item)
		}
	}
	show.PrintFindings(out, "Open warnings", result.Open())
}
