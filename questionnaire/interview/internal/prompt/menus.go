package prompt

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
	"golang.org/x/term"
)

// menus asks with cursor keys and a line editor.
type menus struct {
	screen
	in    *os.File
	input *input
	// listing is set while the last thing on the screen is an answered question.
	listing bool
}

func (m *menus) Say(tone Tone, text string) {
	m.listing = false
	m.screen.Say(tone, text)
}

// Ask leaves one line for the question and its answer.
func (m *menus) Ask(ctx context.Context, q Question) ([]string, error) {
	values, err := m.askRaw(ctx, q)
	if errors.Is(err, ErrBack) {
		m.print(m.paragraph(Quiet, "", "(back)"))
	}
	if err != nil {
		return nil, err
	}
	if !m.listing {
		m.print("\n")
		m.listing = true
	}
	answer := clip(strings.Join(q.labels(values), ", "), m.width()-2)
	if answer == "" {
		answer = "(left empty)"
	}
	if runewidth.StringWidth(q.Title+answer)+3 > m.width() {
		m.print(m.paragraph(Quiet, "? ", q.Title) + "  " + answer + "\n")
	} else {
		m.print(m.paint(Quiet, "? "+inert(q.Title)) + " " + answer + "\n")
	}
	return values, nil
}

// askRaw holds the terminal in raw mode from before the question shows until it is gone.
func (m *menus) askRaw(ctx context.Context, q Question) (values []string, err error) {
	before, err := term.MakeRaw(int(m.in.Fd()))
	if err != nil {
		return nil, errors.Join(ErrInterrupted, fmt.Errorf("the terminal cannot be used: %w", err))
	}
	defer func() { _ = term.Restore(int(m.in.Fd()), before) }() // fails only if the terminal has gone
	if q.Kind == One || q.Kind == Many {
		return m.choose(ctx, q)
	}
	return m.edit(ctx, q)
}

// rawOut ends lines as a terminal in raw mode needs.
type rawOut struct{ file *os.File }

func (o rawOut) Fd() uintptr { return o.file.Fd() }

func (o rawOut) Write(p []byte) (int, error) {
	_, err := o.file.Write(bytes.ReplaceAll(p, []byte("\n"), []byte("\r\n")))
	return len(p), err
}

// keyboard hands a library one key at a time, so that it never holds keys that
// are meant for the next question, and turns Esc, Ctrl-C and Ctrl-D into errors.
type keyboard struct {
	file   *os.File
	next   func() (string, error)
	queued []string
	// translate replaces a key by any number of others.
	translate func(key string) []string
}

func (m *menus) keyboard(ctx context.Context, q Question, translate func(string) []string) *keyboard {
	return &keyboard{file: m.in, translate: translate, next: func() (string, error) {
		for {
			key, err := m.input.key(ctx)
			if key != escape {
				return key, err
			}
			if q.CanGoBack {
				return "", ErrBack
			}
		}
	}}
}

func (k *keyboard) Fd() uintptr { return k.file.Fd() }

func (k *keyboard) Read(p []byte) (int, error) {
	for len(k.queued) == 0 {
		key, err := k.next()
		if err != nil {
			return 0, err
		}
		k.queued = k.translate(key)
	}
	n := copy(p, k.queued[0])
	k.queued = k.queued[1:]
	return n, nil
}

// longestLine stays under the 4,096 characters past which the line editor drops input.
const longestLine = 2000

// edit reads text. A paste is taken whole, so that none of it answers the next question.
func (m *menus) edit(ctx context.Context, q Question) ([]string, error) {
	how, before := "Enter when done", q.text()
	if q.Kind == Lines {
		how = "Type or paste, then an empty line"
	}
	var length int
	var folded, helped bool
	keys := m.keyboard(ctx, q, func(key string) []string {
		switch length++; {
		case key == "?" && length == 1 && q.Help != "" && !helped:
			return []string{key, enter}
		case key == "\t":
			return []string{" "}
		case length >= longestLine && key != enter:
			folded = true
			return []string{key, enter}
		}
		return []string{key}
	})
	if strings.ContainsFunc(before, unicode.IsControl) || len(before) > longestLine {
		how += ", Enter alone to keep [" + clip(before, 40) + "], - to remove it"
	} else {
		keys.queued, before = strings.Split(before, ""), ""
	}

	width, height := m.size()
	rows := 0
	show := func(text string) {
		rows += strings.Count(text, "\n")
		_, _ = io.WriteString(rawOut{m.out}, text)
	}
	defer func() {
		if rows < height {
			m.print(fmt.Sprintf("\r\x1b[%dA\x1b[J", rows))
		} else {
			m.print("\r\n")
		}
	}()
	show(m.heading(q) + m.hints(q, how, "Esc"))
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{keys, m.out}, "> ")
	_ = editor.SetSize(width, height) // nothing is drawn yet, so nothing can fail

	var text strings.Builder
	for {
		length, folded = 0, false
		line, err := editor.ReadLine()
		if err != nil {
			return nil, err
		}
		rows += (runewidth.StringWidth(line)+2)/width + 1
		if strings.HasSuffix(line, "?") && length == 1 && q.Help != "" && !helped {
			helped = true
			show(m.paragraph(Normal, "  ", q.Help))
			keys.queued = strings.Split(strings.TrimSuffix(line, "?"), "")
			continue
		}
		if text.WriteString(line); folded {
			continue
		}
		if !m.input.pasting() && (q.Kind == Line || strings.TrimSpace(line) == "" || text.String() == "-") {
			return []string{kept(strings.TrimSpace(text.String()), before)}, nil
		}
		text.WriteString("\n")
	}
}
