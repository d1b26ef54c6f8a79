//go:build unix

package prompt

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/term"
)

// bursts gives each text to one read, as a terminal does with a key or a paste.
type bursts []string

func (b *bursts) Read(p []byte) (int, error) {
	if len(*b) == 0 {
		return 0, io.EOF
	}
	n := copy(p, (*b)[0])
	if (*b)[0] = (*b)[0][n:]; (*b)[0] == "" {
		*b = (*b)[1:]
	}
	return n, nil
}

func TestMenus(t *testing.T) {
	const up, down, left = "\x1b[A", "\x1b[B", "\x1b[D"
	long := strings.Repeat("some_column bigint, ", 500) + "last int"
	one, many := Question{Options: fruit, Help: "h"}, Question{Kind: Many, Options: fruit}
	for _, c := range []struct {
		name string
		q    Question
		keys bursts
		want []string
		err  error
	}{
		{name: "arrows", q: one, keys: bursts{down + down, "?", up, "\x1b[15~", "\x1bx", escape, enter}, want: []string{"b"}},
		{name: "search", q: one, keys: bursts{"yell", enter}, want: []string{"b"}},
		{name: "own value", q: Question{Options: fruit, Other: "7"}, keys: bursts{"appx\x7f", enter}, want: []string{"app"}},
		{name: "own value by its entry", q: Question{Options: fruit, Other: "7"}, keys: bursts{up, enter, "9", enter}, want: []string{"9"}},
		{name: "ticks", q: many, keys: bursts{" ", up, " ", left, enter}, want: []string{"a", "c"}},
		{name: "Enter alone ticks", q: many, keys: bursts{down, enter}, want: []string{"b"}},
		{name: "search without a match", q: many, keys: bursts{"z", " ", enter, up, "\x7f", " ", enter}, want: []string{"c"}},
		{name: "a typing mistake chooses nothing", q: one, keys: bursts{"cherz", enter, "\x7f", enter}, want: []string{"c"}},
		{name: "edit", q: Question{Kind: Line, Default: []string{"abd"}, Help: "h"}, keys: bursts{"?", left, "c?", enter}, want: []string{"abc?d"}},
		{name: "paste", q: Question{Kind: Lines}, keys: bursts{"a\tint\r\n\r\nb int\r\n", "c int", enter, enter}, want: []string{"a int\n\nb int\nc int"}},
		{name: "paste into a line", q: Question{Kind: Line}, keys: bursts{"one\ntwo", enter}, want: []string{"one\ntwo"}},
		{name: "long paste", q: Question{Kind: Lines}, keys: bursts{long, enter, enter}, want: []string{long}},
		{name: "keep", q: Question{Kind: Lines, Default: []string{"a\nb"}}, keys: bursts{enter}, want: []string{"a\nb"}},
		{name: "back from a menu", q: Question{Options: fruit, CanGoBack: true}, keys: bursts{escape}, err: ErrBack},
		{name: "back from a line", q: Question{Kind: Line, CanGoBack: true}, keys: bursts{"x", escape}, err: ErrBack},
		{name: "Ctrl-D takes no default", q: one, keys: bursts{ctrlD, enter}, err: ErrInterrupted},
		{name: "Ctrl-C", q: Question{Kind: Lines}, keys: bursts{"x" + ctrlC, enter, enter}, err: ErrInterrupted},
		{name: "hang-up", q: many, err: ErrInterrupted},
	} {
		t.Run(c.name, func(t *testing.T) {
			master, tty, err := pty.Open()
			require.NoError(t, err)
			t.Cleanup(func() { _, _ = master.Close(), tty.Close() })
			before, err := term.GetState(int(tty.Fd()))
			require.NoError(t, err)
			s, _ := paper(t)
			got, err := (&menus{screen: s, in: tty, input: &input{from: &c.keys}}).Ask(context.Background(), c.q)
			require.ErrorIs(t, err, c.err)
			assert.Equal(t, c.want, got)
			after, err := term.GetState(int(tty.Fd()))
			require.NoError(t, err)
			assert.Equal(t, before, after)
		})
	}
}
