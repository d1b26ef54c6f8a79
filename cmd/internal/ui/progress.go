package ui

import (
	"fmt"
	"os"
	"time"

	"github.com/mattn/go-runewidth"
)

// Progress tells of long work, and of none that is quick. A terminal gets one line that is written over, and a log a line now and then.
type Progress struct {
	p       *Printer
	next    time.Time
	showing bool
}

const (
	quick       = time.Second
	redrawEvery = time.Second / 5
	logEvery    = 10 * time.Second
)

// Progress starts the clock. Call End before anything else is printed.
func (p *Printer) Progress() *Progress { return &Progress{p: p, next: time.Now().Add(quick)} }

// Step may be called often. A total of 0 is not known.
func (g *Progress) Step(step string, done, total int) {
	if time.Now().Before(g.next) {
		return
	}
	text := fmt.Sprintf("%s: %d", clean(step), done)
	if total > 0 {
		text += fmt.Sprintf(" of %d", total)
	}
	if !g.p.terminal || os.Getenv("TERM") == "dumb" {
		g.next = time.Now().Add(logEvery)
		g.p.Line(text)
		return
	}
	g.next, g.showing = time.Now().Add(redrawEvery), true
	g.draw(runewidth.TruncateLeft(text, max(0, runewidth.StringWidth(text)-g.p.width+1), ""))
}

// End takes the line away.
func (g *Progress) End() {
	if g.showing {
		g.showing = false
		g.draw("")
	}
}

func (g *Progress) draw(text string) {
	_, _ = g.p.File.WriteString("\r\x1b[K" + text) // progress that is lost does no harm
}
