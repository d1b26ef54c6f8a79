package flinkplan_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (h home) claims(t *testing.T) []string {
	t.Helper()
	files, err := filepath.Glob(h.path("table/.hudigen-job-*"))
	require.NoError(t, err)
	return files
}

// forget removes the claims, as someone does who knows that their jobs have ended.
func (h home) forget(t *testing.T) {
	t.Helper()
	for _, file := range h.claims(t) {
		require.NoError(t, os.Remove(file))
	}
}

func (h home) submittedID(t *testing.T) string {
	t.Helper()
	return regexp.MustCompile(`job-id' = '(\w{32})'`).FindStringSubmatch(h.read(t, "submitted"))[1]
}

// earlierJob gives the id of a job that was started as the tests start theirs.
func earlierJob(t *testing.T) string {
	t.Helper()
	h := install(t)
	output, err := h.submit(nil)
	require.NoError(t, err, output)
	return h.submittedID(t)
}

func TestAnEarlierJobKeepsTheNextOutUntilItHasEnded(t *testing.T) {
	const day = 24 * time.Hour
	earlier := earlierJob(t)
	listed := func(state string) string {
		return "| " + earlier + " | default.FAILED | " + state + " | 2030 |\n1 row in set"
	}
	for name, c := range map[string]struct {
		jobs               string
		claimed, committed time.Duration
		refusal            string
		args               string
	}{
		"running":           {listed("RUNNING"), day, day, " is writing", ""},
		"restarting":        {listed("RESTARTING"), day, day, " is writing", ""},
		"stopped":           {listed("FINISHED"), 0, 0, "", "-Drest.address=127.0.0.2"},
		"failed":            {listed("FAILED"), 0, 0, "", ""},
		"on its way":        {"Empty set", 0, day, " may be writing", ""},
		"lately alive":      {"Empty set", day, 0, " may be writing", ""},
		"stalled elsewhere": {"Empty set", day, day, "from another cluster", "-Drest.address=127.0.0.2"},
		"no answer":         {"[ERROR] Connection refused", day, 0, " may be writing", ""},
		"crashed":           {"Empty set", day, day, "", ""},
	} {
		h := install(t)
		for file, age := range map[string]time.Duration{"table/.hudigen-job-" + earlier: c.claimed, "table/.hoodie/timeline/1_2.commit": c.committed} {
			h.write(t, file, "")
			require.NoError(t, os.Chtimes(h.path(file), time.Time{}, time.Now().Add(-age)))
		}
		output, err := h.submit([]string{"JOBS=" + c.jobs, "FLINK_SUBMIT_ARGS=" + c.args}, "--fresh")
		require.Equal(t, c.refusal == "", err == nil, "%s: %s", name, output)
		assert.Contains(t, output, c.refusal, name)

		holder := earlier
		if err == nil {
			holder = h.submittedID(t)
		}
		assert.Equal(t, []string{h.path("table/.hudigen-job-" + holder)}, h.claims(t), name)
	}
}

func TestAClaimStaysOnlyIfItsJobMayBeRunning(t *testing.T) {
	for _, c := range []struct {
		says, jobs string
		claims     int
	}{
		{"[INFO] Complete execution", "", 0},
		{"[ERROR] No such column", "Empty set", 0},
		{"[ERROR] Connection reset", "[ERROR] Connection refused", 1},
	} {
		h := install(t)
		output, _ := h.submit([]string{"SAYS=" + c.says, "JOBS=" + c.jobs}, "--once")
		assert.Len(t, h.claims(t), c.claims, output)
	}
}

func TestEachTableHasAConsumerGroupOfItsOwn(t *testing.T) {
	groups := map[string]bool{}
	for range 2 {
		h := install(t)
		output, err := h.submit(nil)
		require.NoError(t, err, output)
		group := regexp.MustCompile(`group.id=(.+)`).FindStringSubmatch(h.read(t, "kafka"))[1]
		assert.Contains(t, h.read(t, "submitted"), "'properties.group.id' = '"+group+"'")
		groups[group] = true
	}
	assert.Len(t, groups, 2)
}

func TestAStartThatFailsLeavesTheEarlierClaim(t *testing.T) {
	h, earlier := install(t), "table/.hudigen-job-"+earlierJob(t)
	h.write(t, earlier, "")
	require.NoError(t, os.Chtimes(h.path(earlier), time.Time{}, time.Now().Add(-24*time.Hour)))
	output, err := h.submit([]string{"JOBS=[ERROR] Connection refused", "SAYS=[ERROR] Connection refused"}, "--fresh")
	require.Error(t, err, output)
	assert.Contains(t, h.claims(t), h.path(earlier))
}
