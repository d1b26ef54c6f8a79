package forge

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Nothing in this file opens a connection. The tests in golden/review do, to stand-ins.

// settle gives the test an empty home and PATH, then each NAME=VALUE: a variable, or the settings file of gh or glab.
func settle(t *testing.T, settings ...string) Servers {
	home := t.TempDir()
	for _, name := range slices.Concat(hostedGitHubVariables, enterpriseVariables, gitlabVariables,
		strings.Fields("GH_HOST GITHUB_SERVER_URL GITLAB_HOST GITLAB_URI GL_HOST CI_SERVER_URL")) {
		t.Setenv(name, "")
	}
	for _, name := range []string{"HOME", "PATH", "GH_CONFIG_DIR", "GLAB_CONFIG_DIR"} {
		t.Setenv(name, home)
	}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		if file, ok := map[string]string{"gh": "hosts.yml", "glab": "config.yml"}[name]; ok {
			require.NoError(t, os.WriteFile(filepath.Join(home, file), []byte(value), 0o600))
		} else {
			t.Setenv(name, value)
		}
	}
	servers, err := Known()
	require.NoError(t, err)
	return servers
}

func TestLocate(t *testing.T) {
	for _, test := range []struct{ address, setting, want string }{
		{"git@github.com:acme/lake.git", "", "GitHub https://api.github.com/ acme/lake"},
		{"https://ada:secret@GitHub.com:443/acme/lake/", "", "GitHub https://api.github.com/ acme/lake"},
		{"http://github.com/acme/lake", "", "GitHub https://api.github.com/ acme/lake"},
		{"ssh://git@ssh.github.com:443/acme/lake.git", "", "GitHub https://api.github.com/ acme/lake"},
		{"acme@acme.ghe.com:data/lake.git", "", "GitHub https://api.acme.ghe.com/ data/lake"},
		{"git@gitlab.com:acme/data/lake.git", "", "GitLab https://gitlab.com/api/v4/ acme/data/lake"},
		{"ssh://git@altssh.gitlab.com:443/acme/lake.git", "", "GitLab https://gitlab.com/api/v4/ acme/lake"},
		{"ssh://git@gitlab.acme.test:2222/a/b/c.git", "", "GitLab https://gitlab.acme.test/api/v4/ a/b/c"},
		{"https://github.acme.test:8443/a/b.git", "", "GitHub https://github.acme.test:8443/api/v3/ a/b"},
		{"git@code.test:a/b.git", "GH_HOST=code.test", "GitHub https://code.test/api/v3/ a/b"},
		{"git@code.test:a/b.git", "GITHUB_SERVER_URL=https://code.test", "GitHub https://code.test/api/v3/ a/b"},
		{"git@code.test:a/b.git", "CI_SERVER_URL=https://code.test:8443", "GitLab https://code.test:8443/api/v4/ a/b"},
		{"https://code.test/git/a/b.git", "GITLAB_HOST=https://code.test/git/", "GitLab https://code.test/git/api/v4/ a/b"},
		{"ssh://git@[::1]:22/a/b.git", "GITLAB_HOST=http://[::1]:8080", "GitLab http://[::1]:8080/api/v4/ a/b"},
		{"git@ssh.test:a/b.git", "glab=hosts: {code.test: {ssh_host: ssh.test, api_host: 'api.test:3443', subfolder: git}}", "GitLab https://api.test:3443/git/api/v4/ a/b"},
		{"https://code.test:8443/a/b.git", "GH_HOST=code.test", ""},
		{"https://code.test/a/b.git", "", ""},
		{"https://github.com/acme", "", ""},
		{"https://github.com/acme/lake/tree", "", ""},
		{"/srv/github.com/acme/lake.git", "", ""},
		{"file:///srv/gitlab/a/b.git", "", ""},
		{`C:/github/lake`, "", ""},
	} {
		t.Run(test.address, func(t *testing.T) {
			got := ""
			if p := settle(t, slices.DeleteFunc([]string{test.setting}, func(s string) bool { return s == "" })...).Locate(t.Context(), []string{test.address}); p != nil {
				got = fmt.Sprint(p.Kind, " ", p.API(), " ", p.Path)
			}
			assert.Equal(t, test.want, got)
		})
	}
}

func TestATokenIsForOneHost(t *testing.T) {
	every := []string{"GH_TOKEN=hosted", "GITHUB_TOKEN=second", "GH_ENTERPRISE_TOKEN=enterprise", "GITLAB_TOKEN=lab"}
	const ghLogin, glabLogin = "gh=code.test: {oauth_token: stored}", "glab=hosts: {code.test: {token: stored}}"
	for _, test := range []struct {
		host     string
		settings []string
		want     string
	}{
		{"https://github.com", nil, "hosted"},
		{"https://github.com", []string{"GH_TOKEN="}, "second"},
		{"https://github.com", []string{"GH_TOKEN=", "GITHUB_TOKEN="}, ""},
		{"https://github.com", []string{"GH_HOST=code.test"}, "hosted"},
		{"https://acme.ghe.com", nil, "hosted"},
		{"https://github.com.code.test", nil, ""},
		{"https://github.code.test", []string{"GH_HOST=code.test"}, ""},
		{"https://code.test", []string{"GH_HOST=code.test"}, "enterprise"},
		{"https://code.test", []string{ghLogin}, "enterprise"},
		{"https://code.test", []string{ghLogin, "GH_HOST=other.test"}, "stored"},
		{"https://gitlab.com", nil, "lab"},
		{"https://gitlab.com", []string{"GITLAB_HOST=code.test"}, ""},
		{"https://gitlab.com", []string{"CI_SERVER_URL=https://code.test"}, ""},
		{"https://gitlab.com", []string{"glab=host: code.test"}, ""},
		{"https://gitlab.code.test", nil, ""},
		{"https://code.test", []string{"GITLAB_HOST=code.test", glabLogin}, "lab"},
		{"https://code.test", []string{glabLogin}, "stored"},
		{"http://code.test", []string{"GITLAB_HOST=http://code.test"}, ""},
		{"http://code.test", []string{"glab=hosts: {code.test: {token: stored, api_protocol: http}}"}, ""},
		{"http://localhost:8080", []string{"GITLAB_HOST=http://localhost:8080"}, "lab"},
	} {
		t.Run(fmt.Sprint(test.host, test.settings), func(t *testing.T) {
			p := settle(t, slices.Concat(every, test.settings)...).Locate(t.Context(), []string{test.host + "/a/b.git"})
			require.NotNil(t, p)
			token, err := p.Token(t.Context())
			assert.Equal(t, test.want, token.secret)
			assert.Equal(t, test.want == "", err != nil)
		})
	}
}

func TestATokenDoesNotPrint(t *testing.T) {
	token := Token{"GH_TOKEN", "hush"}
	assert.NotContains(t, fmt.Sprintf("%v %+v %#v %s %q", token, token, &token, token, token), "hush")
}

func TestTheLinkFromAFork(t *testing.T) {
	servers := settle(t)
	at := func(address string) *Project { return servers.Locate(t.Context(), []string{address}) }
	route := Route{From: at("git@github.com:ada/mine"), Into: at("git@github.com:acme/lake"), Branch: "fix#1", Base: "trunk"}
	assert.Equal(t, "https://github.com/acme/lake/compare/trunk...ada:mine:fix%231?quick_pull=1&title=A+%26+B", route.Link("A & B"))
}

// recorder stands where the network would.
type recorder struct{ sent []string }

func (r *recorder) RoundTrip(request *http.Request) (*http.Response, error) {
	r.sent = append(r.sent, request.URL.String()+" "+request.Header.Get("Authorization"))
	return &http.Response{Body: http.NoBody}, nil
}

func TestTheGuardServesOneOrigin(t *testing.T) {
	next := &recorder{}
	for origin, addresses := range map[string][]string{
		"https://code.test": {"https://code.test/a", "http://code.test/a", "https://code.test:8443/a", "https://sub.code.test/a"},
		"http://code.test":  {"http://code.test/a"},
	} {
		for _, address := range addresses {
			request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
			require.NoError(t, err)
			_, _ = guard{parseAddress(origin), Token{secret: "hush"}, next}.RoundTrip(request)
		}
	}
	assert.Equal(t, []string{"https://code.test/a Bearer hush"}, next.sent)
}
