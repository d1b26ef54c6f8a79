package forge

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"strings"

	gitlab "gitlab.com/gitlab-org/api/client-go/v3"
)

type gitlabAPI struct {
	Route
	requests gitlab.MergeRequestsServiceInterface
	// The projects' numbers, which outlast a move to another group.
	source, target int64
}

func connectGitLab(ctx context.Context, over *http.Client, r Route) (api, error) {
	client, err := gitlab.NewAuthSourceClient(gitlab.Unauthenticated{}, gitlab.WithHTTPClient(over), gitlab.WithBaseURL(r.Into.API()),
		gitlab.WithUserAgent(userAgent), gitlab.WithoutRetries(), gitlab.WithDetailedNotFoundErrors(),
		gitlab.WithURLWarningLogger(slog.New(slog.DiscardHandler)))
	if err != nil {
		return nil, err
	}
	source, _, err := client.Projects.GetProject(r.From.Path, nil, gitlab.WithContext(ctx))
	target := source
	if err == nil && r.forked() {
		target, _, err = client.Projects.GetProject(r.Into.Path, nil, gitlab.WithContext(ctx))
	}
	if err != nil {
		return nil, gitlabError(err)
	}
	return &gitlabAPI{r, client.MergeRequests, source.ID, target.ID}, nil
}

func (g *gitlabAPI) open(ctx context.Context) ([]pull, error) {
	var found []pull
	options := &gitlab.ListProjectMergeRequestsOptions{State: new("opened"), SourceBranch: &g.Branch, ListOptions: gitlab.ListOptions{PerPage: pageSize}}
	for {
		page, response, err := g.requests.ListProjectMergeRequests(g.target, options, gitlab.WithContext(ctx))
		if err != nil {
			return nil, gitlabError(err)
		}
		for _, m := range page {
			if m.SourceBranch == g.Branch && m.SourceProjectID == g.source {
				found = append(found, pull{Text{m.Title, m.Description}, m.IID, m.TargetBranch, m.WebURL})
			}
		}
		if response.NextPage <= options.Page {
			return found, nil
		}
		options.Page = response.NextPage
	}
}

func (g *gitlabAPI) create(ctx context.Context, text Text) (string, error) {
	m, _, err := g.requests.CreateMergeRequest(g.source, &gitlab.CreateMergeRequestOptions{
		Title: &text.Title, Description: &text.Body, SourceBranch: &g.Branch, TargetBranch: &g.Base, TargetProjectID: &g.target,
	}, gitlab.WithContext(ctx))
	if err != nil {
		return "", gitlabError(err)
	}
	return m.WebURL, nil
}

func (g *gitlabAPI) update(ctx context.Context, number int64, text Text) error {
	_, _, err := g.requests.UpdateMergeRequest(g.target, number,
		&gitlab.UpdateMergeRequestOptions{Title: &text.Title, Description: &text.Body}, gitlab.WithContext(ctx))
	return gitlabError(err)
}

func gitlabError(err error) error {
	e, ok := errors.AsType[*gitlab.ErrorResponse](err)
	if !ok || e.Response == nil {
		return err
	}
	r := &refusal{status: e.StatusCode, header: e.Response.Header}
	if json.Valid(e.Body) { // else it is a proxy's page
		r.message = strings.NewReplacer("{message: ", "", "{", "", "}", "").Replace(e.Message)
	}
	return r
}
