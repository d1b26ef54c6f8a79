// Package ui prints for people and for scripts. Whatever it is given is text:
// nothing in it can move the cursor or change the terminal.
package ui

import (
	"os"

	"golang.org/x/term"
)

const (
	// widest is also the width of output that goes to a file or a pipe.
	widest = 80
	// narrowest keeps room for a label and a few words beside it.
	narrowest = 40
)

// Streams are a command's input and outputs. Results go to Out; questions,
// progress and errors go to Err.
type Streams struct {
	In       *os.File
	Out, Err *Printer
}

// Standard returns the streams of this process.
func Standard() *Streams {
	return &Streams{In: os.Stdin, Out: newPrinter(os.Stdout), Err: newPrinter(os.Stderr)}
}

// CanAsk reports whether a person is there to see a question and answer it.
func (s *Streams) CanAsk() bool { return term.IsTerminal(int(s.In.Fd())) && s.Err.terminal }

func newPrinter(file *os.File) *Printer {
	p := &Printer{File: file, width: widest, terminal: term.IsTerminal(int(file.Fd()))}
	if columns, _, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 {
		p.width = max(narrowest, min(widest, columns))
	}
	p.Colour = p.terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" //nolint:misspell // the variable's name
	return p
}
