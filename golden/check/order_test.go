package check_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	checker "example.com/hudigen/generator/check"
)

func TestALoadIsComparedWhateverItsFileIsCalled(t *testing.T) {
	for _, load := range []string{"a_load.py", "z_load.py"} {
		for index, differs := range map[string]bool{"SIMPLE": true, "BUCKET": false} {
			r := check(t, files{
				load:        python.write(parseWords("@mode=overwrite W.operation=bulk_insert H.index.type=BUCKET"))["job.py"],
				"update.py": python.write(parseWords("H.index.type=" + index))["job.py"],
			})
			assert.Equal(t, differs, slices.ContainsFunc(r.Findings, func(f checker.Finding) bool { return f.ID == "writers-disagree" }), r.text)
		}
	}
}
