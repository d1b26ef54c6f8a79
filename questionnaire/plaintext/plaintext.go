// Package plaintext turns a file, as an editor saved it, into text.
package plaintext

import (
	"bytes"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Reader gives UTF-8: it follows a byte-order mark, and drops it. Without one it changes nothing, so bytes that are not UTF-8 stay for the caller to judge.
func Reader(saved io.Reader) io.Reader {
	return transform.NewReader(saved, unicode.BOMOverride(transform.Nop))
}

// Decode is Reader for a file in memory.
func Decode(saved []byte) []byte {
	text, _ := io.ReadAll(Reader(bytes.NewReader(saved))) // it cannot fail
	return text
}

// IsUTF16 reports whether a file starts with a mark of UTF-16. It is for telling the user that other programs may misread the file.
func IsUTF16(start []byte) bool {
	return bytes.HasPrefix(start, []byte("\xff\xfe")) || bytes.HasPrefix(start, []byte("\xfe\xff"))
}

// UnixLines turns CRLF and CR into LF.
func UnixLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
