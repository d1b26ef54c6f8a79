package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"example.com/hudigen/generator/shell"
)

// Remote is another repository that this one knows by name.
type Remote struct {
	Name string
	// URLs holds its address for pushing, for fetching, and as written before
	// url.insteadOf applied. They may hold a password, and are not for printing.
	URLs []string
}

// address is how to read from the repository that a push reaches.
func (m Remote) address() string {
	if m.URLs[0] == m.URLs[1] {
		return m.Name
	}
	return m.URLs[0]
}

// Branch is a branch, and the commit at its tip.
type Branch struct{ Name, Commit string }

// Current returns the branch that is checked out.
func (r *Repo) Current(ctx context.Context) (Branch, error) {
	if err := r.checkIdle(); err != nil {
		return Branch{}, err
	}
	h, err := r.head(ctx)
	switch {
	case err != nil:
		return Branch{}, err
	case h.ref == "":
		return Branch{}, refuse("make one with `git switch -c NAME`", "HEAD is on no branch")
	case h.commit == "":
		return Branch{}, refuse("start with `hudigen new NAME`", "the repository has no commit")
	}
	return Branch{strings.TrimPrefix(h.ref, heads), h.commit}, nil
}

// Remotes returns where the branch is pushed, and where it would be merged. They differ for a fork.
func (r *Repo) Remotes(ctx context.Context, branch string) (push, upstream Remote, err error) {
	settings, err := r.config(ctx)
	if err != nil {
		return push, upstream, err
	}
	out, err := r.git(ctx, "remote")
	if err != nil {
		return push, upstream, err
	}
	names := strings.Fields(out)
	if len(names) == 0 {
		return push, upstream, refuse("add one with `git remote add origin URL`", "the repository has no remote to push to")
	}
	name := pushRemote(settings, names, branch)
	switch {
	case name == "":
		return push, upstream, refuse("choose one with `git config remote.pushDefault NAME`",
			"none of the remotes %s is called origin", strings.Join(names, ", "))
	case !slices.Contains(names, name):
		return push, upstream, refuse("set remote.pushDefault or the branch's pushRemote to one of "+strings.Join(names, ", "),
			"git is set to push to %s, which is not the name of a remote", withoutPasswords(name))
	}
	if push, err = r.remote(ctx, settings, name); err != nil {
		return push, upstream, err
	}
	upstream, err = r.remote(ctx, settings, cmp.Or(upstreamRemote(settings, names), name))
	return push, upstream, err
}

func pushRemote(settings config, names []string, branch string) string {
	of := "branch." + branch + "."
	name := cmp.Or(settings[of+"pushremote"], settings["remote.pushdefault"])
	switch {
	case name != "":
		return name
	// A branch that was cut from upstream/main tracks that, and yet belongs in the fork.
	case settings[of+"merge"] == heads+branch && slices.Contains(names, settings[of+"remote"]):
		return settings[of+"remote"]
	case slices.Contains(names, "origin"):
		return "origin"
	case len(names) == 1:
		return names[0]
	}
	return ""
}

// upstreamRemote follows the choice that gh or glab has stored, and else the custom of their clones.
func upstreamRemote(settings config, names []string) string {
	for _, name := range names {
		if settings["remote."+name+".gh-resolved"] == "base" || settings["remote."+name+".glab-resolved"] == "base" {
			return name
		}
	}
	if slices.Contains(names, "upstream") {
		return "upstream"
	}
	return ""
}

func (r *Repo) remote(ctx context.Context, settings config, name string) (Remote, error) {
	push, err := r.git(ctx, "remote", "get-url", "--push", "--", name)
	if err != nil {
		return Remote{}, err
	}
	fetch, err := r.git(ctx, "remote", "get-url", "--", name)
	return Remote{name, []string{push, fetch, settings["remote."+name+".url"]}}, err
}

// ForReading returns the remote without its address for pushing, which people spoil on purpose for an upstream.
func (m Remote) ForReading() Remote { return Remote{m.Name, []string{m.URLs[1], m.URLs[1], m.URLs[2]}} }

// usualDefaults stand in where a remote's HEAD names a branch that nobody has pushed, as after `git init --bare`.
var usualDefaults = []string{"main", "master"}

// DefaultBranch asks the remote for its default branch.
func (r *Repo) DefaultBranch(ctx context.Context, m Remote) (Branch, error) {
	args := []string{"ls-remote", "--symref", "--", m.address(), "HEAD"}
	for _, name := range usualDefaults {
		args = append(args, heads+name)
	}
	out, err := r.overNetwork(ctx, args...)
	if err != nil {
		return Branch{}, fmt.Errorf("the remote %s cannot be read: %w", m.Name, err)
	}
	named, tips := "", map[string]string{}
	for line := range strings.SplitSeq(out, "\n") {
		value, ref, _ := strings.Cut(line, "\t")
		if name, symbolic := strings.CutPrefix(value, "ref: "+heads); symbolic && ref == "HEAD" {
			named = name
		} else {
			tips[ref] = value
		}
	}
	if named != "" && tips["HEAD"] != "" {
		return Branch{named, tips["HEAD"]}, nil
	}
	for _, name := range usualDefaults {
		if tip := tips[heads+name]; tip != "" {
			return Branch{name, tip}, nil
		}
	}
	ours, _ := r.LastKnownDefault(ctx, m)
	started, _ := r.Base(ctx) // without either, the user names the branch
	return Branch{}, refuse("push it yourself first, as in `git push "+shell.Word(m.Name)+" "+shell.Word(cmp.Or(ours.Name, started, "BRANCH"))+"`",
		"the remote %s has no default branch to merge into", m.Name)
}

// LastKnownDefault returns the remote's default branch as this repository last saw it, without asking the remote.
func (r *Repo) LastKnownDefault(ctx context.Context, m Remote) (Branch, bool) {
	tracking := "refs/remotes/" + m.Name + "/"
	names := usualDefaults
	if ref, known, _ := r.ask(ctx, "symbolic-ref", "--quiet", tracking+"HEAD"); known {
		names = append([]string{strings.TrimPrefix(ref, tracking)}, names...)
	}
	for _, prefix := range []string{tracking, heads} {
		for _, name := range names {
			if commit, known, _ := r.ask(ctx, "rev-parse", "--quiet", "--verify", prefix+name); known {
				return Branch{name, commit}, true
			}
		}
	}
	return Branch{}, false
}

// MergeBase returns the commit at which ours left the remote's branch. It fetches the commits that it lacks, and moves no ref.
func (r *Repo) MergeBase(ctx context.Context, m Remote, theirs, ours Branch) (string, error) {
	if _, present, _ := r.ask(ctx, "rev-parse", "--quiet", "--verify", theirs.Commit+"^{commit}"); !present {
		_, err := r.overNetwork(ctx, "fetch", "--quiet", "--no-tags", "--no-prune", "--recurse-submodules=no", "--refmap=",
			"--", m.address(), heads+theirs.Name)
		if err != nil {
			return "", fmt.Errorf("fetching %s from %s: %w", theirs.Name, m.Name, err)
		}
	}
	base, related, err := r.ask(ctx, "merge-base", theirs.Commit, ours.Commit)
	if err == nil && !related {
		err = refuse("rebase it onto that branch or, in a shallow clone, run `git fetch --unshallow`",
			"%s has no commit in common with %s on %s", ours.Name, theirs.Name, m.Name)
	}
	return base, err
}

// Authority returns the file of certificates that git trusts for the address, if it was given one.
func (r *Repo) Authority(ctx context.Context, address string) (string, error) {
	if file := os.Getenv("GIT_SSL_CAINFO"); file != "" {
		return file, nil
	}
	file, _, err := r.ask(ctx, "config", "--type=path", "--get-urlmatch", "http.sslCAInfo", address)
	return file, err
}

// overNetwork runs a command whose error may quote a remote's address.
func (r *Repo) overNetwork(ctx context.Context, args ...string) (string, error) {
	out, err := r.git(ctx, args...)
	if err != nil && ctx.Err() == nil {
		err = errors.New(withoutPasswords(err.Error()))
	}
	return out, err
}

// userInfo takes in the user's name too, since a token often stands there.
var userInfo = regexp.MustCompile(`(https?://)[^/\s]*@`)

func withoutPasswords(text string) string { return userInfo.ReplaceAllString(text, "$1") }
