package ui

// Line prints a line of a document that is to be pasted elsewhere: not indented, and never wrapped.
func (p *Printer) Line(text string) { p.line(clean(text)) }
