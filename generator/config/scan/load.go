package scan

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/hudigen/questionnaire/plaintext"
)

const bom = "\uFEFF"

// loader reads files into a buffer that it uses again, since most files are looked at once and dropped.
type loader struct{ data bytes.Buffer }

// loaded is a file in UTF-8. A byte-order mark stays.
type loaded struct {
	data []byte
	wide bool // it was saved in UTF-16
}

var errTooLarge = errors.New("it is larger")

// load gives what is valid until the next call.
func (l *loader) load(disk Files, name string) (loaded, error) {
	file, err := disk.Open(name)
	if err != nil {
		return loaded{}, err
	}
	defer func() { _ = file.Close() }()
	limit := sizeLimit(name)
	l.data.Reset()
	if limit > maxFileBytes { // a buffer that grew so far by itself would take twice the memory
		if info, err := file.Stat(); err == nil {
			l.data.Grow(int(min(info.Size(), int64(limit))) + bytes.MinRead + 1)
		}
	}
	allowed := &io.LimitedReader{R: file, N: int64(limit) + 1}
	saved := bufio.NewReader(allowed)
	start, _ := saved.Peek(len(bom)) // the file may be shorter, and a fault comes again below
	wide := plaintext.IsUTF16(start)
	if string(start) == bom { // the job's own readers keep it, so it is judged with the rest
		l.data.WriteString(bom)
	}
	if _, err := l.data.ReadFrom(plaintext.Reader(saved)); err != nil {
		return loaded{}, err
	}
	if allowed.N == 0 {
		return loaded{}, fmt.Errorf("%w than %d MiB", errTooLarge, limit>>20)
	}
	return loaded{l.data.Bytes(), wide}, nil
}

// mayMatter is the quick look that spares most files a parser: one pass, over the last four bytes in lower case.
func mayMatter(data []byte) bool {
	var window uint32
	for i, c := range data {
		var signs []string
		switch window = window<<8 | uint32(c|0x20); window {
		case 'h'<<24 | 'u'<<16 | 'd'<<8 | 'i':
			return true
		case 'h'<<24 | 'o'<<16 | 'o'<<8 | 'd':
			signs = []string{"hoodie"}
		case 's'<<24 | 'p'<<16 | 'a'<<8 | 'r':
			signs = []string{sparkSubmit, sparkSQL, sparkShell}
		case 's'<<24 | 'q'<<16 | 'l'<<8 | '-':
			signs = []string{flinkClient}
		case 'i'<<24 | 'o'<<16 | '.'<<8 | 'd':
			signs = []string{debeziumClasses}
		case 'i'<<24 | 'n'<<16 | 'c'<<8 | 'l':
			signs = []string{"include=", "include ="}
		default:
			continue
		}
		for _, sign := range signs {
			if rest := data[i-3:]; len(rest) >= len(sign) && bytes.EqualFold(rest[:len(sign)], []byte(sign)) {
				return true
			}
		}
	}
	return false
}

func plainText(data []byte) string {
	return plaintext.UnixLines(strings.ToValidUTF8(string(data), "\uFFFD"))
}
