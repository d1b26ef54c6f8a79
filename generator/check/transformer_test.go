package check

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAddedColumn(t *testing.T) {
	for query, want := range map[string]string{
		"SELECT *, to_date(s.ts) AS `day` FROM <SRC> s": "day",
		"SELECT CAST(ts AS date) AS ts FROM <SRC> AS s": "",
		"SELECT price*100 AS price FROM <SRC>":          "",
		"SELECT 'sold as seen' note, 1 AS n FROM <SRC>": "n",
	} {
		assert.Equal(t, want, addedColumn(query), query)
	}
}
