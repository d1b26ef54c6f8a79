package forge

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	githubCom = "github.com"
	gitlabCom = "gitlab.com"
	// gheSuffix ends the hosts of GitHub Enterprise Cloud with data residency.
	gheSuffix = ".ghe.com"
)

// Server is one installation of a forge.
type Server struct {
	Kind Kind
	// web is the root of its pages, and api that of its API, less the API's own path.
	web, api *url.URL
	// aliases are other hosts at which git reaches it.
	aliases []string
	// variables may hold its token, the first that is set winning.
	variables []string
	// login is what gh or glab has stored for it, if the user has signed in.
	login *login
}

// Servers are the installations that the user's environment and their gh and glab settings name, with the hosted ones.
type Servers []*Server

// login is a host's entry in gh's hosts.yml or glab's config.yml.
type login struct {
	name, file  string
	OAuthToken  string `yaml:"oauth_token"`
	Token       string `yaml:"token"`
	APIHost     string `yaml:"api_host"`
	APIProtocol string `yaml:"api_protocol"`
	SSHHost     string `yaml:"ssh_host"`
	Subfolder   string `yaml:"subfolder"`
	CACert      string `yaml:"ca_cert"`
}

// Known reads the user's settings. An error names a file that it had to do without; the servers are good all the same.
func Known() (Servers, error) {
	var gh map[string]login
	var glab struct {
		Host  string           `yaml:"host"`
		Hosts map[string]login `yaml:"hosts"`
	}
	ghFile, ghErr := readSettings(&gh, "GH_CONFIG_DIR", "gh", "hosts.yml")
	glabFile, glabErr := readSettings(&glab, "GLAB_CONFIG_DIR", "glab-cli", "config.yml")

	var s Servers
	s.add(GitHub, githubCom).aliases = []string{"ssh." + githubCom, "www." + githubCom}
	s.add(GitLab, gitlabCom).aliases = []string{"altssh." + gitlabCom, "www." + gitlabCom}
	enterprise := s.add(GitHub, os.Getenv("GH_HOST"))
	s.add(GitHub, os.Getenv("GITHUB_SERVER_URL"))
	s.addLogins(GitHub, gh, ghFile)
	for _, server := range s {
		switch {
		case server.hostedGitHub():
			server.variables = hostedGitHubVariables
		// gh would send these to any host at all. Here GH_HOST, once set, says whose they are.
		case server.Kind == GitHub && (enterprise == nil || enterprise == server):
			server.variables = enterpriseVariables
		}
	}

	// glab's variables are for its default host.
	chosen := cmp.Or(os.Getenv("GITLAB_HOST"), os.Getenv("GITLAB_URI"), os.Getenv("GL_HOST"), os.Getenv("CI_SERVER_URL"), glab.Host, gitlabCom)
	if server := s.add(GitLab, chosen); server != nil {
		server.variables = gitlabVariables
	}
	s.addLogins(GitLab, glab.Hosts, glabFile)
	return s, errors.Join(ghErr, glabErr)
}

// readSettings reads the first of the tool's files that exists.
func readSettings(into any, variable, tool, name string) (string, error) {
	home, _ := os.UserHomeDir()
	native, _ := os.UserConfigDir()
	dirs := []string{filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), tool), filepath.Join(native, tool)}
	// A relative directory here means that there is no home, and would be one of the repository's.
	dirs = slices.DeleteFunc(dirs, func(dir string) bool { return !filepath.IsAbs(dir) })
	if dir := os.Getenv(variable); dir != "" {
		dirs = []string{dir}
	}
	for _, dir := range dirs {
		file := filepath.Join(dir, name)
		data, err := os.ReadFile(file)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return file, err
		}
		// glab leaves this tag on a token that it has filled in. The parser's error is dropped, as it quotes the file.
		if yaml.Unmarshal(bytes.ReplaceAll(data, []byte(": !!null "), []byte(": ")), into) != nil {
			return file, fmt.Errorf("%s is not valid YAML of the form that its program writes", file)
		}
		return file, nil
	}
	return "", nil
}

// add returns the server at a host or URL, listing it if it is new. It returns nil for what is neither.
func (s *Servers) add(kind Kind, place string) *Server {
	if !strings.Contains(place, "://") {
		place = "https://" + place
	}
	web := parseAddress(place)
	if web == nil || web.Scheme == "ssh" {
		return nil
	}
	for _, server := range *s {
		if server.Kind == kind && server.web.Host == web.Host {
			return server
		}
	}
	*s = append(*s, &Server{Kind: kind, web: web, api: web})
	return (*s)[len(*s)-1]
}

func (s *Servers) addLogins(kind Kind, logins map[string]login, file string) {
	for _, name := range slices.Sorted(maps.Keys(logins)) {
		server, l := s.add(kind, name), logins[name]
		if server == nil {
			continue
		}
		l.name, l.file = name, file
		server.login = &l
		if l.SSHHost != "" {
			server.aliases = append(server.aliases, strings.ToLower(l.SSHHost))
		}
		if folder := strings.Trim(l.Subfolder, "/"); folder != "" {
			server.web.Path = "/" + folder
		}
		if l.APIProtocol == "http" {
			server.web.Scheme = "http"
		}
		if api := parseAddress(server.web.Scheme + "://" + l.APIHost); api != nil {
			api.Path = cmp.Or(api.Path, server.web.Path)
			server.api = api
			if api.Hostname() == server.web.Hostname() { // it only adds a port or a folder
				server.web = api
			}
		}
	}
}

// serving returns the server that git reaches at the address. An SSH port says nothing about the web's; an HTTP port must match.
func (s Servers) serving(a *url.URL) *Server {
	for _, server := range s {
		if a.Host == server.web.Host || a.Host == server.api.Host ||
			a.Scheme == "ssh" && a.Hostname() == server.web.Hostname() || slices.Contains(server.aliases, a.Hostname()) {
			return server
		}
	}
	return nil
}

// guess goes by the name of a host that the user's settings do not know. That is good for a link, and earns no token but on GitHub's own domain.
func guess(a *url.URL) *Server {
	web := &url.URL{Scheme: a.Scheme, Host: a.Host}
	if a.Scheme == "ssh" {
		web = &url.URL{Scheme: "https", Host: a.Hostname()}
	}
	server := &Server{Kind: GitHub, web: web, api: web}
	words := strings.FieldsFunc(a.Hostname(), func(r rune) bool { return r == '.' || r == '-' })
	switch {
	case server.hostedGitHub():
		server.variables = hostedGitHubVariables
	case slices.Contains(words, "gitlab"):
		server.Kind = GitLab
	case !slices.Contains(words, "github"):
		return nil
	}
	return server
}

func (s *Server) hostedGitHub() bool {
	return s.Kind == GitHub && (s.web.Host == githubCom || strings.HasSuffix(s.web.Host, gheSuffix))
}

// API gives the root of the server's REST API.
func (s *Server) API() string {
	switch {
	case s.Kind == GitLab:
		return s.api.String() + "/api/v4/"
	case s.hostedGitHub():
		return "https://api." + s.web.Host + "/"
	}
	return s.api.String() + "/api/v3/"
}

// private reports whether what is sent to the address is safe from being read on the way.
func private(a *url.URL) bool {
	return a.Scheme == "https" || a.Hostname() == "localhost" || net.ParseIP(a.Hostname()).IsLoopback()
}
