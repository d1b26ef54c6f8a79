package review_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOpens(t *testing.T) {
	onBoth(t, func(t *testing.T, k kind) {
		c := newClone(t, k, layout{base: "release/trunk"}).propose()
		// All that git would send along, or by force, if it were left to its settings.
		c.git("branch", "private")
		c.git("tag", "--annotate", "--message", "v1", "v1")
		c.git("branch", "--force", c.base, c.git("commit-tree", "-p", c.base, "-m", "Not pushed", c.base+"^{tree}"))
		for key, value := range map[string]string{"push.default": "matching", "push.followTags": "true", "remote.origin.push": "+refs/heads/*:refs/heads/*", "remote.origin.mirror": "true"} {
			c.git("config", key, value)
		}
		base := c.tip(c.project, c.base)

		o := c.hudigen(0, "pr")

		p := c.only()
		assert.Equal(t, pull{1, c.project, branch, c.project, "release/trunk", "Add the students pipeline", p.body, false}, p)
		assert.Contains(t, p.body, c.URL+"/data/pipelines"+pick(k, "/blob/", "/-/blob/")+branch+"/students/docs/adr/hudi-students.md)")
		assert.Contains(t, o.out, "Opened a "+c.noun()+" into release/trunk")
		assert.Contains(t, o.out, c.URL+"/data/pipelines"+pick(k, "/pull/1", "/-/merge_requests/1"))
		assert.Empty(t, o.err)
		c.assertPushed()
		assert.Equal(t, []string{branch, c.base}, c.refs(c.project))
		assert.Equal(t, base, c.tip(c.project, c.base))
		assert.Equal(t, "origin", c.git("config", "branch."+branch+".remote"))
	})
}

func TestUpdatesTheOpenOne(t *testing.T) {
	onBoth(t, func(t *testing.T, k kind) {
		c := newClone(t, k, layout{}).propose()
		c.hudigen(0, "pr")
		assert.Contains(t, c.hudigen(0, "pr").out, "its text is up to date")
		assert.Zero(t, c.called(pick(k, "PATCH", "PUT")))

		c.with(func() {
			p := c.pulls[0]
			p.title = "Draft: " + p.title
			p.body = "For the autumn term.\n\n" + p.body + "\n\nCloses #7"
			p.body = strings.Replace(p.body, "- [ ] **Record key**", "- [x] **Record key**", 1)
			p.body = strings.Replace(p.body, "### One-way decisions", "Grace has seen this.\n\n### One-way decisions", 1)
			p.body = strings.ReplaceAll(p.body, "\n", "\r\n")
		})
		c.hudigen(0, "regen", "students", "--set", "table.owner=registry")
		c.commit("Name the owner")
		assert.Contains(t, c.hudigen(0, "pr").out, "Updated the "+c.noun())

		p := c.only()
		assert.Equal(t, "Draft: Add the students pipeline", p.title)
		for _, text := range []string{"For the autumn term.", "Closes #7", "- [x] **Record key**", "Grace has seen this.", "its owner registry", "Its stage is"} {
			assert.Equal(t, 1, strings.Count(p.body, text), text)
		}
		assert.Equal(t, 1, strings.Count(p.body, "[x]"))
		c.assertPushed()
	})
}

func TestFindsItsOwnOnALaterPage(t *testing.T) {
	onBoth(t, func(t *testing.T, k kind) {
		c := newClone(t, k, layout{}).propose()
		c.with(func() {
			c.open(pull{from: c.project, branch: branch, into: c.project, base: c.base, title: "Given up", closed: true})
			c.open(pull{from: c.project, branch: branch, into: c.project, base: c.base, title: "By hand", body: "My own words."})
			for i := range 150 { // namesakes, which no filter of either API tells apart
				fork := fmt.Sprintf("data/fork-%d", i)
				c.projects = append(c.projects, fork)
				c.open(pull{from: fork, branch: branch, into: c.project, base: c.base, title: "Another's"})
			}
		})
		before := c.all()
		c.hudigen(0, "pr")

		after := c.all()
		assert.Equal(t, 1, c.called("?page=2")+c.called("&page=2"))
		assert.Regexp(t, `(?s)^My own words\.\n\n<!-- hudigen:begin -->.*### One-way decisions`, after[1].body)
		after[1].body = before[1].body
		assert.Equal(t, before, after)
	})
}

func TestAnotherRunOpensItFirst(t *testing.T) {
	onBoth(t, func(t *testing.T, k kind) {
		c := newClone(t, k, layout{}).propose()
		c.with(func() {
			c.fault = func(_ http.ResponseWriter, r *http.Request) bool {
				if r.Method == http.MethodPost {
					c.open(pull{from: c.project, branch: branch, into: c.project, base: c.base, title: "First"})
				}
				return false
			}
		})
		assert.Contains(t, c.hudigen(0, "pr").out, "Updated the "+c.noun())
		assert.Contains(t, c.only().body, "### One-way decisions")
	})
}

func TestFromAFork(t *testing.T) {
	onBoth(t, func(t *testing.T, k kind) {
		c := newClone(t, k, layout{project: "ada/my-pipelines", base: "develop"})
		// The parent has a pipeline that the fork's default branch lacks, and has moved on since the branch was cut.
		c.hudigen(0, "new", "customers", "--example", "customers", "--no-git")
		c.commit("Add customers")
		c.git("remote", "add", "upstream", c.publish("data/pipelines"))
		c.git("remote", "set-url", "--push", "upstream", "no-pushing")
		parent := []string{"--git-dir", c.bare("data/pipelines")}
		c.git(append(parent, "update-ref", "HEAD", c.git(append(parent, "commit-tree", "-p", "HEAD", "-m", "Later", "HEAD^{tree}")...))...)
		c.propose()
		c.git("config", "branch."+branch+".remote", "upstream")
		c.git("config", "branch."+branch+".merge", "refs/heads/develop")

		c.hudigen(0, "pr")
		assert.Contains(t, c.hudigen(0, "pr").out, "up to date")

		p := c.only()
		assert.Equal(t, pull{1, "ada/my-pipelines", branch, "data/pipelines", "develop", "Add the students pipeline", p.body, false}, p)
		assert.Contains(t, p.body, c.URL+"/ada/my-pipelines/")
		assert.NotContains(t, p.body, "customers")
		c.assertPushed()
		assert.Equal(t, []string{"develop"}, c.refs("data/pipelines"))
	})
}

func TestRemotes(t *testing.T) {
	onBoth(t, func(t *testing.T, k kind) {
		project := pick(k, "data/pipelines", "data/platform/lake/pipelines")
		for name, test := range map[string]struct{ address, ssh string }{
			"https with a port":     {address: "https://HOST/PATH"},
			"https with a password": {address: "https://ada:pa55word@HOST/PATH.git/"},
			"ssh with a port":       {"ssh://git@127.0.0.1:2222/PATH.git", "-p 2222 git@127.0.0.1 git-receive-pack"},
			"ssh in short":          {"git@127.0.0.1:PATH.git", "git@127.0.0.1 git-receive-pack"},
			"an alias of ssh":       {"office:PATH.git", "office git-receive-pack"},
			"url.insteadOf":         {address: "short:PATH.git"},
		} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				c := newClone(t, k, layout{project: project, secure: true}).propose()
				c.git("config", "url."+c.URL+"/.insteadOf", "short:")
				c.git("remote", "set-url", "origin", strings.NewReplacer("HOST", c.host(), "PATH", project).Replace(test.address))

				o := c.hudigen(0, "pr")

				assert.Equal(t, project, c.only().into)
				assert.NotContains(t, o.raw+o.err+c.only().body, "pa55word")
				c.assertPushed()
				if test.ssh != "" {
					assert.Contains(t, c.read("../ssh.log"), test.ssh)
				}
			})
		}
	})
}

func TestDryRun(t *testing.T) {
	onBoth(t, func(t *testing.T, k kind) {
		c := newClone(t, k, layout{}).propose()
		refs, config := c.git("for-each-ref"), c.read(".git/config")

		o := c.hudigen(0, "pr", "students", "--dry-run")

		assert.Contains(t, o.out, "Would open or update its "+c.noun()+" into main of "+c.host()+"/data/pipelines, with the token from "+c.tokenVariable())
		c.assertNotPushed()
		assert.Zero(t, c.called(""))
		assert.Equal(t, refs, c.git("for-each-ref"))
		assert.Equal(t, config, c.read(".git/config"))
		c.hudigen(0, "pr")
		assert.Contains(t, o.raw, "\n"+c.only().body+"\n")

		c.git("remote", "set-url", "origin", c.bare("gone"))
		assert.Contains(t, c.hudigen(0, "pr", "--dry-run").err, "going by main as it was last seen here")
		assert.Contains(t, c.hudigen(3, "pr").err, "the remote origin cannot be read")
	})
}

func TestNewWithPR(t *testing.T) {
	t.Parallel()
	c := newClone(t, github, layout{})
	create := func(code int, flags ...string) output {
		return c.hudigen(code, append([]string{"new", "students", "--example", "students", "--pr"}, flags...)...)
	}
	assert.Contains(t, create(2, "--no-git").err, "--pr has no branch to push")
	assert.Contains(t, create(0, "--dry-run").out, "would also push "+branch)
	create(0, "--set", "stage=exploring")
	c.git("remote", "remove", "origin")
	assert.Contains(t, create(2).err, "git remote add origin URL")
	assert.NoDirExists(t, c.dir+"/students")
	c.assertNotPushed()

	c.git("remote", "add", "origin", c.URL+"/data/gone.git")
	assert.Contains(t, create(3).err, "the pipeline is written, and committed on "+branch)
	c.git("remote", "set-url", "origin", c.URL+"/data/pipelines.git")
	c.git("switch", "--quiet", "main")

	o := create(0, "--json", "--dir", "team a", "--branch", "review/é#1")
	require.True(t, json.Valid([]byte(o.raw)), o.raw)
	assert.Contains(t, o.err, "/pull/1")
	assert.Contains(t, c.only().body, "/blob/review/%C3%A9%231/team%20a/students/docs/")
	c.assertPushed()
}
