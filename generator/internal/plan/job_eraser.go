package plan

import (
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/env"
)

// Erase takes people out of the table. It is a task of the loader's program, with a request of its own.
const Erase Role = "erase"

var eraserJob = jobKind{needed: (*design.Design).Erases, build: func(p *Pipeline) *Job { return eraser(p.Job(Load), p.Design.FullName(), p.Design) }}

// What bin/lib/removal.sh hands to the job.
var (
	erasePath   = env.Variable{Name: "ERASE_PATH", About: "The file that names the people to erase."}
	dryRun      = env.Variable{Name: "DRY_RUN", Optional: true}
	changedRows = env.Variable{Name: "CHANGED_ROWS", Optional: true}
	everyMatch  = env.Variable{Name: "EVERY_MATCH", Optional: true}
	downstream  = env.Variable{Name: "DOWNSTREAM", Optional: true}
)

// eraser gives the job that the loader's script starts for --erase.
func eraser(loader *Job, name string, designs ...*design.Design) *Job {
	s := loader.Script
	s.Name, s.Purpose = name+" erasure", "Erases the people that a file names from "+name+"."
	s.Variables = slices.DeleteFunc(slices.Clone(s.Variables), func(v env.Variable) bool { return v == env.LoadPath })
	s.Bound = slices.DeleteFunc(slices.Clone(s.Bound), func(a Argument) bool { return a.Flag == passed(env.LoadPath).Flag })
	s.Bound = append(s.Bound, flag("--TASK", string(Erase)))
	own := env.Set{erasePath, dryRun, changedRows, everyMatch, downstream}
	for _, d := range designs {
		if d.SetsAside() {
			own.Add(d.SetAsidePathVariable())
		}
	}
	for _, v := range own {
		s.Variables.Add(v)
		s.Bound = append(s.Bound, passed(v))
	}
	listing := Listing{Command: SubmitPath + " --erase FILE", Does: "remove the people that FILE names, down to the bytes"}
	return &Job{Role: Erase, Script: s, OnDemand: true, Listing: listing, Files: loader.Files}
}

// removalView is what the writer's script knows of the flags that remove rows.
type removalView struct {
	// Erasable has each table that takes --erase, as NAME=DATABASE.TABLE. The NAME is empty outside a database.
	Erasable           []string
	Expires, SetsAside bool
}

// removalOf gives nil if no table has such a flag.
func removalOf(many bool, designs ...*design.Design) *removalView {
	if !slices.ContainsFunc(designs, (*design.Design).Purges) {
		return nil
	}
	view := &removalView{}
	for _, d := range designs {
		view.Expires, view.SetsAside = view.Expires || d.Expires(), view.SetsAside || d.Purges() && d.SetsAside()
		if d.Erases() {
			name := "=" + d.FullName()
			if many {
				name = d.Workload.Table.Name + name
			}
			view.Erasable = append(view.Erasable, name)
		}
	}
	return view
}

// removalVariables gives what the script passes for those flags.
func removalVariables(d *design.Design) (set env.Set) {
	if d.Purges() {
		set.Add(dryRun)
	}
	if d.Expires() {
		set.Add(env.Variable{Name: env.RunDate.Name, Optional: true})
	}
	if d.Erases() {
		set.Add(env.Variable{Name: erasePath.Name, Optional: true}, changedRows, everyMatch, downstream)
	}
	if d.Purges() && d.SetsAside() {
		set.Add(env.Variable{Name: d.SetAsidePathVariable().Name, Optional: true})
	}
	return set
}

// withRemoval adds the library of those flags, and has --stage leave out the request to erase unless it is given a file.
func withRemoval(files []File, view *removalView) []File {
	const next = `      elif [ "$name" = RUN_DATE ]`
	const unnamed = `      elif [ "$name" = ERASE_PATH ] && [ -z "${ERASE_PATH:-}" ]; then
        note "deploy/${file##*/} is left out; add --erase URI to stage it"
        continue 2
`
	if view == nil {
		return files
	}
	for i, file := range files {
		if file.Path == "bin/lib/fill.sh" && view.Erasable != nil {
			files[i].Text = strings.Replace(file.Text, next, unnamed+next, 1)
		}
	}
	return append(files, library("removal.sh"))
}
