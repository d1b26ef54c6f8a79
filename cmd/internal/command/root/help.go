package root

import (
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/ui"
)

func printOverview(out *ui.Printer, all []command.Command) {
	out.Paragraph("hudigen designs an Apache Hudi table from your answers about a workload, " +
		"and commits the pipeline that writes it on a review branch.")
	out.Heading("Commands")
	var rows []ui.Pair
	for _, cmd := range all {
		rows = append(rows, ui.Pair{Label: cmd.Name + " " + cmd.ArgsUsage, Text: cmd.Usage})
	}
	out.Pairs(rows)
	out.Heading("Examples")
	for _, cmd := range all {
		out.Verbatim(cmd.Examples[0])
	}
	out.Heading("Exit codes")
	out.Pairs([]ui.Pair{
		{Label: "0", Text: "Done"},
		{Label: "1", Text: "The subject is at fault: an error finding, drift or a failed trial"},
		{Label: "2", Text: "The call or an input file is wrong"},
		{Label: "3", Text: "The surroundings failed: git, disk, network or Java"},
		{Label: "130", Text: "Interrupted"},
	})
	out.Paragraph("`hudigen COMMAND --help` gives a command's flags.")
}

func printHelp(out *ui.Printer, cmd *command.Command) {
	usage := strings.TrimSpace("Usage: hudigen " + cmd.Name + " " + cmd.ArgsUsage)
	var rows []ui.Pair
	for _, flag := range cmd.Documented() {
		rows = append(rows, ui.Pair{Label: synopsis(flag), Text: strings.ReplaceAll(flag.GetUsage(), "`", "")})
	}
	if len(rows) > 0 {
		usage += " [flags]"
	}
	out.Heading(usage)
	for paragraph := range strings.SplitSeq(cmd.Description, "\n") {
		out.Paragraph(paragraph)
	}
	if len(rows) > 0 {
		out.Heading("Flags")
		out.Pairs(rows)
	}
	out.Heading("Examples")
	for _, example := range cmd.Examples {
		out.Verbatim(example)
	}
}

// synopsis gives a flag with the name of its value.
func synopsis(flag cli.DocGenerationFlag) string {
	return strings.TrimSpace(command.FlagName(flag) + " " + command.Placeholder(flag))
}
