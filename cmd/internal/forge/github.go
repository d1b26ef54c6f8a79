package forge

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/google/go-github/v93/github"
)

type githubAPI struct {
	Route
	pulls       *github.PullRequestsService
	owner, name string
	// source is as GitHub knows it now: a remote's address goes on working after a rename.
	source *github.Repository
}

func connectGitHub(ctx context.Context, over *http.Client, r Route) (api, error) {
	client, err := github.NewClient(github.WithHTTPClient(over), github.WithURLs(new(r.Into.API()), nil),
		github.WithUserAgent(userAgent), github.WithDisableRateLimitCheck())
	if err != nil {
		return nil, err
	}
	g := &githubAPI{Route: r, pulls: client.PullRequests}
	g.owner, g.name, _ = strings.Cut(r.Into.Path, "/")
	owner, name, _ := strings.Cut(r.From.Path, "/")
	g.source, _, err = client.Repositories.Get(ctx, owner, name)
	return g, githubError(err)
}

func (g *githubAPI) head() string { return g.source.GetOwner().GetLogin() + ":" + g.Branch }

func (g *githubAPI) open(ctx context.Context) ([]pull, error) {
	var found []pull
	options := &github.PullRequestListOptions{State: "open", Head: g.head(), ListOptions: github.ListOptions{PerPage: pageSize}}
	for p, err := range g.pulls.ListIter(ctx, g.owner, g.name, options) {
		if err != nil {
			return nil, githubError(err)
		}
		if p.GetHead().GetRef() == g.Branch && p.GetHead().GetRepo().GetID() == g.source.GetID() {
			found = append(found, pull{Text{p.GetTitle(), p.GetBody()}, int64(p.GetNumber()), p.GetBase().GetRef(), p.GetHTMLURL()})
		}
	}
	return found, nil
}

func (g *githubAPI) create(ctx context.Context, text Text) (string, error) {
	request := github.CreatePullRequest{Title: &text.Title, Body: &text.Body, Head: g.head(), Base: g.Base}
	if g.forked() { // the owner alone does not tell a fork from a parent in the same organisation
		request.HeadRepo = g.source.FullName
	}
	p, _, err := g.pulls.Create(ctx, g.owner, g.name, request)
	return p.GetHTMLURL(), githubError(err)
}

func (g *githubAPI) update(ctx context.Context, number int64, text Text) error {
	_, _, err := g.pulls.Edit(ctx, g.owner, g.name, int(number), &github.PullRequest{Title: &text.Title, Body: &text.Body})
	return githubError(err)
}

func githubError(err error) error {
	if e, ok := errors.AsType[*github.RateLimitError](err); ok {
		return &refusal{e.Response.StatusCode, e.Response.Header, e.Message}
	}
	if e, ok := errors.AsType[*github.AbuseRateLimitError](err); ok {
		return &refusal{e.Response.StatusCode, e.Response.Header, e.Message}
	}
	e, ok := errors.AsType[*github.ErrorResponse](err)
	if !ok {
		return err
	}
	message := e.Message
	for _, detail := range e.Errors {
		if detail.Message == "" {
			detail.Message = detail.Field + " is " + detail.Code
		}
		message += ": " + detail.Message
	}
	return &refusal{e.Response.StatusCode, e.Response.Header, message}
}
