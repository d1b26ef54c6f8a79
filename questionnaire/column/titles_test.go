package column_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/hudigen/questionnaire/column"
)

func TestRename(t *testing.T) {
	for _, c := range []struct {
		known      column.Titles
		sent, want string
	}{
		{nil, "@timestamp int, user-agent int, prénom int, [Order ID] int, 2023 int", "timestamp int, user_agent int, prenom int, Order_ID int, _2023 int"},
		{nil, "`a-b` int, `a.b` int, A_B int, a_b_2 int", "a_b_3 int, a_b_4 int, A_B int, a_b_2 int"},
		{column.Titles{"a_b": "a-b", "sum": "金額"}, "a_b int, a-b int, 金額 int", "a_b_2 int, a_b int, sum int"},
		{column.Titles{"s_1.zip": "z-c"}, "s-1 array<struct<z-c:int,`x``\\`:int>>, z-c int", "s_1 array<struct<zip:int,x:int>>, z_c int"},
	} {
		columns, err := column.ParseSourceList(c.sent)
		require.NoError(t, err)
		c.known.Rename(columns)
		assert.Equal(t, c.want, column.FormatList(columns))
	}
}

func TestAnyTitlesGiveValidNamesAndComeBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var sent []column.Column
		seen := column.Seen{Titles: true}
		for _, title := range rapid.SliceOfN(rapid.StringOfN(rapid.RuneFrom([]rune("aA2_- .`'\"\\]é金\n")), 1, 4, -1), 0, 12).Draw(t, "titles") {
			if seen.Add(title) == nil {
				sent = append(sent, column.Column{Name: title, Type: column.Type{Kind: column.Int}})
			}
		}
		sent = append(sent, column.Column{Name: "nested!", Type: column.Type{Kind: column.Struct, Fields: append(column.Clone(sent), column.Column{Name: "field", Type: column.Type{Kind: column.Int}})}})
		columns, err := column.ParseSourceList(column.FormatList(sent))
		require.NoError(t, err)
		titles := column.Titles{}.Rename(columns)
		_, err = column.ParseList(column.FormatList(columns))
		require.NoError(t, err)
		require.Equal(t, sent, titles.AsSent(columns))
	})
}
