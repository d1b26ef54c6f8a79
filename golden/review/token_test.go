package review_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNoToken(t *testing.T) {
	onBoth(t, func(t *testing.T, k kind) {
		c := newClone(t, k, layout{}).propose()
		delete(c.env, c.tokenVariable())

		o := c.hudigen(0, "pr")

		c.assertPushed()
		assert.Zero(t, c.called(""))
		assert.Contains(t, o.err, "there is no token for "+c.host())
		assert.Contains(t, o.raw, "\n  "+c.URL+"/data/pipelines/"+pick(k,
			"compare/main...hudigen/students?quick_pull=1&title=Add+the+students+pipeline\n",
			"-/merge_requests/new?merge_request%5Bsource_branch%5D=hudigen%2Fstudents&merge_request%5Btarget_branch%5D=main&"))

		// The text, once pasted, is one that a run with a token takes for its own.
		_, pasted, _ := strings.Cut(o.raw, "\nText\n")
		c.with(func() {
			c.open(pull{from: c.project, branch: branch, into: c.project, base: c.base, title: "Add the students pipeline", body: pasted})
		})
		c.env[c.tokenVariable()] = token
		assert.Contains(t, c.hudigen(0, "pr").out, "up to date")
	})
}

// signIn leaves what `gh auth login` or `glab auth login` would, and no variable.
func (c *clone) signIn(stored string) {
	delete(c.env, c.tokenVariable())
	delete(c.env, pick(c.kind, "GH_HOST", "GITLAB_HOST"))
	if c.kind == github {
		c.write("../.config/gh/hosts.yml", c.host()+":\n    user: ada\n    oauth_token: "+stored+"\n")
	} else {
		c.write("../.config/glab-cli/config.yml", "host: gitlab.com\nhosts:\n    "+c.host()+":\n        api_protocol: https\n        token: !!null "+stored+"\n")
	}
}

func TestStoredTokens(t *testing.T) {
	onBoth(t, func(t *testing.T, k kind) {
		c := newClone(t, k, layout{secure: true}).propose()
		// These are for the hosted forges, and the stand-in would answer them with 401.
		for _, name := range []string{"GH_TOKEN", "GITHUB_TOKEN", "GITLAB_ACCESS_TOKEN"} {
			c.env[name] = "for-another-host"
		}
		c.signIn(token)
		assert.Contains(t, c.hudigen(0, "pr").out, "Opened")

		// In the keyring. Like the real programs, these prefer a variable, whichever host is asked for.
		c.signIn("")
		c.program("gh", `[ "$*" = "auth token --hostname `+c.host()+`" ] && echo "${GH_TOKEN:-`+token+`}"`)
		c.program("glab", `[ "$*" = "config get token --host `+c.host()+`" ] && echo "${GITLAB_ACCESS_TOKEN:-`+token+`}"`)
		assert.Contains(t, c.hudigen(0, "pr").out, "up to date")

		c.signIn(`["` + token)
		assert.Contains(t, c.hudigen(0, "pr").err, "is not valid YAML")
	})
}

func TestTheTokenFollowsNoRedirectAway(t *testing.T) {
	onBoth(t, func(t *testing.T, k kind) {
		c := newClone(t, k, layout{}).propose()
		var visits atomic.Int32
		other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { visits.Add(1) }))
		defer other.Close()
		c.fail("GET", http.StatusTemporaryRedirect, http.Header{"Location": {other.URL + "/api"}}, nil)

		assert.Contains(t, c.hudigen(3, "pr").err, "it redirects to "+other.URL+", and the token is not for that address")
		assert.Zero(t, visits.Load())
	})
}

// A renamed project answers at its old address with a redirect, on the same server.
func TestARenamedProject(t *testing.T) {
	onBoth(t, func(t *testing.T, k kind) {
		c := newClone(t, k, layout{}).propose()
		c.run(0, "ln", "-s", "data", c.root+"/former")
		c.git("remote", "set-url", "origin", c.URL+"/former/pipelines.git")
		c.with(func() {
			c.fault = func(w http.ResponseWriter, r *http.Request) bool {
				before, after, moved := strings.Cut(r.URL.RequestURI(), "/former")
				if moved {
					status := map[bool]int{true: http.StatusMovedPermanently, false: http.StatusTemporaryRedirect}[r.Method == http.MethodGet]
					http.Redirect(w, r, before+"/data"+after, status)
				}
				return moved
			}
		})
		c.hudigen(0, "pr")
		assert.Contains(t, c.hudigen(0, "pr").out, "up to date")
		assert.Equal(t, "data/pipelines", c.only().from)
	})
}

func TestAnUntrustedCertificate(t *testing.T) {
	t.Parallel()
	c := newClone(t, gitlab, layout{secure: true}).propose()
	c.git("remote", "set-url", "origin", "git@127.0.0.1:data/pipelines.git")
	c.git("config", "--remove-section", "http."+c.URL)
	assert.Contains(t, c.hudigen(3, "pr").err, "git config http.sslCAInfo FILE")
	assert.Zero(t, c.called(""))
}
