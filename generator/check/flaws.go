package check

import (
	"fmt"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/finding"
)

var fileMisread = Rule{
	Kind: finding.ErrorOrWarning("file-misread",
		"The file is saved in a way that an editor hides and its reader does not pass over: UTF-16, a byte-order mark, a non-breaking space, and in a script a carriage return or a space after a backslash. "+
			"It is a warning where only the first line is lost, or where something else may read the file first."),
}

// harm is what a flaw does to a file of some language.
type harm struct {
	does string
	mild bool
}

func harmOf(flaw config.Flaw) harm {
	switch marked := flaw.Kind == config.ByteOrderMark; {
	case flaw.Kind == config.CarriageReturn:
		return harm{does: "the shell takes that as part of each line's last word, and a backslash continues no line"}
	case flaw.Kind == config.BrokenContinuation:
		return harm{does: "the command ends at this line, and the job gets none of the lines below"}
	case flaw.Kind == config.NoBreakSpace && flaw.Language == config.Properties:
		return harm{does: "it becomes part of the key or the value"}
	case flaw.Kind == config.NoBreakSpace && flaw.Language == config.Shell:
		return harm{does: "the shell takes it as part of a word of the job's command"}
	case flaw.Language == config.Properties && marked:
		return harm{"the mark becomes part of the first key, and that line has no effect", true}
	case flaw.Language == config.Properties:
		return harm{does: "none of its keys is recognised"}
	case flaw.Language == config.Shell && marked:
		return harm{"the shell fails on the first line, and a #! there has no effect", true}
	case flaw.Language == config.Shell:
		return harm{does: "the shell cannot run it"}
	case flaw.Language == config.SQL:
		return harm{"an engine that is given the file as it is fails to parse it", true}
	case flaw.Language == config.Python:
		return harm{does: "Python refuses it"}
	}
	return harm{fmt.Sprintf("the %s compiler refuses it, unless the build converts it", flaw.Language), true}
}

var flawFixes = map[config.FlawKind]string{
	config.UTF16:              "Save it as UTF-8 with no byte-order mark.",
	config.ByteOrderMark:      "Save it as UTF-8 with no byte-order mark.",
	config.CarriageReturn:     "Save it with LF line ends. If git converts them, put `*.sh text eol=lf` in .gitattributes.",
	config.BrokenContinuation: "Make the backslash the last character of its line.",
	config.NoBreakSpace:       "Replace each U+00A0 outside quotes with a plain space. Later lines may have more.",
}

func (a *audit) judgeFlaws(flaws []config.Flaw) {
	for _, flaw := range flaws {
		h := harmOf(flaw)
		a.add(Finding{
			ID: fileMisread.ID, Severity: fileMisread.severityOf(&hit{mild: h.mild}),
			Message: fmt.Sprintf("The file %s, so %s.", flaw.Kind, h.does), Fix: flawFixes[flaw.Kind],
		}, flaw.At)
	}
}
