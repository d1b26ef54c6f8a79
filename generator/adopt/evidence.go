package adopt

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/hudi"
)

// entry is one setting or flag, under its canonical name and with its value tidied.
type entry struct {
	config.Setting
	name, value string
	job         *config.Job
}

func (e entry) stored() bool { return e.job.Role == config.Table }

// evidence is all that was found of one table.
type evidence struct {
	stored  *config.Job // its hoodie.properties, or nil
	jobs    []*config.Job
	entries []entry
}

func newEvidence(jobs []*config.Job) *evidence {
	c := &evidence{}
	for _, job := range jobs {
		if job.Role == config.Table {
			c.stored = job
		} else {
			c.jobs = append(c.jobs, job)
		}
		add := func(s config.Setting, name string) {
			s.Open = s.Open || s.Sometimes
			c.entries = append(c.entries, entry{s, name, tidy(name, s.Text), job})
		}
		clause := func(words, name string, columns []string) {
			if len(columns) > 0 {
				add(config.Setting{Key: words, Value: config.Value{Text: strings.Join(columns, ","), At: job.At}}, name)
			}
		}
		clause("partitioned by", hudi.PartitionPath, job.PartitionedBy)
		for _, r := range job.Read(reading) {
			if r.Ignored {
				r.Means = ignoredMark + r.Name
			}
			add(r.Setting, r.Means)
		}
		clause("primary key", hudi.RecordKey, job.PrimaryKey)
	}
	return c
}

// fact is what the configuration says of one setting. It is zero if nothing sets it.
type fact struct {
	text string
	at   config.Place
	set  bool
	// doubt says why the value is not known; text is then empty.
	doubt string
}

func (f fact) known() bool { return f.set && f.doubt == "" }

func (f fact) on() bool { return strings.EqualFold(f.text, "true") }

// get gives the table's own value, else the writers', else that of files which nothing ties to a job.
func (c *evidence) get(name string) fact {
	if f := c.own(name); f.set {
		return f
	}
	return c.ofJobs(name)
}

// own gives what hoodie.properties says.
func (c *evidence) own(name string) fact { return c.among(name, entry.stored) }

// fixed is get for a setting that a table always stores unless it has the default.
func (c *evidence) fixed(name string) fact {
	if c.stored != nil {
		return c.own(name)
	}
	return c.ofJobs(name)
}

func (c *evidence) ofJobs(name string) fact {
	if f := c.among(name, func(e entry) bool { return !e.stored() && e.job.Role != config.Unknown }); f.set {
		return f
	}
	return c.among(name, func(e entry) bool { return e.job.Role == config.Unknown })
}

// among takes each job's last word on a setting. They must all agree.
func (c *evidence) among(name string, counts func(entry) bool) (f fact) {
	var last []entry
	for _, e := range c.entries {
		if e.name == name && counts(e) {
			last = append(slices.DeleteFunc(last, func(earlier entry) bool { return earlier.job == e.job }), e)
		}
	}
	for _, e := range last {
		switch {
		case e.Open:
			return fact{at: e.At, set: true, doubt: e.Key + " is known only at run time"}
		case f.set && !strings.EqualFold(f.text, e.value):
			return fact{at: e.At, set: true, doubt: fmt.Sprintf("%s differs from the one at %s", e.Key, f.at)}
		}
		f = fact{text: e.value, at: e.At, set: true}
	}
	return f
}

// writers are the jobs whose kind shows.
func (c *evidence) writers() []*config.Job {
	return slices.DeleteFunc(slices.Clone(c.jobs), func(j *config.Job) bool { return j.Role == config.Unknown })
}

// role is the kind that all writers are of, or Unknown.
func (c *evidence) role() config.Role {
	return agreed(c.writers(), config.Unknown, func(j *config.Job) config.Role { return j.Role })
}

// agreed gives the value that all jobs have, or else none.
func agreed[T comparable](jobs []*config.Job, none T, value func(*config.Job) T) T {
	if len(jobs) == 0 || slices.ContainsFunc(jobs, func(j *config.Job) bool { return value(j) != value(jobs[0]) }) {
		return none
	}
	return value(jobs[0])
}

// wholeJob reports whether some job was read to its end, so that what it does not set has Hudi's default.
func (c *evidence) wholeJob() bool {
	return slices.ContainsFunc(c.jobs, func(j *config.Job) bool {
		states := func(name string) bool { return c.among(name, func(e entry) bool { return e.job == j }).known() }
		switch {
		case j.Fragment():
			return len(j.Gaps) == 0 && states(hudi.TableName) && states(hudi.TableType)
		case len(j.Gaps) > 0: // what hudigen generates leaves room for a file of secrets, and states all this
			return nameOf(j) != "" && states(hudi.TableType) && states(hudi.IndexType) &&
				(states(hudi.HiveStylePaths) || states(hudi.KeyGenerator) || j.Role == config.SparkSQL)
		}
		return true
	})
}

// files lists where the configuration was read.
func (c *evidence) files() []string {
	var files []string
	for _, e := range c.entries {
		files = append(files, e.At.File)
	}
	slices.Sort(files)
	return slices.Compact(files)
}
