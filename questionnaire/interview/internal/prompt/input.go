package prompt

import (
	"bytes"
	"context"
	"io"
	"regexp"
	"unicode/utf8"
)

const (
	ctrlC  = "\x03"
	ctrlD  = "\x04"
	ctrlU  = "\x15"
	escape = "\x1b"
	enter  = "\r"
)

// input reads a terminal, and gives up when the context ends. It reads only on
// demand, so that what is typed after the interview goes to whoever asks next.
type input struct {
	from    io.Reader
	pending []byte
	afterCR bool
}

func (in *input) fill(ctx context.Context) error {
	if ctx.Err() != nil {
		return ErrInterrupted
	}
	got := make(chan []byte, 1)
	go func() {
		buffer := make([]byte, 4096)
		n, _ := in.from.Read(buffer) // without bytes, the input has ended or the terminal has gone
		got <- buffer[:n]
	}()
	select {
	case <-ctx.Done():
		return ErrInterrupted
	case data := <-got:
		if len(data) == 0 {
			return ErrInterrupted
		}
		in.pending = append(in.pending, data...)
		return nil
	}
}

// pasting reports whether more input arrived together with the last key.
func (in *input) pasting() bool {
	return len(in.pending) > 0 && (!in.afterCR || string(in.pending) != "\n")
}

var sequence = regexp.MustCompile(`^\x1b(\[[0-?]*[ -/]*[@-~]|O.|[ -~])?`)

// key returns one character or escape sequence. Any line end comes as enter.
func (in *input) key(ctx context.Context) (string, error) {
	for {
		for !utf8.FullRune(in.pending) || ctx.Err() != nil {
			if err := in.fill(ctx); err != nil {
				return "", err
			}
		}
		_, size := utf8.DecodeRune(in.pending)
		if bytes.HasPrefix(in.pending, []byte(escape)) {
			size = len(sequence.Find(in.pending))
		}
		key, afterCR := string(in.pending[:size]), in.afterCR
		in.pending, in.afterCR = in.pending[size:], key == "\r"
		switch {
		case key == ctrlC, key == ctrlD:
			return "", ErrInterrupted
		case key != "\n":
			return key, nil
		case !afterCR:
			return enter, nil
		}
	}
}

// line returns what the terminal's own line editor gives.
func (in *input) line(ctx context.Context) (string, error) {
	var line []byte
	for {
		key, err := in.key(ctx)
		if err != nil || key == enter {
			return string(line), err
		}
		line = append(line, key...)
	}
}
