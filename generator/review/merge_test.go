package review

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// lines reads | as a line's end.
func lines(text string) string { return strings.ReplaceAll(text, "|", "\n") }

func inside(body string) string {
	return strings.Trim(ourPart.FindStringSubmatch(body)[2], "\n")
}

func TestOver(t *testing.T) {
	const first = "## a||- [ ] key: id|- [ ] type: cow||Text.||## b||- [ ] key: id"
	for name, test := range map[string]struct{ edited, fresh, want string }{
		"untouched":                       {first, "## a||New.", "## a||New."},
		"a tick stays with its pipeline":  {strings.TrimSuffix(first, "[ ] key: id") + "[X] key: id", "## b||- [ ] key: id||## a||- [ ] key: id", "## b||- [X] key: id||## a||- [ ] key: id"},
		"a tick goes with its value":      {"## a||- [x] key: id|- [x] type: cow", "## a||- [ ] key: id, day|- [ ] type: cow", "## a||- [ ] key: id, day|- [x] type: cow"},
		"a remark on the end of a line":   {"## a||- [x] key: id (asked Bo)", "## a||- [ ] key: id||New.", "## a||- [x] key: id (asked Bo)||New."},
		"a remark on a line that is gone": {"## a||- [x] key: id (asked Bo)", "## a||- [ ] key: day", "## a||- [x] key: id (asked Bo)||- [ ] key: day"},
		"an item under ours":              {"## a||- [ ] key: id|  - why?|- [ ] type: cow", first, strings.Replace(first, "id|", "id|  - why?|", 1)},
		"a paragraph parts no list":       {"## a||- [ ] key: id||Mine.||More.", "## a||- [ ] key: id|- [ ] new||End.", "## a||- [ ] key: id|- [ ] new||Mine.||More.||End."},
		"a paragraph at the top":          {"Mine.||" + first, "## c", "Mine.||## c"},
		"a section under one that went":   {first + "||### Mine||- [x] tested", "## a||Text.", "## a||Text.||### Mine||- [x] tested"},
		"a line of ours that was deleted": {"## a", first, first},
	} {
		t.Run(name, func(t *testing.T) {
			old := Text{"Title", lines(first)}.Over(Text{})
			old.Body = strings.Replace(old.Body, lines(first), lines(test.edited), 1)
			fresh := Text{"Title", lines(test.fresh)}

			merged := fresh.Over(old)

			assert.Equal(t, lines(test.want), inside(merged.Body))
			assert.Equal(t, merged, fresh.Over(merged))
		})
	}
}

func TestOverKeepsAChangedTitle(t *testing.T) {
	old, fresh := Text{"First", "a"}.Over(Text{}), Text{"Second", "a"}
	assert.Equal(t, "Second", fresh.Over(old).Title)
	old.Title = "Mine"
	assert.Equal(t, "Mine", fresh.Over(fresh.Over(old)).Title)
}

func TestOverKeepsAllWhenAMarkIsLost(t *testing.T) {
	text := Text{"Title", "Ours."}
	for _, mark := range []string{beginMark, endOpen} {
		old := text.Over(Text{})
		old.Body = strings.Replace(old.Body, mark, "Mine.", 1)
		merged := text.Over(old)
		assert.True(t, strings.HasPrefix(merged.Body, old.Body+"\n\n"+beginMark), merged.Body)
		assert.Equal(t, merged, text.Over(merged))
	}
}

func TestOverLosesNoLine(t *testing.T) {
	ours := rapid.SliceOfNDistinct(rapid.SampledFrom(strings.Split("## a|## b|### c|- [ ] d|- [ ] e|f.|g.", "|")), 1, 7, rapid.ID)
	rapid.Check(t, func(t *rapid.T) {
		old := Text{"Title", strings.Join(ours.Draw(t, "first"), "\n\n")}.Over(Text{})
		edited := strings.Split(old.Body, "\n")
		added := rapid.SliceOfDistinct(rapid.SampledFrom([]string{"One", "## Two", "- [x] Three", "  Four"}), rapid.ID).Draw(t, "added")
		for _, line := range added {
			edited = slices.Insert(edited, rapid.IntRange(0, len(edited)).Draw(t, "at"), line)
		}
		old.Body = strings.Join(edited, "\r\n")
		second := ours.Draw(t, "second")

		merged := Text{"Title", strings.Join(second, "\n\n")}.Over(old)

		got := slices.DeleteFunc(strings.Split(strings.ReplaceAll(merged.Body, "\r", ""), "\n"), func(line string) bool { return line == "" || strings.HasPrefix(line, "<!--") })
		require.ElementsMatch(t, slices.Concat(second, added), got)
	})
}
