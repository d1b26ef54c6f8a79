package forge

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
)

const (
	userAgent = "hudigen"
	// pageSize is the most that either forge gives.
	pageSize = 100
)

// Text is what a pull request says.
type Text struct{ Title, Body string }

// Outcome is what Publish did, as a word for the user.
type Outcome string

// The outcomes.
const (
	Opened    Outcome = "Opened"
	Updated   Outcome = "Updated"
	Unchanged Outcome = "Unchanged"
)

// pull is an open pull request.
type pull struct {
	Text
	number    int64
	base, url string
}

// api is a forge's calls for one route.
type api interface {
	// open lists the open pull requests from the route's branch, and not from a namesake in another fork.
	open(ctx context.Context) ([]pull, error)
	create(ctx context.Context, text Text) (link string, err error)
	update(ctx context.Context, number int64, text Text) error
}

// Publish opens the route's pull request, or updates the one that is open, and
// returns its link. write is given the present text, empty for a new one, and
// returns what it should be. authority is a file of certificates to trust, or empty.
func (r Route) Publish(ctx context.Context, token Token, authority string, write func(Text) Text) (Outcome, string, error) {
	if l := r.Into.login; l != nil {
		authority = cmp.Or(l.CACert, authority)
	}
	client, err := newHTTPClient(r.Into.API(), token, authority)
	if err != nil {
		return "", "", err
	}
	connect := connectGitHub
	if r.Into.Kind == GitLab {
		connect = connectGitLab
	}
	forge, err := connect(ctx, client, r)
	if err != nil {
		return "", "", explain(err, r.From, token)
	}
	outcome, link, err := r.publish(ctx, forge, write)
	// Another run may have opened it since we looked: GitLab then answers 409, and GitHub 422.
	if no, ok := errors.AsType[*refusal](err); ok && (no.status == http.StatusConflict || no.status == http.StatusUnprocessableEntity) {
		outcome, link, err = r.publish(ctx, forge, write)
	}
	if err != nil {
		return "", "", explain(err, r.Into, token)
	}
	return outcome, link, nil
}

func (r Route) publish(ctx context.Context, forge api, write func(Text) Text) (Outcome, string, error) {
	pulls, err := forge.open(ctx)
	if err != nil {
		return "", "", err
	}
	if len(pulls) == 0 {
		link, err := forge.create(ctx, write(Text{}))
		return Opened, link, err
	}
	// One that somebody has aimed at another branch is still ours, if there is no better.
	p := pulls[max(0, slices.IndexFunc(pulls, func(p pull) bool { return p.base == r.Base }))]
	text := write(p.Text)
	if text == p.Text {
		return Unchanged, p.url, nil
	}
	return Updated, p.url, forge.update(ctx, p.number, text)
}
