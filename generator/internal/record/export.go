package record

// Inert turns plain text into one line of Markdown that shows that text and nothing else.
func Inert(text string) string { return inert(text) }

// Code puts text in a code span, on one line.
func Code(text string) string { return code(text) }
