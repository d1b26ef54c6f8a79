package check

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/ui"
	"example.com/hudigen/generator/check"
	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/config/scan"
	q "example.com/hudigen/questionnaire"
)

// checkReport is the document that check --json prints.
type checkReport struct {
	*check.Result
	Files   []string      `json:"files"`
	Jobs    []checkedJob  `json:"jobs"`
	Skipped []skippedFile `json:"skipped"`
}

type checkedJob struct {
	Role  config.Role `json:"role"`
	Table string      `json:"table,omitempty"`
	File  string      `json:"file"`
	Line  int         `json:"line"`
}

type skippedFile struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// newCheckReport hides the secrets of the files in every text that could quote them.
func newCheckReport(files config.Scan, result *check.Result) checkReport {
	r := checkReport{Result: result, Files: files.Files, Jobs: []checkedJob{}, Skipped: []skippedFile{}}
	hide := scan.Censor(files)
	for i := range r.Findings {
		f := &r.Findings[i]
		f.Message, f.Fix, f.Key, f.Reason = hide(f.Message), hide(f.Fix), hide(f.Key), hide(f.Reason)
	}
	for i := range r.Unknown {
		u := &r.Unknown[i]
		u.Message, u.Key = hide(u.Message), hide(u.Key)
	}
	for _, job := range files.Jobs {
		checked := checkedJob{Role: job.Role, File: job.At.File, Line: job.At.Line}
		if !job.Name.Open {
			checked.Table = hide(job.Name.Text)
		}
		r.Jobs = append(r.Jobs, checked)
	}
	for _, file := range files.Skipped {
		r.Skipped = append(r.Skipped, skippedFile{file.At.File, file.What})
	}
	return r
}

func (r checkReport) print(out *ui.Printer) {
	accepted := 0
	if len(r.Findings) > 0 {
		out.Heading("Findings")
	}
	for _, f := range r.Findings {
		title, texts := fmt.Sprintf("%s%s: %s", placeOf(f.File, f.Line), f.Severity, f.ID), []string{f.Message}
		tone := map[q.Severity]ui.Tone{q.Error: ui.Bad, q.Warning: ui.Wary, q.Note: ui.Strong}[f.Severity]
		if f.Accepted {
			title, tone, texts = title+" (accepted)", ui.Strong, []string{f.Reason}
			accepted++
		} else if f.Fix != "" {
			texts = append(texts, "Fix: "+f.Fix)
		}
		out.Located(tone, title, texts...)
	}
	if len(r.Unknown) > 0 {
		out.Heading("What the files do not show")
	}
	printUnknown(out, r.Unknown)
	var releases []string
	for _, release := range r.Releases {
		releases = append(releases, string(release))
	}
	summary := fmt.Sprintf("Checked %s in %s", command.Counted(len(r.Jobs), "configuration"), command.Counted(len(r.Files), "file"))
	if releases != nil {
		summary += " against Hudi " + strings.Join(releases, " and ")
	}
	summary += fmt.Sprintf(": %s, %s, %s", command.Counted(r.Open(q.Error), "error"), command.Counted(r.Open(q.Warning), "warning"), command.Counted(r.Open(q.Note), "note"))
	if accepted > 0 {
		summary += fmt.Sprintf(", %d accepted", accepted)
	}
	if len(r.Skipped) > 0 {
		summary += "; " + command.Counted(len(r.Skipped), "file") + " not read"
	}
	out.Paragraph(summary + ".")
}

// printUnknown gives one line to all of a file's values that are known only at run time, since most jobs have several.
func printUnknown(out *ui.Printer, unknown []check.Unknown) {
	var keys []string
	for i, u := range unknown {
		if u.ID != "" || u.Key == "" {
			out.Bullet(placeOf(u.File, u.Line) + u.Message)
		} else if !slices.Contains(keys, u.Key) {
			keys = append(keys, u.Key)
		}
		if keys != nil && (i+1 == len(unknown) || unknown[i+1].File != u.File) {
			out.Bullet(placeOf(u.File, 0) + "Known only at run time: " + strings.Join(keys, ", ") + ".")
			keys = nil
		}
	}
}

// placeOf gives the start of a line that editors can follow.
func placeOf(file string, line int) string {
	switch {
	case file == "":
		return ""
	case line == 0:
		return file + ": "
	}
	return fmt.Sprintf("%s:%d: ", file, line)
}
