// Package forge opens and updates pull requests on GitHub and GitLab. It tells
// the forge from a remote's address, and takes tokens from where gh and glab keep them.
package forge

import (
	"cmp"
	"context"
	"net"
	"net/url"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

// Kind is a forge's make.
type Kind string

// The kinds.
const (
	GitHub Kind = "GitHub"
	GitLab Kind = "GitLab"
)

// Noun is the forge's own word for a pull request.
func (k Kind) Noun() string {
	if k == GitLab {
		return "merge request"
	}
	return "pull request"
}

// Project is a repository on a forge.
type Project struct {
	*Server
	// Path is owner/name, or group/subgroup/name.
	Path string
}

// Locate returns the project at the first of a remote's addresses that is on a known forge, or nil.
func (s Servers) Locate(ctx context.Context, addresses []string) *Project {
	for _, text := range slices.Compact(slices.Clone(addresses)) {
		a := parseAddress(text)
		if a == nil {
			continue
		}
		server := s.serving(a)
		if server == nil && a.Scheme == "ssh" {
			meant := &url.URL{Scheme: a.Scheme, Host: behindAlias(ctx, a.Hostname())}
			server = cmp.Or(s.serving(meant), guess(meant))
		}
		if server == nil {
			server = guess(a)
		}
		if server == nil {
			continue
		}
		path := a.Path
		if a.Scheme != "ssh" {
			path = strings.TrimPrefix(path, server.web.Path+"/")
		}
		path = strings.TrimSuffix(strings.Trim(path, "/"), ".git")
		if depth := strings.Count(path, "/"); depth == 1 || depth > 1 && server.Kind == GitLab {
			return &Project{server, path}
		}
	}
	return nil
}

// scpLike is git's short form for SSH, [user@]host:path. A single letter before the colon is a drive.
var scpLike = regexp.MustCompile(`^(?:[^@/]+@)?(\[[^\]/]+\]|[^:/]{2,}):(.+)$`)

// parseAddress gives an address with the scheme ssh, http or https and no user, or nil for one such as a local path.
func parseAddress(text string) *url.URL {
	if parts := scpLike.FindStringSubmatch(text); parts != nil && !strings.Contains(text, "://") {
		return &url.URL{Scheme: "ssh", Host: strings.ToLower(parts[1]), Path: parts[2]}
	}
	a, err := url.Parse(text)
	if err != nil || a.Host == "" {
		return nil
	}
	switch a.Scheme {
	case "ssh", "git+ssh", "ssh+git":
		return &url.URL{Scheme: "ssh", Host: strings.ToLower(a.Host), Path: a.Path}
	case "http", "https":
		usual := map[string]string{"http": ":80", "https": ":443"}[a.Scheme]
		return &url.URL{Scheme: a.Scheme, Host: strings.TrimSuffix(strings.ToLower(a.Host), usual), Path: strings.TrimRight(a.Path, "/")}
	}
	return nil
}

// behindAlias returns the host that the user's SSH configuration means by the name. ssh -G connects to nothing.
func behindAlias(ctx context.Context, name string) string {
	out, _ := exec.CommandContext(ctx, "ssh", "-G", "--", name).Output()
	for line := range strings.Lines(string(out)) {
		if host, found := strings.CutPrefix(line, "hostname "); found {
			name = strings.ToLower(strings.TrimSpace(host))
		}
	}
	return net.JoinHostPort(name, "22")
}

// String names the project for people.
func (p *Project) String() string { return p.web.Host + p.web.Path + "/" + p.Path }

// Beside reports whether both projects are on one server, as a fork and its parent are.
func (p *Project) Beside(other *Project) bool { return *p.web == *other.web }

func (p *Project) page(path string, query url.Values) string {
	page := *p.web
	page.Path += "/" + p.Path + "/" + path
	page.RawQuery = query.Encode()
	return page.String()
}

// FileLink gives the page of a file on a branch.
func (p *Project) FileLink(branch, file string) string {
	if p.Kind == GitLab {
		return p.page("-/blob/"+branch+"/"+file, nil)
	}
	return p.page("blob/"+branch+"/"+file, nil)
}

// Route is the way from a branch to the one that it would be merged into. The projects differ for a fork.
type Route struct {
	From, Into   *Project
	Branch, Base string
}

func (r Route) forked() bool { return !strings.EqualFold(r.From.Path, r.Into.Path) }

// Link gives the page on which a person opens the pull request.
func (r Route) Link(title string) string {
	if r.Into.Kind == GitLab {
		// The page belongs to the source project, and aims at a fork's parent by itself.
		return r.From.page("-/merge_requests/new", url.Values{
			"merge_request[source_branch]": {r.Branch}, "merge_request[target_branch]": {r.Base}, "merge_request[title]": {title},
		})
	}
	head := r.Branch
	if r.forked() {
		head = strings.Replace(r.From.Path, "/", ":", 1) + ":" + head
	}
	return r.Into.page("compare/"+r.Base+"..."+head, url.Values{"quick_pull": {"1"}, "title": {title}})
}
