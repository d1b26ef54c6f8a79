package review_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// gitlabAPI follows the REST reference for projects and merge requests. A project is given by its id, or its URL-encoded path.
func (f *forge) gitlabAPI() http.Handler {
	mux := http.NewServeMux()
	handle := func(method, rest string, serve func(http.ResponseWriter, *http.Request, string)) {
		mux.HandleFunc(method+" /api/v4/projects/{id}"+rest, func(w http.ResponseWriter, r *http.Request) {
			project := r.PathValue("id")
			if id, _ := strconv.Atoi(project); id > 0 && id <= len(f.projects) {
				project = f.projects[id-1]
			}
			if slices.Contains(f.projects, project) {
				serve(w, r, project)
			} else {
				reply(w, http.StatusNotFound, object{"message": "404 Project Not Found"})
			}
		})
	}
	handle("GET", "", func(w http.ResponseWriter, _ *http.Request, project string) {
		reply(w, http.StatusOK, object{"id": slices.Index(f.projects, project) + 1, "path_with_namespace": project})
	})
	handle("GET", "/merge_requests", f.gitlabList)
	handle("POST", "/merge_requests", f.gitlabCreate)
	handle("PUT", "/merge_requests/{iid}", func(w http.ResponseWriter, r *http.Request, project string) {
		number, _ := strconv.Atoi(r.PathValue("iid"))
		var edit struct{ Title, Description string }
		if json.NewDecoder(r.Body).Decode(&edit) != nil || number < 1 || number > len(f.pulls) || f.pulls[number-1].into != project {
			reply(w, http.StatusNotFound, object{"message": "404 Not found"})
			return
		}
		p := f.pulls[number-1]
		p.title, p.body = edit.Title, strings.TrimSpace(edit.Description)
		reply(w, http.StatusOK, f.gitlabRequest(p))
	})
	return mux
}

func (f *forge) gitlabList(w http.ResponseWriter, r *http.Request, project string) {
	var items []object
	branch, state := r.URL.Query().Get("source_branch"), r.URL.Query().Get("state")
	for _, p := range slices.Backward(f.pulls) {
		if p.into == project && (state != "opened" || !p.closed) && (branch == "" || branch == p.branch) {
			items = append(items, f.gitlabRequest(p))
		}
	}
	f.replyPage(w, r, items)
}

// gitlabCreate is called on the source project.
func (f *forge) gitlabCreate(w http.ResponseWriter, r *http.Request, project string) {
	var in struct {
		Title, Description string
		Source             string `json:"source_branch"`
		Target             string `json:"target_branch"`
		TargetProject      int    `json:"target_project_id"`
	}
	if json.NewDecoder(r.Body).Decode(&in) != nil || in.Title == "" {
		reply(w, http.StatusBadRequest, object{"error": "title is missing"})
		return
	}
	p := pull{from: project, branch: in.Source, into: project, base: in.Target, title: in.Title, body: strings.TrimSpace(in.Description)}
	if in.TargetProject > 0 {
		p.into = f.projects[in.TargetProject-1]
	}
	switch {
	case !f.hasBranch(p.from, p.branch):
		reply(w, http.StatusBadRequest, object{"message": object{"source_branch": []string{"does not exist"}}})
	case !f.hasBranch(p.into, p.base):
		reply(w, http.StatusBadRequest, object{"message": object{"target_branch": []string{"does not exist"}}})
	case f.isOpen(p):
		reply(w, http.StatusConflict, object{"message": []string{"Another open merge request already exists for this source branch"}})
	default:
		reply(w, http.StatusCreated, f.gitlabRequest(f.open(p)))
	}
}

func (f *forge) gitlabRequest(p *pull) object {
	return object{
		"id": 1000 + p.number, "iid": p.number, "title": p.title, "description": p.body, "source_branch": p.branch, "target_branch": p.base,
		"source_project_id": slices.Index(f.projects, p.from) + 1, "target_project_id": slices.Index(f.projects, p.into) + 1,
		"web_url": fmt.Sprintf("%s/%s/-/merge_requests/%d", f.URL, p.into, p.number),
	}
}
