package plaintext

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDecoding(t *testing.T) {
	for _, c := range []struct {
		saved, text string
		utf16       bool
	}{
		{"", "", false},
		{"é", "é", false},
		{"\ufeffé", "é", false},
		{"\ufeffcaf\xe9", "caf\xe9", false},
		{"caf\xe9", "caf\xe9", false},
		{"\xff\xfe\xe9\x00", "é", true},
		{"\xfe\xff\x00\xe9", "é", true},
		{"\xff\xfe\xe9\x00a", "é\ufffd", true},
	} {
		assert.Equal(t, c.text, string(Decode([]byte(c.saved))))
		streamed, err := io.ReadAll(Reader(iotest.OneByteReader(strings.NewReader(c.saved))))
		require.NoError(t, err)
		valid := strings.ToValidUTF8(c.text, "\ufffd")
		assert.Equal(t, valid, string(streamed))
		assert.Equal(t, valid, Text([]byte(c.saved)))
		assert.Equal(t, c.utf16, IsUTF16([]byte(c.saved)), "%q", c.saved)
	}
}

func TestUnixLines(t *testing.T) {
	assert.Equal(t, "a\nb\nc\n\nd", UnixLines("a\r\nb\rc\r\r\nd"))
}
