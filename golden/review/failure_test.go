package review_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Whatever the API does after the push, the user has the link and the text, and the next run finishes the job.
func TestTheAPIFails(t *testing.T) {
	onBoth(t, func(t *testing.T, k kind) {
		c := newClone(t, k, layout{}).propose()
		for _, test := range []struct {
			method string
			status int
			header http.Header
			body   object
			want   string
		}{
			{"GET", 401, nil, object{"message": "Bad credentials: " + token}, "does not accept the token from " + c.tokenVariable() + " (401 " + http.StatusText(http.StatusUnauthorized) + ": Bad credentials: [token])"},
			{"POST", 403, nil, pick(k, object{"message": "Resource not accessible by personal access token"}, object{"error": "insufficient_scope"}),
				pick(k, "it needs write access to pull requests", "insufficient_scope). Fix: it needs the scope api")},
			{"GET", 404, nil, object{"message": "Not Found"}, "cannot see " + c.host() + "/data/pipelines"},
			{"GET", pick(k, 403, 429), pick(k, http.Header{"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset": {"1768480200"}}, http.Header{"Ratelimit-Reset": {"1768480200"}}),
				object{"message": "Slow down"}, "Slow down). Fix: wait until 12:30 UTC"},
			{"POST", pick(k, 403, 429), http.Header{"Retry-After": {"90"}},
				object{"message": "Slow down", "documentation_url": "/rest/overview/rate-limits-for-the-rest-api#about-secondary-rate-limits"}, "Fix: wait 1m30s"},
			{"POST", 502, nil, nil, "failed (502 Bad Gateway"},
			{"POST", 422, nil, object{"message": "It is archived"}, "refused the " + c.noun() + " (422 Unprocessable Entity: It is archived)"},
			{"POST", 302, http.Header{"Location": {c.URL + "/api/elsewhere"}}, nil, "it redirects the write elsewhere"},
		} {
			c.fail(test.method, test.status, test.header, test.body)
			o := c.hudigen(3, "pr")
			assert.Contains(t, o.err, test.want)
			assert.Contains(t, o.err, "the branch is pushed. Run `hudigen pr` again")
			assert.Contains(t, o.out, c.URL+"/data/pipelines/"+pick(k, "compare/main..."+branch, "-/merge_requests/new?"))
			assert.Contains(t, o.raw, "\n### One-way decisions\n")
			c.assertPushed()
		}
		c.mend()
		c.hudigen(0, "pr")
		c.only()
	})
}

func TestARejectedPush(t *testing.T) {
	onBoth(t, func(t *testing.T, k kind) {
		c := newClone(t, k, layout{}).propose()
		hook := filepath.Join(c.bare(c.project), "hooks", "pre-receive")
		c.script(hook, "echo 'Commits must be signed.'; exit 1")
		assert.Contains(t, c.hudigen(3, "pr").err, "Commits must be signed.")
		c.assertNotPushed()
		require.NoError(t, os.Remove(hook))

		c.git("push", "--quiet", "origin", branch)
		theirs := c.tip(c.project, branch)
		c.git("commit", "--quiet", "--amend", "--message", "Reworded")
		c.git("config", "remote.origin.push", "+refs/heads/*:refs/heads/*")
		assert.Contains(t, c.hudigen(3, "pr").err, "never pushes by force. Fix: take them in with `git pull --rebase origin "+branch+"`")
		assert.Equal(t, theirs, c.tip(c.project, branch))
		assert.Zero(t, c.called(""))
	})
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		prepare func(*clone)
		args    []string
		code    int
		want    string
	}{
		"the default branch": {prepare: func(c *clone) { c.git("switch", "--quiet", "--force-create", "trunk") },
			code: 2, want: "you are on trunk, the default branch of origin"},
		"no branch": {prepare: func(c *clone) { c.git("switch", "--quiet", "--detach") }, code: 2, want: "HEAD is on no branch"},
		"no remote": {prepare: func(c *clone) { c.git("remote", "remove", "origin") }, code: 2, want: "has no remote"},
		"an empty remote": {prepare: func(c *clone) {
			c.git("init", "--quiet", "--bare", c.bare("empty"))
			c.git("remote", "set-url", "--push", "origin", c.bare("empty"))
		}, code: 2, want: "has no default branch"},
		"no history in common": {prepare: func(c *clone) { c.git("reset", "--quiet", c.git("commit-tree", "-m", "Alone", "HEAD^{tree}")) },
			code: 2, want: "no commit in common with trunk"},
		"nothing committed": {prepare: func(c *clone) { c.git("reset", "--quiet", "trunk") },
			code: 2, want: "students has uncommitted changes"},
		"no pipeline there": {args: []string{"students/docs"}, code: 2, want: "students/docs has no committed hudigen.yaml"},
		"two directories":   {args: []string{"students", "more"}, code: 2, want: "one argument too many"},
		"wrong answers": {prepare: func(c *clone) { c.edit("students/hudigen.yaml", "stage:", "stag:"); c.commit("Slip") },
			code: 2, want: "students/hudigen.yaml:"},
		"a broken lock": {prepare: func(c *clone) { c.write("students/hudigen.lock", "<<<<<<< ours\n"); c.commit("Slip") },
			code: 2, want: "students/hudigen.lock"},
		"a one-way change that nobody allowed": {prepare: func(c *clone) {
			c.write("students/hudigen.yaml", c.read("students/hudigen.yaml")+"overrides:\n  table_version: {value: 6, reason: Old readers.}\n")
			c.commit("Go back")
		}, code: 1, want: "change its table version, a one-way decision"},
		"a password in an address that fails": {prepare: func(c *clone) {
			c.git("remote", "set-url", "origin", "http://"+token+"@"+c.host()+"/api/x.git")
		}, code: 3, want: "the remote origin cannot be read"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newClone(t, github, layout{base: "trunk"}).propose()
			base := c.tip(c.project, c.base)
			if test.prepare != nil {
				test.prepare(c)
			}
			assert.Contains(t, c.hudigen(test.code, append([]string{"pr"}, test.args...)...).err, test.want)
			c.assertNotPushed()
			assert.Equal(t, base, c.tip(c.project, c.base))
		})
	}
}

func TestInterrupted(t *testing.T) {
	t.Parallel()
	c := newClone(t, github, layout{})
	// gh is asked before the push, and its parent is hudigen.
	delete(c.env, c.tokenVariable())
	c.program("gh", `kill -INT "$PPID"; exec sleep 60`)
	o := c.hudigen(130, "new", "students", "--example", "students", "--pr")
	assert.Equal(t, "stopped: the pipeline is written, and committed on "+branch+". `hudigen pr` does the rest.\n", o.err)
	c.hudigen(130, "pr")
	c.assertNotPushed()
}

func TestAnUnknownForge(t *testing.T) {
	t.Parallel()
	c := newClone(t, github, layout{}).propose()
	delete(c.env, "GH_HOST")
	c.script(filepath.Join(c.bare(c.project), "hooks", "post-receive"), "echo 'Create a pull request:'; echo '  "+c.URL+"/pulls/new'")
	// As after `git init --bare`, its HEAD names a branch that nobody has pushed.
	c.git("--git-dir", c.bare(c.project), "symbolic-ref", "HEAD", "refs/heads/master")

	o := c.hudigen(0, "pr")

	c.assertPushed()
	assert.Zero(t, c.called(""))
	assert.Contains(t, o.err, "origin is on no GitHub or GitLab that hudigen knows")
	assert.Contains(t, o.raw, "\n  "+c.URL+"/pulls/new\n")
	assert.Contains(t, o.raw, "`students/docs/adr/hudi-students.md`")
	assert.True(t, strings.HasSuffix(o.raw, " -->\n"), o.raw)
}
