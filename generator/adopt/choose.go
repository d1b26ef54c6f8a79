package adopt

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/plan"
	q "example.com/hudigen/questionnaire"
)

// choose gives the jobs of the one table in a scan, or of the one that is wanted by name.
// A generated pipeline's maintenance job is none of them: it only borrows the writer's settings.
func choose(scan config.Scan, wanted string) ([]*config.Job, error) {
	var jobs []*config.Job
	for i := range scan.Jobs {
		job := &scan.Jobs[i]
		if job.Role != config.Reader && !strings.HasSuffix(job.At.File, plan.LoaderPath) && (job.Role != config.Unknown || nameOf(job) != "" || !readsOnly(job)) {
			jobs = append(jobs, job)
		}
	}
	if len(jobs) == 0 {
		return nil, refusal("no job that writes a Hudi table was found, and no hoodie.properties", "name the job's files, or the table's directory")
	}
	tables := byTable(jobs)
	loose := tables[""]
	delete(tables, "")
	names := slices.Sorted(maps.Keys(tables))
	switch {
	case len(names) == 0 && paths(loose) > 1:
		return nil, refusal("the files write several tables, whose names do not show", "name the files of one job, and its table's directory")
	case len(names) == 0:
		return loose, nil
	case len(names) == 1:
		// A job that hides its table's name is taken for this table's, unless its path tells otherwise.
		jobs = tables[names[0]]
		jobs = append(jobs, slices.DeleteFunc(loose, func(j *config.Job) bool { return elsewhere(j, jobs) })...)
	case called(names, wanted) == "":
		fix := "name the files of one alone"
		if i := slices.IndexFunc(names, func(name string) bool { return keepable(name) && called(names, design.PlainName(name)) == name }); i >= 0 {
			fix = "choose one, as in --set table.name=" + design.PlainName(names[i]) + ", or name its files alone"
		}
		return nil, refusal(fmt.Sprintf("the files hold %d tables: %s", len(names), strings.Join(names, ", ")), fix)
	default:
		jobs = tables[called(names, wanted)]
	}
	if stored := slices.DeleteFunc(slices.Clone(jobs), func(j *config.Job) bool { return j.Role != config.Table }); len(stored) > 1 {
		return nil, refusal(fmt.Sprintf("%s and %s are two tables of one name", stored[0].At.File, stored[1].At.File), "name only the one to adopt")
	}
	return jobs, nil
}

// called gives the one stored name that a table.name stands for, or "".
func called(names []string, wanted string) string {
	if slices.Contains(names, wanted) {
		return wanted
	}
	if names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return design.PlainName(name) != wanted }); len(names) == 1 {
		return names[0]
	}
	return ""
}

func refusal(message, fix string) error {
	return q.Problems{{File: "--from", Message: message, Fix: fix}}
}

// byTable groups jobs by their table's name. A job that writes a stored table's path is that table's.
func byTable(jobs []*config.Job) map[string][]*config.Job {
	tables := map[string][]*config.Job{}
	for _, job := range jobs {
		name := nameOf(job)
		for _, other := range jobs {
			if pathOf(job) != "" && pathOf(job) == pathOf(other) && (other.Role == config.Table && job.Role != config.Table || name == "") {
				name = nameOf(other)
			}
		}
		tables[name] = append(tables[name], job)
	}
	return tables
}

func nameOf(job *config.Job) string {
	if s, ok := job.Get(hudi.TableName); ok && !s.Open && (job.Role == config.Flink || job.Name.Text == "") {
		return s.Text
	}
	return job.Name.Certain()
}

func pathOf(job *config.Job) string {
	return strings.TrimRight(strings.TrimPrefix(job.Path.Certain(), "file://"), "/")
}

func paths(jobs []*config.Job) int {
	seen := map[string]bool{"": true}
	for _, job := range jobs {
		seen[pathOf(job)] = true
	}
	return len(seen) - 1
}

// elsewhere reports whether a job writes another path than a table's known writers do.
func elsewhere(job *config.Job, table []*config.Job) bool {
	return pathOf(job) != "" && slices.ContainsFunc(table, func(j *config.Job) bool {
		return j.Role != config.Table && pathOf(j) != "" && pathOf(j) != pathOf(job)
	})
}

// readsOnly reports whether loose settings hold nothing for a Hudi writer.
func readsOnly(job *config.Job) bool {
	return !slices.ContainsFunc(job.Settings, func(s config.Setting) bool {
		key := config.Bare(s.Key)
		return strings.HasPrefix(key, "hoodie.") && key != hudi.QueryType && key != hudi.SkipByStats && !strings.Contains(key, ".read.")
	})
}
