package config

// Language is what a file is written in.
type Language string

// The languages whose readers mind how a file is saved.
const (
	Properties Language = "properties"
	Shell      Language = "shell"
	SQL        Language = "SQL"
	Python     Language = "Python"
	Scala      Language = "Scala"
	Java       Language = "Java"
)

// FlawKind completes a sentence that starts with the file.
type FlawKind string

// The kinds of flaw.
const (
	UTF16              FlawKind = "is in UTF-16"
	ByteOrderMark      FlawKind = "starts with a byte-order mark"
	CarriageReturn     FlawKind = "ends its lines with a carriage return"
	BrokenContinuation FlawKind = "has a space after a backslash"
	NoBreakSpace       FlawKind = "has a non-breaking space in place of a plain one"
)

// Flaw is a way of saving a file that an editor hides, and that the file's own reader does not pass over.
type Flaw struct {
	Kind     FlawKind
	Language Language
	At       Place
}
