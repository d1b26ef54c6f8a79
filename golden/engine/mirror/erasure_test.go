//go:build engine

package mirror

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAMirrorErasesRowsThatItsSourceKeeps(t *testing.T) {
	s := startStack(t)
	m := s.table(t, s.shop, "people", "(id int PRIMARY KEY, email text)", "table.personal=[email]")
	// m.sql puts the table for each @, so an address has it in octal.
	m.sql("INSERT INTO @ VALUES (1, E'ann\\100example.com'), (2, E'bob\\100example.com'), (3, NULL)")
	m.prepare().start().run()
	request := filepath.Join(t.TempDir(), "request.csv")
	require.NoError(t, os.WriteFile(request, []byte("email\nann@example.com\n"), 0o600))
	assert.Contains(t, m.Submit(t, nil, "--erase", request), "Rows deleted: 1")

	// Her key stays out under another address, and her address under another key.
	m.sql("UPDATE @ SET email = E'ann\\100example.org' WHERE id = 1; INSERT INTO @ VALUES (4, E'Ann\\100example.com'), (5, E'cy\\100example.com')")
	m.holds("id", "2", "3", "5")
	output, err := m.verify()
	require.NoError(t, err, output)
	assert.Contains(t, output, "in 3 keys")
}
