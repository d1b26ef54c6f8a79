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

// target is where the current branch goes, and what it is compared with.
type target struct {
	repo         *git.Repo
	push         git.Remote
	branch, base git.Branch
	// since is the commit at which branch left base.
	since string
	// route is nil on an unknown forge.
	route *forge.Route
}

func (o *options) findTarget(ctx context.Context, repo *git.Repo) (to *target, err error) {
	to = &target{repo: repo}
	if to.branch, err = repo.Current(ctx); err != nil {
		return nil, err
	}
	var upstream git.Remote
	if to.push, upstream, err = repo.Remotes(ctx, to.branch.Name); err != nil {
		return nil, err
	}
	servers, err := forge.Known()
	if err != nil {
		o.log.Message(ui.Wary, "warning", "a token may be missed: "+err.Error())
	}
	from := servers.Locate(ctx, to.push.URLs)
	into := from
	if upstream.Name != to.push.Name {
		upstream = upstream.ForReading()
		into = servers.Locate(ctx, upstream.URLs)
	}
	// No pull request crosses from one server to another, so such an upstream is not a fork's parent.
	if upstream.Name == to.push.Name || (from == nil) != (into == nil) || from != nil && !from.Beside(into) {
		upstream, into = to.push, from
	}

	if to.base, err = o.defaultBranch(ctx, to, to.push); err != nil {
		return nil, err
	}
	if upstream.Name != to.push.Name {
		if to.base, err = o.defaultBranch(ctx, to, upstream); err != nil {
			return nil, err
		}
	}
	if from != nil {
		to.route = &forge.Route{From: from, Into: into, Branch: to.branch.Name, Base: to.base.Name}
	}
	to.since, err = repo.MergeBase(ctx, upstream, to.base, to.branch)
	return to, err
}

// defaultBranch gives the remote's default branch, and refuses to go on from it.
func (o *options) defaultBranch(ctx context.Context, to *target, remote git.Remote) (git.Branch, error) {
	base, err := to.repo.DefaultBranch(ctx, remote)
	// A guess will do for reading the text, and never for a push.
	if _, refused := errors.AsType[*git.UsageError](err); err != nil && !refused && o.dryRun {
		if known, ok := to.repo.LastKnownDefault(ctx, remote); ok {
			o.log.Message(ui.Wary, "warning", fmt.Sprintf("going by %s as it was last seen here, since %v", known.Name, err))
			base, err = known, nil
		}
	}
	if err == nil && base.Name == to.branch.Name {
		err = command.Misuse(fmt.Sprintf("you are on %s, the default branch of %s, which hudigen never pushes", base.Name, remote.Name),
			"put the change on a branch with `git switch -c NAME`, and commit it there")
	}
	return base, err
}

// token finds the forge's token. The error says why the pull request is left to the user.
func (to *target) token(ctx context.Context) (forge.Token, error) {
	if to.route == nil {
		return forge.Token{}, fmt.Errorf("%s is on no GitHub or GitLab that hudigen knows. Fix: if it is on one, name the host in GH_HOST or GITLAB_HOST, or sign in with gh or glab", to.push.Name)
	}
	return to.route.Into.Token(ctx)
}

func (to *target) noun() string {
	if to.route == nil {
		return forge.GitHub.Noun()
	}
	return to.route.Into.Kind.Noun()
}

// target names the branch that the route leads to.
func (to *target) into() string { return to.base.Name + " of " + to.route.Into.String() }
