package review_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
)

// githubAPI follows the REST reference for repositories and pull requests, at GitHub Enterprise Server's path.
func (f *forge) githubAPI() http.Handler {
	mux := http.NewServeMux()
	handle := func(method, rest string, serve func(http.ResponseWriter, *http.Request, string)) {
		mux.HandleFunc(method+" /api/v3/repos/{owner}/{repo}"+rest, func(w http.ResponseWriter, r *http.Request) {
			if project := r.PathValue("owner") + "/" + r.PathValue("repo"); slices.Contains(f.projects, project) {
				serve(w, r, project)
			} else {
				reply(w, http.StatusNotFound, object{"message": "Not Found"})
			}
		})
	}
	handle("GET", "", func(w http.ResponseWriter, _ *http.Request, project string) {
		reply(w, http.StatusOK, f.githubRepository(project))
	})
	handle("GET", "/pulls", f.githubList)
	handle("POST", "/pulls", f.githubCreate)
	handle("PATCH", "/pulls/{number}", func(w http.ResponseWriter, r *http.Request, project string) {
		number, _ := strconv.Atoi(r.PathValue("number"))
		var edit struct{ Title, Body string }
		if json.NewDecoder(r.Body).Decode(&edit) != nil || number < 1 || number > len(f.pulls) || f.pulls[number-1].into != project {
			reply(w, http.StatusNotFound, object{"message": "Not Found"})
			return
		}
		p := f.pulls[number-1]
		p.title, p.body = edit.Title, edit.Body
		reply(w, http.StatusOK, f.githubPull(p))
	})
	return mux
}

func (f *forge) githubList(w http.ResponseWriter, r *http.Request, project string) {
	var items []object
	head, state := r.URL.Query().Get("head"), r.URL.Query().Get("state")
	for _, p := range slices.Backward(f.pulls) {
		if p.into == project && (state == "all" || p.closed == (state == "closed")) && (head == "" || head == path.Dir(p.from)+":"+p.branch) {
			items = append(items, f.githubPull(p))
		}
	}
	f.replyPage(w, r, items)
}

func (f *forge) githubCreate(w http.ResponseWriter, r *http.Request, project string) {
	var in struct {
		Title, Body, Head, Base string
		HeadRepo                string `json:"head_repo"`
	}
	invalid := func(detail object) {
		detail["resource"] = "PullRequest"
		reply(w, http.StatusUnprocessableEntity, object{"message": "Validation Failed", "errors": []object{detail}})
	}
	if json.NewDecoder(r.Body).Decode(&in) != nil || in.Title == "" {
		invalid(object{"field": "title", "code": "missing_field"})
		return
	}
	p := pull{from: project, branch: in.Head, into: project, base: in.Base, title: in.Title, body: in.Body}
	if owner, branch, found := strings.Cut(in.Head, ":"); found {
		p.from, p.branch = owner+"/"+path.Base(project), branch
	}
	if in.HeadRepo != "" {
		p.from = in.HeadRepo
	}
	switch {
	case !f.hasBranch(p.from, p.branch):
		invalid(object{"field": "head", "code": "invalid"})
	case !f.hasBranch(p.into, p.base):
		invalid(object{"field": "base", "code": "invalid"})
	case f.isOpen(p):
		invalid(object{"code": "custom", "message": "A pull request already exists for " + in.Head + "."})
	default:
		reply(w, http.StatusCreated, f.githubPull(f.open(p)))
	}
}

func (f *forge) githubRepository(project string) object {
	return object{"id": slices.Index(f.projects, project) + 1, "full_name": project, "name": path.Base(project), "owner": object{"login": path.Dir(project)}}
}

func (f *forge) githubPull(p *pull) object {
	return object{
		"number": p.number, "title": p.title, "body": p.body, "html_url": fmt.Sprintf("%s/%s/pull/%d", f.URL, p.into, p.number),
		"head": object{"ref": p.branch, "repo": f.githubRepository(p.from)},
		"base": object{"ref": p.base, "repo": f.githubRepository(p.into)},
	}
}
