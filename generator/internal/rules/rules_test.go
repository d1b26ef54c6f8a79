package rules_test

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/rules"
	w "example.com/hudigen/generator/internal/workloadtest"
	q "example.com/hudigen/questionnaire"
)

type testCase struct {
	fires    string     // a valid workload that raises the finding
	short    string     // the edit that leaves it just short
	says     string     // part of the message or the fix
	stored   bool       // whether the table exists
	severity q.Severity // if not the rule's own
}

func withID(findings []q.Finding, id string) []q.Finding {
	return slices.DeleteFunc(findings, func(f q.Finding) bool { return f.ID != id })
}

func check(t *testing.T, edits string) []q.Finding {
	t.Helper()
	a := w.Answers(t, edits)
	require.NoError(t, w.Validate(a), edits)
	return rules.Check(design.Derive(a))
}

func (c testCase) check(t *testing.T, edits string) []q.Finding {
	t.Helper()
	if c.stored {
		return rules.Check(w.Stored(t, edits))
	}
	return check(t, edits)
}

func TestEachRuleFiresAndStopsShort(t *testing.T) {
	var ids []string
	for _, rule := range rules.All() {
		if slices.Contains([]string{rules.PinnedID, rules.UnconfirmedID, rules.UncheckedID, rules.AmbiguousID}, rule.ID) { // they need a lock or a file, so the command's tests raise them
			continue
		}
		ids = append(ids, rule.ID)
		t.Run(rule.ID, func(t *testing.T) {
			assert.True(t, strings.HasSuffix(rule.Explanation, "."))
			for _, c := range cases[rule.ID] {
				require.NotEmpty(t, c.short)
				require.NotEmpty(t, c.says)
				found := withID(c.check(t, c.fires), rule.ID)
				require.Len(t, found, 1, c.fires)
				assert.Equal(t, cmp.Or(c.severity, rule.Severity), found[0].Severity)
				assert.Contains(t, found[0].Message+" "+found[0].Fix, c.says)
				assertWellFormed(t, found[0])
				t.Log(found[0].Message, "|", found[0].Fix)
				assert.Empty(t, withID(c.check(t, c.fires+";"+c.short), rule.ID), c.short)
			}
			assert.NotEmpty(t, cases[rule.ID], "the rule needs a case")
		})
	}
	assert.ElementsMatch(t, slices.Collect(maps.Keys(cases)), ids)
}

func assertWellFormed(t *testing.T, f q.Finding) {
	t.Helper()
	for _, text := range []string{f.Message, f.Fix} {
		if !strings.HasSuffix(text, ".") || strings.Contains(text, "%!") || strings.Contains(text, "  ") || strings.Contains(text, " .") {
			assert.Fail(t, "not a whole sentence", "%s: %q", f.ID, text)
		}
	}
	assert.NotEmpty(t, f.RestsOn, f.ID)
}

func TestTheBasesRaiseNothing(t *testing.T) {
	assert.Empty(t, check(t, dim))
	assert.Empty(t, check(t, events))
}

func TestExamplesLeaveNothingOpen(t *testing.T) {
	require.Len(t, q.Examples(), 6)
	for _, name := range q.Examples() {
		d := design.Derive(w.Example(t, name))
		assert.Empty(t, rules.CheckAccepted(d), name)
		for _, f := range rules.Check(d) {
			assert.True(t, f.Severity == q.Note || f.Accepted, "%s: %s: %s", name, f.ID, f.Message)
		}
		for id := range d.Workload.Accept {
			assert.NotEmpty(t, withID(rules.Check(d), id), "%s accepts %s needlessly", name, id)
		}
	}
}

func TestOrderAndAcceptance(t *testing.T) {
	type seen struct {
		id       string
		accepted bool
	}
	var got []seen
	for _, f := range check(t, dim+w.Shared+"; records.key=[op]; !table_type=MERGE_ON_READ; !compaction=standalone; !lock=filesystem; !file_format=orc; "+
		"accept={filesystem-lock-unsafe: x, orc-needs-workarounds: x, standalone-compactor: x}") {
		got = append(got, seen{f.ID, f.Accepted})
	}
	assert.Equal(t, []seen{
		{"filesystem-lock-unsafe", false}, {"key-nullable", false}, {"orc-needs-workarounds", true}, {"standalone-compactor", true},
	}, got)
}

func TestEachCloudBundleIsNamedOnce(t *testing.T) {
	found := withID(check(t, dim+w.Shared+"; reads.catalogs=[glue, datahub]"), "bundle-required")
	require.Len(t, found, 2)
	assert.Contains(t, found[0].Message, "the DynamoDB lock and the Glue sync")
	assert.Contains(t, found[1].Message, "DataHub")
}

func TestCheckAccepted(t *testing.T) {
	got := rules.CheckAccepted(w.Design(t, dim+"; accept={read-stale: x, bucket-clustering: x, zzz: x, filesystem-lock-unsafe: x, three-services: x}"))
	require.Len(t, got, 3)
	assert.Equal(t, q.Key("accept.bucket-clustering"), got[0].Key)
	assert.Contains(t, got[0].Message, "cannot be accepted")
	assert.Equal(t, "write reads-stale", got[1].Fix)
	assert.Equal(t, q.Key("accept.zzz"), got[2].Key)
	assert.Contains(t, got[2].Fix, "remove it")
}

func TestAnHourlyLevelThatOnlyTheLockHas(t *testing.T) {
	past := w.Design(t, events+"; partition.by=[{column: updated_at, grain: hour}]").Past()
	past.Basis = design.Basis{}
	found := withID(rules.Check(design.DeriveUnder(w.Answers(t, events+"; partition.by=auto"), past)), "partition-hourly")
	require.Len(t, found, 1)
	assert.Contains(t, found[0].Fix, "updated_at_hour")
}
