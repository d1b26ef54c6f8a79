package check

import (
	"cmp"
	"slices"
	"strings"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/finding"
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/rules"
	q "example.com/hudigen/questionnaire"
)

// facts are the answers about a job's table.
type facts struct {
	answers *q.Answers
	// derived is the design of the answers, bent to what the job does.
	derived  *design.Design
	findings []q.Finding
}

var noAnswers q.Answers

// said gives the answers about the job's table, which are empty if there are none.
func (j *job) said() *q.Answers {
	if j.facts == nil {
		return &noAnswers
	}
	return j.facts.answers
}

// level gives what the answers say of a partition column.
func (j *job) level(column string) (q.Level, bool) {
	levels := j.said().Partition.By.Levels
	if j.said().Partition.By.Auto {
		levels = j.facts.design(j).Partitioning.Levels
	}
	if i := slices.IndexFunc(levels, func(l q.Level) bool { return l.Column == column }); i >= 0 {
		return levels[i], true
	}
	return q.Level{}, false
}

// giveFacts hands the answers to the jobs of the one table that they describe.
func (a *audit) giveFacts(jobs []*job, answers *q.Answers) {
	if answers == nil {
		return
	}
	names := map[string]bool{}
	for _, j := range jobs {
		if name := j.tableName(); name != "" && !j.Is(config.Reader) {
			names[name] = true
		}
	}
	meant := strings.ToLower(cmp.Or(answers.Table.Name, strings.ReplaceAll(answers.Name, "-", "_")))
	if len(names) > 1 && !names[meant] {
		a.cannotKnow("", value{key: string(q.KeyTableName)}, "The files write several tables, and the answers do not say which of them they describe: give table.name.")
		return
	}
	// An answer that the others leave with no effect is no fact. Until it is said whether rows change, it may yet be one.
	if answers.Has(q.KeyRecordsMutable) || answers.Has(q.KeySourceDelivers) && answers.Source.Delivers != q.Changes {
		standings, live := design.DeriveForeignJob(*answers).Standings, answers.Clone()
		for _, key := range []q.Key{q.KeyRecordsMutable, q.KeyRecordsOrdering, q.KeyRecordsDeletes} {
			if standings[key].Idle != "" {
				live.Clear(key)
			}
		}
		answers = &live
	}
	for _, j := range jobs {
		if len(names) <= 1 || j.tableName() == meant {
			j.facts = &facts{answers: answers}
		}
	}
}

// design derives the design that the answers would give if they chose as the job does.
func (f *facts) design(j *job) *design.Design {
	if f.derived != nil {
		return f.derived
	}
	f.derived = design.DeriveForeignJob(*f.answers) // for the questions below that ask about partition levels
	a := f.answers.Clone()
	// An answer that cannot be set stays as it was, and the rules that rest on it compare the design with the job.
	set := func(key q.Key, of func(*job) value, before, after string) {
		if v, sure := certain(j, of); sure && (v.text != "" || key == q.KeyPartitionBy) {
			_ = a.Set(key, before+v.text+after)
		}
	}
	if op, sure := certain(j, (*job).operation); sure && !a.Has(q.KeyRecordsMutable) && op.is(upsert) {
		_ = a.Set(q.KeyRecordsMutable, "true")
	}
	set(q.KeyRecordsKey, (*job).recordKey, "[", "]")
	if a.Source.Envelope == "" || a.Source.Envelope == q.NoEnvelope {
		set(q.KeyRecordsOrdering, (*job).ordering, "[", "]")
	}
	if by, sure := certain(j, (*job).partitions); sure && by.text == "" && !j.Fragment() {
		set(q.KeyPartitionBy, (*job).partitions, "[", "]")
	}
	override := func(name q.DecisionName, of func(*job) value) {
		set(q.KeyOverrides.Entry(string(name)), of, "{reason: The job does so., value: ", "}")
	}
	override(q.DecideTableType, (*job).tableType)
	override(q.DecideIndex, (*job).index)
	override(q.DecideOperation, (*job).operation)
	if on, sure := certain(j, (*job).clustering); sure && !on.set {
		override(q.DecideClustering, func(*job) value { return value{text: string(design.NoService)} })
	}
	override(q.DecideBuckets, stated(hudi.Buckets))
	f.derived = design.DeriveForeignJob(a)
	f.findings = rules.Check(f.derived)
	return f.derived
}

// borrowed is a finding of the design that holds for a job that people wrote, once the answers that it needs are given.
type borrowed struct {
	kind  finding.Kind
	needs []q.Key
	// at gives the setting that the finding rests on. Without one it is about the answers alone.
	at func(*job) value
	// agrees reports whether the design is like the job in what the finding rests on.
	agrees func(*job, *design.Design) bool
	// fix replaces advice that speaks of the design's overrides.
	fix string
}

func fromDesign(b borrowed) check {
	return func(j *job) *hit {
		if j.facts == nil || slices.ContainsFunc(b.needs, func(key q.Key) bool { return !j.said().Has(key) }) {
			return nil
		}
		d := j.facts.design(j)
		i := slices.IndexFunc(j.facts.findings, func(f q.Finding) bool { return f.ID == b.kind.ID })
		if i < 0 || b.agrees != nil && !b.agrees(j, d) {
			return nil
		}
		f, at := j.facts.findings[i], value{}
		if b.at != nil {
			at = b.at(j)
		}
		for _, key := range f.RestsOn {
			if origin, ok := j.said().Origin(key); ok && !at.set && origin.File != "" {
				at = value{key: string(key), at: config.Place{File: origin.File, Line: origin.Line}, set: true}
			}
		}
		return at.says("%s", f.Message).mend("%s", cmp.Or(b.fix, f.Fix)).mildIf(f.Severity == b.kind.Milder)
	}
}

// ordersVersions is false for an ordering that is part of the key, in which all versions of a row agree.
func ordersVersions(_ *job, d *design.Design) bool {
	return slices.ContainsFunc(d.Merge.Ordering, func(name string) bool { return !slices.Contains(d.Merge.Key, name) })
}

func samePartitions(j *job, d *design.Design) bool {
	return slices.Equal(j.partitions().list(), d.Partitioning.Columns())
}
func sameType(j *job, d *design.Design) bool  { return j.tableType().is(string(d.TableType)) }
func sameIndex(j *job, d *design.Design) bool { return j.index().is(string(d.Index)) }

func workloadRules() []Rule {
	const coarser = "Use a coarser grain, fewer levels or none; that takes a new table."
	by, size, every := q.KeyPartitionBy, q.KeySizeProjected, q.KeyIngestEvery
	partitions, tableType, index := (*job).partitions, (*job).tableType, (*job).index
	var all []Rule
	for _, b := range []borrowed{
		{finding.KeyNullable, nil, (*job).recordKey, nil, "Use a key that is never null, or have the job refuse such rows."},
		{finding.PartitionFilterMismatch, []q.Key{by}, partitions, samePartitions, "Have queries filter on the partition column too, or partition a new table by one that they use."},
		{finding.PartitionsTooSmall, []q.Key{by, size}, partitions, samePartitions, coarser},
		{finding.PartitionCountHigh, []q.Key{by}, partitions, samePartitions, coarser},
		{finding.PartitionCountExcessive, []q.Key{by}, partitions, samePartitions, coarser},
		{finding.PartitionTooDeep, []q.Key{by}, partitions, samePartitions, coarser},
		{finding.PartitionHourly, []q.Key{by, size}, partitions, samePartitions, coarser},
		{finding.PartitionSchemeChange, nil, nil, nil, "Move to the final scheme while the table is small."},
		{finding.UnpartitionedLarge, []q.Key{size}, partitions, samePartitions, "Partition a new table by a date that queries filter on and that never changes."},
		{finding.WriteAmplification, []q.Key{size}, tableType, sameType, "Use merge-on-read, or write less often."},
		{finding.ReadsStale, nil, tableType, sameType, "Accept the lag, compact more often, or use copy-on-write."},
		{finding.XTableNeedsCOW, nil, tableType, sameType, "Use copy-on-write."},
		{finding.BucketKeysGrow, []q.Key{q.KeyRecordsKeySet}, index, sameIndex, "Use a record index, or enough buckets for the largest partition in three years."},
		{finding.KeyUniqueAcrossPartitions, nil, index, sameIndex, "If the key is unique only within a partition, add the partition column to it."},
		{finding.ConcurrentInsertDuplicates, nil, index, sameIndex, "Keep the writers to separate keys or separate times, or use a bucket index."},
		{finding.SmallFilesPileUp, []q.Key{every}, (*job).operation, func(j *job, _ *design.Design) bool { return !j.clustering().set }, "Switch clustering on."},
		{finding.DeletedRowsCanReturn, nil, nil, nil, "Repeat the deletes that must hold, or delete softly, which keeps the ordering value."},
		{finding.AggregateOnIncrements, []q.Key{q.KeySourceDelivers}, nil, nil, ""},
		{finding.CatalogStorageMismatch, []q.Key{q.KeyStorage}, nil, nil, ""},
		{finding.CadenceTooFast, []q.Key{every}, nil, nil, ""},
		{finding.LookbackTooLong, []q.Key{every, q.KeyReadsLookback}, nil, nil, ""},
		{finding.LateUpdatesOutliveLookback, []q.Key{q.KeyReadsLookback}, nil, nil, ""},
	} {
		kind := b.kind
		kind.Explanation += " It needs --answers."
		all = append(all, Rule{Kind: kind, cases: []check{fromDesign(b)}})
	}
	return all
}
