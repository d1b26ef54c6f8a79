package record

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/markdown"
	"example.com/hudigen/generator/internal/passage"
	"example.com/hudigen/generator/internal/plan"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
)

// wholeDatabase names the folder of blueprints whose passages take the place of one table's.
const wholeDatabase design.Archetype = "database"

// anyTable stands for a table's name in what is said of several.
const anyTable = "TABLE"

// databaseFacts is about a pipeline of many tables. The Facts that hold it speak of the whole where they can, and else of the usual table.
type databaseFacts struct {
	Count        q.Count
	Types        string // how many tables have each, in words
	Now, Later   q.Bytes
	SomeUnsized  bool    // Now leaves some tables out
	Indexes      q.Bytes // the record indexes, in three years
	Tables       []tableRow
	Logs, Gone   string // those tables, in words
	Jobs         []ownJob
	Measured     []tableRow
	MeasuredOn   text
	Differing    []tableAnswers
	Retired      names
	Example      name // a table to show in commands
	PrefixOfEach name // of the topics; empty if the environment gives it

	// The lines of the tables' own documents, each once.
	Consequences, Preparations, Writers []string
}

type tableRow struct {
	Name, Source    name
	Key, Partitions names
	Type            string
	Index           design.Index // empty for a log
	Size            q.Bytes
	Job             name
	Gone            bool

	// As measured. Each is empty if the database did not tell.
	Rows, Bytes, Inserts, Updates, Deletes string
}

type ownJob struct {
	Name   name
	Tables string
}

// tableAnswers is what some tables say otherwise than the rest.
type tableAnswers struct {
	Tables  string
	Answers []string
}

// ForDatabase gives the facts of a database's pipeline. findings are those of all its tables.
func ForDatabase(p *plan.Database, findings []q.Finding) *Facts {
	db, tables, whole := p.Design, p.Tables, p.Whole
	all, usual := kindsOf(db, tables), db.Usual()
	f := *all[slices.IndexFunc(all, func(k kind) bool { return slices.Contains(k.tables, usual) })].facts
	f.Database, f.Personal = databaseOf(db, all), personalOf(db.Tables...)
	f.Table.Name, f.Table.ShortName, f.Table.Description = f.Table.Database, name(pipelineName(db)), text(db.Given.Table.Description)
	f.Table.Owner = text(db.Given.Table.Owner)
	f.Table.Tags = each(slices.Sorted(maps.Keys(db.Given.Table.Tags)), func(tag string) string { return markdown.Inert(tag + "=" + db.Given.Table.Tags[tag]) })
	f.Jobs, f.Resources, f.Platform, f.DAG = jobsOf(whole), resourcesOf(whole), platformOf(whole), dagOf(whole.DAG)
	f.Jobs.DescribesTable = slices.ContainsFunc(tables, func(p *plan.Pipeline) bool { return !p.Catalog.Stated.Empty() })
	f.Findings, f.Answers = mergedFindings(db, findings), sharedAnswers(db, all)
	f.Conditions, f.OneWays, f.Unchecked = mergedConditions(db, all), mergedOneWays(db, all), mergedPoints(db, all, "unchecked")
	f.Questions = append(f.points("open warnings"), mergedPoints(db, all, "open questions")...)
	f.Remedies, f.Rewrites, f.Decisions, f.Overrides, f.Implied = mergedRemedies(db, all), mergedRewrites(db), nil, nil, nil
	f.Risks, f.Jobs.OwnSettings = append(f.risks("leading risks"), mergedRisks(db, all)...), settingsBlock(db.Given.Properties)
	f.addSharedDecisions(db)
	f.Readers.sync(true, db.Tables...)
	for _, k := range all {
		f.Readers.absorb(k.facts.Readers)
		f.Sharing.DynamoDBLock = f.Sharing.DynamoDBLock || k.facts.Sharing.DynamoDBLock
		f.Sharing.HiveLock = f.Sharing.HiveLock || k.facts.Sharing.HiveLock
		f.Sharing.ZooKeeperLock = f.Sharing.ZooKeeperLock || k.facts.Sharing.ZooKeeperLock
	}
	return &f
}

func pipelineName(db *design.Database) string { return cmp.Or(db.Given.Name, "database") }

// absorb adds the engines and catalogs of other tables.
func (r *readerFacts) absorb(other readerFacts) {
	for _, e := range other.Engines {
		if !slices.ContainsFunc(r.Engines, func(have engine) bool { return have.ID == e.ID }) {
			r.Engines = append(slices.Clip(r.Engines), e)
		}
	}
	r.Names, r.Catalogs = words.And(each(r.Engines, func(e engine) string { return e.Name })), words.Distinct(r.Catalogs, other.Catalogs)
	r.Hive, r.Glue, r.BigQuery, r.DataHub = r.Hive || other.Hive, r.Glue || other.Glue, r.BigQuery || other.BigQuery, r.DataHub || other.DataHub
	r.Metastore = r.Hive || r.Glue
}

func databaseOf(db *design.Database, all []kind) *databaseFacts {
	facts := &databaseFacts{
		Count: q.Count(len(db.Tables)), Types: tally(db.Tables, func(d *design.Design) string { return typeNames[d.TableType] }),
		Example: name(db.Usual().Workload.Table.Name), PrefixOfEach: name(db.Given.Source.Name), Retired: slices.Sorted(maps.Keys(db.Retired)),
		Consequences: mergedLines(db, all, "08-consequences.md"),
		Preparations: mergedLines(db, all, "steps for locks and catalogs"), Writers: mergedLines(db, all, "steps for other writers"),
	}
	var dates []string
	for _, d := range db.Tables {
		w, row := d.Workload, rowOf(d)
		facts.Now, facts.Later, facts.Tables = facts.Now+w.Size.Now, facts.Later+w.Size.Projected, append(facts.Tables, row)
		facts.Indexes += sizeOf(d).Index
		facts.SomeUnsized = facts.SomeUnsized || w.Size.Now == 0 && !w.Has(q.KeySizeNow) && !w.IsMeasured()
		if row.Rows+row.Bytes+row.Inserts+row.Updates+row.Deletes != "" {
			facts.Measured, dates = append(facts.Measured, row), append(dates, w.Measured.Date)
		}
	}
	slices.Sort(dates)
	facts.MeasuredOn = text(words.List(slices.DeleteFunc(slices.Compact(dates), func(date string) bool { return date == "" }), "or"))
	for _, g := range groupBy(db.Tables, (*design.Design).Log) {
		facts.Logs = listed(g.tables)
	}
	for _, g := range groupBy(db.Tables, func(d *design.Design) bool { return d.Workload.Source.Gone }) {
		facts.Gone = listed(g.tables)
	}
	for _, g := range groupBy(db.Tables, func(d *design.Design) string { return d.Workload.Ingest.Job }) {
		facts.Jobs = append(facts.Jobs, ownJob{name(g.value), listed(g.tables)})
	}
	own := map[string]q.Answers{}
	for _, t := range db.Given.Tables {
		own[t.Name] = t.Own
	}
	for _, g := range groupBy(db.Tables, func(d *design.Design) string { return differences(own[d.Workload.Table.Name]) }) {
		facts.Differing = append(facts.Differing, tableAnswers{listed(g.tables), passage.Lines(g.value)})
	}
	return facts
}

func rowOf(d *design.Design) tableRow {
	w := d.Workload
	row := tableRow{
		Name: name(w.Table.Name), Source: name(w.Source.Table), Key: d.Merge.Key, Partitions: d.Partitioning.Columns(), Type: typeNames[d.TableType],
		Size: w.Size.Projected, Job: name(w.Ingest.Job), Gone: w.Source.Gone,
		Rows: w.Text(q.KeyMeasuredRows), Inserts: w.Text(q.KeyMeasuredInserts), Updates: w.Text(q.KeyMeasuredUpdates), Deletes: w.Text(q.KeyMeasuredDeletes),
	}
	if w.Has(q.KeyMeasuredSize) {
		row.Bytes = w.Measured.Size.String()
	}
	if d.Mutable() {
		row.Index = d.Index
	}
	return row
}

// differences gives a line for each of a table's own answers that its row does not show, and that has no other place in the record.
func differences(own q.Answers) string {
	var lines []string
	for _, key := range q.Keys() {
		switch {
		case !own.Has(key):
		case key == q.KeySourceTransform:
			lines = append(lines, markdown.Code(key)+" is given")
		case key == q.KeyTableOwner, key == q.KeyTableTags, key == q.KeyProperties, q.ScopeOf(key) == q.Either && !q.About(key).ShownElsewhere:
			lines = append(lines, markdown.Code(key)+" is "+markdown.Code(own.Text(key)))
		}
	}
	return strings.Join(lines, "\n")
}

// sharedAnswers gives what the team has said of all tables, and what is assumed of any.
func sharedAnswers(db *design.Database, all []kind) (a answerFacts) {
	for _, key := range q.Keys() {
		question := q.About(key)
		origin, given := db.Given.Origin(key)
		if !given || question.ShownElsewhere || !origin.Agreed && summarised(db.Given, key) {
			continue
		}
		answer := Answer{cmp.Or(question.RecordLabel, question.Label), markdown.Code(db.Given.Text(key)), markdown.Code(key)}
		if key == q.KeySourceName {
			answer.About = "The topics' prefix"
		}
		if origin.Agreed {
			a.Agreed = append(a.Agreed, answer)
		} else {
			a.Stated = append(a.Stated, answer)
		}
	}
	assumed := merge(all, func(f *Facts) []Answer { return f.Answers.Assumed })
	for _, m := range assumed {
		// An assumption that has one value wherever it applies needs no list of tables.
		if slices.ContainsFunc(assumed, func(other merged[Answer]) bool { return other.value.Key == m.value.Key && other.value != m.value }) {
			m.value.Value += ", for " + which(db, m.tables)
		}
		a.Assumed = append(a.Assumed, m.value)
	}
	return a
}

func mergedFindings(db *design.Database, findings []q.Finding) findingFacts {
	reasons := map[string][]string{}
	for _, d := range db.Tables {
		for id, reason := range d.Workload.Accept {
			if !slices.Contains(reasons[id], reason) {
				reasons[id] = append(reasons[id], reason)
			}
		}
	}
	var standIn design.Design
	standIn.Workload.Accept = map[string]string{}
	for id, all := range reasons {
		standIn.Workload.Accept[id] = strings.Join(all, " ")
	}
	return findingsOf(&standIn, findings)
}

// mergedRewrites says once a change that several tables have made in the same way.
func mergedRewrites(db *design.Database) (all []rewrite) {
	for _, d := range db.Tables {
		for _, r := range d.Rewrites {
			shown := asRewrite(r)
			shown.Decision = text(fmt.Sprintf("%s of %s", r.Decision, d.Workload.Table.Name))
			all = append(all, shown)
		}
	}
	return all
}

// addSharedDecisions gives each decision as most tables have it, and then as the others do.
func (f *Facts) addSharedDecisions(db *design.Database) {
	topics := map[*design.Design]map[q.DecisionName]topic{}
	for _, x := range decisionsOf(db) {
		var shared choice
		for i, g := range x.groups {
			first := g.tables[0]
			example := designFacts(first)
			if example.Conditions = f.Conditions; topics[first] == nil {
				topics[first] = example.topics()
			}
			c := example.choiceOf(topics[first][x.name], x.of[first])
			if x.name == q.DecideWriter { // which has no rival here
				c.Cost, c.Rejected = "", nil
			}
			if !x.sameReason(g) {
				c.Why = text(fmt.Sprintf("For %s, and likewise the rest: ", first.Workload.Table.Name)) + c.Why
			}
			if c.OverrideReason != "" {
				overridden := c
				overridden.Title += forTables(db, g.tables, ", for %s")
				f.Overrides = append(f.Overrides, overridden)
			}
			if i == 0 {
				shared = c
				shared.Tables = forTables(db, g.tables, "%s")
			} else {
				c.Tables = which(db, g.tables)
				shared.Others = append(shared.Others, c)
			}
		}
		f.Decisions = append(f.Decisions, shared)
	}
}

// DatabaseExamples gives the sample queries and the readers' settings of a database, each for a table that stands for the rest.
func DatabaseExamples(whole *plan.Database) (queries plan.File, readers []plan.File) {
	db, tables := whole.Design, whole.Tables
	// A merge-on-read table has the most that a reader must know.
	chosen := map[q.Reader]*plan.Pipeline{}
	var engines []q.Reader
	for _, p := range tables {
		for _, id := range p.Design.Workload.Reads.Engines {
			if chosen[id] == nil {
				engines = append(engines, id)
			}
			if chosen[id] == nil || chosen[id].Design.TableType != design.MergeOnRead && p.Design.TableType == design.MergeOnRead {
				chosen[id] = p
			}
		}
	}
	for _, id := range engines {
		facts := For(chosen[id])
		facts.Readers.Engines = []engine{engineOf(chosen[id].Design, id)}
		facts.Readers.sync(true, db.Tables...)
		readers = append(readers, facts.ReaderFiles()...)
	}
	return For(tables[slices.Index(db.Tables, db.Usual())]).queries(), readers
}
