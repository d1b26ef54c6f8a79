package change

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jba/templatecheck"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPassagesNameOnlyFactsAndPassagesThatExist(t *testing.T) {
	for _, p := range passages().Templates() {
		if p.Tree != nil {
			assert.NoError(t, templatecheck.CheckText(p, facts{}), p.Name())
		}
	}
}

func TestEachDecisionHasACostAndNoOtherHasSteps(t *testing.T) {
	var decisions []string
	for _, f := range facets {
		decisions = append(decisions, f.name)
		assert.NotEmpty(t, facts{}.text("cost of "+f.name), f.name)
		assert.NotPanics(t, func() { f.steps(pins{}, pins{}) }, "the steps of %s have no design to read", f.name)
	}
	for _, p := range passages().Templates() {
		if name, ok := strings.CutPrefix(p.Name(), "steps of "); ok {
			assert.Contains(t, decisions, name)
		}
	}
}

func TestDecisionsThatNeedANewTableComeFirst(t *testing.T) {
	rest := facets[slices.IndexFunc(facets, func(f facet) bool { return f.inPlace }):]
	assert.False(t, slices.ContainsFunc(rest, func(f facet) bool { return !f.inPlace }))
}

func TestEachVerdictHasAnEntry(t *testing.T) {
	source, err := os.ReadFile("verdicts.go")
	require.NoError(t, err)
	var named, entered []string
	for _, constant := range regexp.MustCompile(`(?m)^\t\w+ += "(.+)"$`).FindAllStringSubmatch(string(source), -1) {
		named = append(named, constant[1])
	}
	for _, v := range Verdicts() {
		entered = append(entered, v.Name)
		assert.NotEmpty(t, v.Effect, v.Name)
	}
	assert.ElementsMatch(t, named, entered)
}
