package hudi

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestParsePropertiesReadsHudisDialect(t *testing.T) {
	text := "# comment\r\na = 1 # stays\nb two  words\nc=x\\:y=z\\\n  # indented=junk\nd:e\nsql=SELECT  'a \t b'\nlast=1\nlast=2"
	assert.Equal(t, Properties{
		"a": "1 # stays", "b": "two words", "c": `x\:y=z\`, "# indented": "junk", "sql": "SELECT 'a b'", "last": "2",
	}, ParseProperties(text))
}
