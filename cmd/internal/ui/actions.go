package ui

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Annotation is a fault that GitHub Actions shows beside a line of a pull request. Line is 0 for a whole file.
type Annotation struct {
	File           string
	Line           int
	Title, Message string
}

// UnderActions reports whether the output goes to the log of a GitHub Actions job.
func UnderActions() bool { return os.Getenv("GITHUB_ACTIONS") == "true" }

var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// Annotate prints the workflow command for an annotation.
func (p *Printer) Annotate(a Annotation) {
	where := "file=" + escapeProperty.Replace(inWorkspace(a.File))
	if a.Line > 0 {
		where += fmt.Sprintf(",line=%d", a.Line)
	}
	p.line(clean(fmt.Sprintf("::error %s,title=%s::%s", where, escapeProperty.Replace(a.Title), escapeMessage.Replace(a.Message))))
}

// Quoting keeps the runner from obeying a workflow command in what show prints, which may be a user's file.
func (p *Printer) Quoting(show func()) {
	if !UnderActions() {
		show()
		return
	}
	token := rand.Text()
	p.line("::stop-commands::" + token)
	show()
	p.line("::" + token + "::")
}

// inWorkspace spells a path from the root of the checkout, as GitHub wants it.
func inWorkspace(file string) string {
	if root := os.Getenv("GITHUB_WORKSPACE"); root != "" {
		if whole, err := filepath.Abs(file); err == nil {
			if rel, err := filepath.Rel(root, whole); err == nil && filepath.IsLocal(rel) {
				file = rel
			}
		}
	}
	return filepath.ToSlash(file)
}
