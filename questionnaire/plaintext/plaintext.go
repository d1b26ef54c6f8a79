// Package plaintext turns a file, as an editor saved it, into text.
package plaintext

import (
	"bytes"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode follows a byte-order mark, and drops it. Without one it changes nothing, so bytes that are not UTF-8 stay for the caller to judge.
func Decode(saved []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), saved) // it cannot fail
	return text
}

// toValid follows the mark too, and makes U+FFFD of what is not UTF-8.
func toValid() transform.Transformer {
	return transform.Chain(unicode.BOMOverride(transform.Nop), unicode.UTF8.NewDecoder())
}

// Text gives a file that another program wrote or reads, in valid UTF-8 and with LF line ends.
func Text(saved []byte) string {
	text, _, _ := transform.String(toValid(), string(saved)) // it cannot fail
	return UnixLines(text)
}

// Reader is Text for a stream, but leaves the line ends.
func Reader(saved io.Reader) io.Reader { return transform.NewReader(saved, toValid()) }

// IsUTF16 reports whether a file starts with a mark of UTF-16. It is for telling the user that other programs may misread the file.
func IsUTF16(start []byte) bool {
	return bytes.HasPrefix(start, []byte("\xff\xfe")) || bytes.HasPrefix(start, []byte("\xfe\xff"))
}

// UnixLines turns CRLF and CR into LF.
func UnixLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
