package pr

import (
	"context"
	"errors"
	"fmt"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/forge"
	"example.com/hudigen/cmd/internal/git"
	"example.com/hudigen/cmd/internal/ui"
)

// prWay is where the current branch goes, and what it is compared with.
type prWay struct {
	repo         *git.Repo
	push         git.Remote
	branch, base git.Branch
	// since is the commit at which branch left base.
	since string
	// route is nil on an unknown forge.
	route *forge.Route
}

func (o *options) findWay(ctx context.Context, repo *git.Repo) (w *prWay, err error) {
	w = &prWay{repo: repo}
	if w.branch, err = repo.Current(ctx); err != nil {
		return nil, err
	}
	var upstream git.Remote
	if w.push, upstream, err = repo.Remotes(ctx, w.branch.Name); err != nil {
		return nil, err
	}
	servers, err := forge.Known()
	if err != nil {
		o.log.Message(ui.Wary, "warning", "a token may be missed: "+err.Error())
	}
	from := servers.Locate(ctx, w.push.URLs)
	into := from
	if upstream.Name != w.push.Name {
		upstream = upstream.ForReading()
		into = servers.Locate(ctx, upstream.URLs)
	}
	// No pull request crosses from one server to another, so such an upstream is not a fork's parent.
	if upstream.Name == w.push.Name || (from == nil) != (into == nil) || from != nil && !from.Beside(into) {
		upstream, into = w.push, from
	}

	if w.base, err = o.defaultBranch(ctx, w, w.push); err != nil {
		return nil, err
	}
	if upstream.Name != w.push.Name {
		if w.base, err = o.defaultBranch(ctx, w, upstream); err != nil {
			return nil, err
		}
	}
	if from != nil {
		w.route = &forge.Route{From: from, Into: into, Branch: w.branch.Name, Base: w.base.Name}
	}
	w.since, err = repo.MergeBase(ctx, upstream, w.base, w.branch)
	return w, err
}

// defaultBranch gives the remote's default branch, and refuses to go on from it.
func (o *options) defaultBranch(ctx context.Context, w *prWay, remote git.Remote) (git.Branch, error) {
	base, err := w.repo.DefaultBranch(ctx, remote)
	// A guess will do for reading the text, and never for a push.
	if _, refused := errors.AsType[*git.UsageError](err); err != nil && !refused && o.dryRun {
		if known, ok := w.repo.LastKnownDefault(ctx, remote); ok {
			o.log.Message(ui.Wary, "warning", fmt.Sprintf("going by %s as it was last seen here, since %v", known.Name, err))
			base, err = known, nil
		}
	}
	if err == nil && base.Name == w.branch.Name {
		err = command.Misuse(fmt.Sprintf("you are on %s, the default branch of %s, which hudigen never pushes", base.Name, remote.Name),
			"put the change on a branch with `git switch -c NAME`, and commit it there")
	}
	return base, err
}

// token finds the forge's token. The error says why the pull request is left to the user.
func (w *prWay) token(ctx context.Context) (forge.Token, error) {
	if w.route == nil {
		return forge.Token{}, fmt.Errorf("%s is on no GitHub or GitLab that hudigen knows. Fix: if it is on one, name the host in GH_HOST or GITLAB_HOST, or sign in with gh or glab", w.push.Name)
	}
	return w.route.Into.Token(ctx)
}

func (w *prWay) noun() string {
	if w.route == nil {
		return forge.GitHub.Noun()
	}
	return w.route.Into.Kind.Noun()
}

// target names the branch that the route leads to.
func (w *prWay) target() string { return w.base.Name + " of " + w.route.Into.String() }
