package review_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type kind string

const (
	github kind = "GitHub"
	gitlab kind = "GitLab"
	// token is the only one that a stand-in accepts.
	token = "t0ken-for-the-stand-in"
)

// pick gives the first on GitHub, and the second on GitLab.
func pick[T any](k kind, onGitHub, onGitLab T) T {
	if k == github {
		return onGitHub
	}
	return onGitLab
}

// object is a JSON object of either API.
type object = map[string]any

// pull is a pull or merge request. Projects are given by their paths.
type pull struct {
	number                   int
	from, branch, into, base string
	title, body              string
	closed                   bool
}

// forge serves bare repositories through git's own HTTP backend, and as much of a forge's API as concerns pull requests.
type forge struct {
	*httptest.Server
	kind kind
	root string

	mu sync.Mutex
	// projects holds their paths; a project's id is its place here, from 1.
	projects []string
	pulls    []*pull
	// calls has the method and path of each request to the API.
	calls []string
	// fault may answer a request in the API's place.
	fault func(http.ResponseWriter, *http.Request) bool
}

func newForge(t *testing.T, k kind, secure bool) *forge {
	f := &forge{kind: k, root: t.TempDir()}
	git, err := exec.LookPath("git")
	require.NoError(t, err)
	backend := &cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: []string{
		"GIT_PROJECT_ROOT=" + f.root, "GIT_HTTP_EXPORT_ALL=1", "REMOTE_USER=ada", "GIT_CONFIG_NOSYSTEM=1",
	}}
	api := pick(k, f.githubAPI, f.gitlabAPI)()
	f.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, "/api/") {
			assert.NotContains(t, fmt.Sprint(r.Header), token, "git has credentials of its own")
			backend.ServeHTTP(w, r)
			return
		}
		f.mu.Lock()
		defer f.mu.Unlock()
		f.calls = append(f.calls, r.Method+" "+r.URL.RequestURI())
		switch {
		case f.fault != nil && f.fault(w, r):
		case r.Header.Get("Authorization") != "Bearer "+token:
			reply(w, http.StatusUnauthorized, object{"message": pick(k, "Bad credentials", "401 "+http.StatusText(http.StatusUnauthorized))})
		default:
			api.ServeHTTP(w, r)
		}
	}))
	if secure {
		f.StartTLS()
	} else {
		f.Start()
	}
	t.Cleanup(f.Close)
	return f
}

func (f *forge) host() string { return f.Listener.Addr().String() }

func (f *forge) bare(project string) string { return filepath.Join(f.root, project+".git") }

func (f *forge) hasBranch(project, branch string) bool {
	return exec.Command("git", "--git-dir", f.bare(project), "rev-parse", "--verify", "refs/heads/"+branch).Run() == nil
}

// with runs a test's own change to the forge, or its look at it, between requests.
func (f *forge) with(do func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	do()
}

func (f *forge) open(p pull) *pull {
	p.number = len(f.pulls) + 1
	f.pulls = append(f.pulls, &p)
	return &p
}

func (f *forge) isOpen(p pull) bool {
	for _, other := range f.pulls {
		if !other.closed && other.from == p.from && other.branch == p.branch && other.into == p.into && other.base == p.base {
			return true
		}
	}
	return false
}

// all gives a copy of every pull request.
func (f *forge) all() (pulls []pull) {
	f.with(func() {
		for _, p := range f.pulls {
			pulls = append(pulls, *p)
		}
	})
	return pulls
}

// called counts the requests to the API that hold the text.
func (f *forge) called(text string) (n int) {
	f.with(func() {
		for _, call := range f.calls {
			if strings.Contains(call, text) {
				n++
			}
		}
	})
	return n
}

// fail answers every request of the method in one way.
func (f *forge) fail(method string, status int, header http.Header, body object) {
	f.with(func() {
		f.fault = func(w http.ResponseWriter, r *http.Request) bool {
			if r.Method != method {
				return false
			}
			for name, values := range header {
				w.Header()[name] = values
			}
			reply(w, status, body)
			return true
		}
	})
}

func (f *forge) mend() { f.with(func() { f.fault = nil }) }

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

// replyPage sends one page of a list. GitHub points to the next in Link; GitLab does so too, and in X-Next-Page.
func (f *forge) replyPage(w http.ResponseWriter, r *http.Request, items []object) {
	query := r.URL.Query()
	page, _ := strconv.Atoi(query.Get("page"))
	size, _ := strconv.Atoi(query.Get("per_page"))
	if page = max(page, 1); size == 0 {
		size = pick(f.kind, 30, 20)
	}
	size = min(size, 100)
	if page*size < len(items) {
		query.Set("page", strconv.Itoa(page+1))
		w.Header().Set("Link", fmt.Sprintf(`<%s%s?%s>; rel="next"`, f.URL, r.URL.EscapedPath(), query.Encode()))
		if f.kind == gitlab {
			w.Header().Set("X-Next-Page", strconv.Itoa(page+1))
		}
	}
	reply(w, http.StatusOK, append([]object{}, items[min(len(items), (page-1)*size):min(len(items), page*size)]...))
}
