package interview

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
	"example.com/hudigen/questionnaire/internal/form"
	"example.com/hudigen/questionnaire/interview/internal/prompt"
)

const (
	auto       = "auto"
	byTime     = "time"
	byCategory = "category"
	byArrival  = "(arrival)"
)

// askScheme builds the partitioning a level at a time.
func (s *session) askScheme(asked *q.Question, p prompt.Question) (string, error) {
	kinds := []prompt.Option{named(byTime, "By day, month, year or hour"), named(byCategory, "By a column with few values, such as a country")}
	options, refused := s.possible(asked)
	p.Options, p.Help = slices.Concat(options, kinds), p.Help+refused
	if trial := s.answers.Clone(); p.Options[0].Value == auto && trial.Set(asked.Key, auto) == nil {
		p.Detail = "With auto: " + form.Sentence(partitions(s.advisor.Advise(trial)))
	}
	if now, ok := s.current(asked); ok {
		p.Default = []string{now.Text(asked.Key)}
		if len(now.Partition.By.Levels) > 0 {
			p.Options = append([]prompt.Option{{Value: p.Default[0], Label: "as it is", Means: describe(now, asked)}}, p.Options...)
		}
	}
	if p = offered(p); p.Default == nil { // the default is ruled out because the table needs partitions
		p.Default = []string{byTime}
	}
	kind, err := s.one(p, nil)
	if kind != byTime && kind != byCategory {
		return kind, err
	}
	var levels []q.Level
	for kind != emptyList {
		at := followUp(p, strconv.Itoa(len(levels)+1), "")
		at.Help = asked.Help
		ask := s.askCategory
		if kind == byTime {
			ask = s.askTime
		}
		l, err := ask(at, levels)
		if err != nil {
			return "", err
		}
		levels = append(levels, l)
		more := followUp(at, "more", "Divide each of those partitions further?")
		more.Options = append([]prompt.Option{{Value: emptyList, Label: "no", Means: "One level is right for most tables"}}, kinds...)
		if more.Default = []string{emptyList}; slices.ContainsFunc(levels, func(l q.Level) bool { return l.Grain != "" }) {
			more.Options = slices.Delete(more.Options, 1, 2)
		}
		if kind, err = s.one(more, nil); err != nil {
			return "", err
		}
	}
	return schemeText(levels), nil
}

func partitions(advice q.Advice) string {
	for _, f := range advice.Figures {
		if f.Label == q.FigurePartitions {
			return f.Value
		}
	}
	return ""
}

// levelColumn asks for a column that no level has yet, and starts on the commonest filter.
func (s *session) levelColumn(p prompt.Question, options []prompt.Option, levels []q.Level) (string, error) {
	if filters := s.answers.Reads.Filters; len(filters) > 0 && len(levels) == 0 {
		p.Default = filters[:1]
	}
	var taken []string
	for _, l := range levels {
		taken = append(taken, l.Column)
	}
	return s.pickColumn(p, options, taken...)
}

func (s *session) askTime(p prompt.Question, levels []q.Level) (q.Level, error) {
	options := slices.Concat(
		columnOptions(s.declared(), column.Date, column.Timestamp, column.TimestampNTZ),
		[]prompt.Option{named(byArrival, "The moment that a row is written")},
		columnOptions(s.declared(), column.String))
	name, err := s.levelColumn(followUp(p, "column", "Which column holds the date or time?"), options, levels)
	if err != nil {
		return q.Level{}, err
	}
	span := followUp(p, "grain", "How much time does one partition cover?")
	span.Default = []string{string(q.Daily)}
	c, _ := column.Find(s.declared(), name)
	for _, g := range q.Grains() {
		if q.Grain(g.Value) != q.Hourly || c.Type.Kind != column.Date {
			span.Options = append(span.Options, named(g.Value, ""))
		}
	}
	grain, err := s.one(span, nil)
	if name == byArrival {
		return q.Level{Column: "arrived_on", Grain: q.Grain(grain), From: q.Arrival}, err
	}
	return q.Level{Column: name, Grain: q.Grain(grain)}, err
}

func (s *session) askCategory(p prompt.Question, levels []q.Level) (q.Level, error) {
	options := columnOptions(s.declared(), column.String, column.Boolean, column.TinyInt, column.SmallInt, column.Int, column.BigInt)
	name, err := s.levelColumn(followUp(p, "column", "Which column divides the table?"), options, levels)
	if err != nil {
		return q.Level{}, err
	}
	return s.askValues(p, name)
}

func (s *session) askValues(p prompt.Question, name string) (q.Level, error) {
	howMany := followUp(p, "values", fmt.Sprintf("How many different values will %s have in three years?", name))
	howMany.Options, howMany.Other = []prompt.Option{named("10", ""), named("50", ""), named("200", ""), named("1,000", "")}, "25 or 5,000"
	text, err := s.one(howMany, wellFormed(q.KeySizeRecordsProjected))
	if err != nil {
		return q.Level{}, err
	}
	var typed q.Answers
	err = typed.Set(q.KeySizeRecordsProjected, text)
	return q.Level{Column: name, Values: typed.Size.RecordsProjected}, err
}

// askWriters names the writers that people forget, and lets the user add others.
func (s *session) askWriters(_ *q.Question, p prompt.Question) (string, error) {
	const other = "(other)"
	writes := q.Inserts
	if s.answers.Records.Mutable {
		writes = q.Upserts
	}
	var known []q.OtherWriter
	p.Options = []prompt.Option{{Value: emptyList, Label: "none", Means: "Only this job, and one run at a time"}}
	offer := func(w q.OtherWriter, means string) {
		if !slices.ContainsFunc(known, func(k q.OtherWriter) bool { return k.Name == w.Name }) {
			known, p.Options = append(known, w), append(p.Options, named(w.Name, means))
		}
	}
	for _, w := range s.answers.Operations.OtherWriters {
		offer(w, string(w.Does)+"s rows")
		p.Default = append(p.Default, w.Name)
	}
	offer(q.OtherWriter{Name: "backfill", Does: writes}, "Backfills or repairs, however rare")
	offer(q.OtherWriter{Name: "privacy-erasure", Does: q.Erases}, "Deletes for privacy or retention")
	offer(q.OtherWriter{Name: "parallel-runs", Does: writes}, "Threads or overlapping runs of this job")
	p.Options = append(p.Options, prompt.Option{Value: other, Label: "another job", Means: "You name it next"})
	ticked, err := s.tick(p, true)
	writers := slices.DeleteFunc(known, func(w q.OtherWriter) bool { return !slices.Contains(ticked, w.Name) })
	for more := slices.Contains(ticked, other); more && err == nil; {
		var w q.OtherWriter
		w, err = s.askWriter(followUp(p, strconv.Itoa(len(writers)+1), ""), writers)
		if more = w.Name != ""; more {
			writers = append(writers, w)
		}
	}
	return q.Answers{Operations: q.Operations{OtherWriters: writers}}.Spell(q.KeyOperationsOtherWriters), err
}

// askWriter gives a writer without a name when the user has no more.
func (s *session) askWriter(p prompt.Question, have []q.OtherWriter) (q.OtherWriter, error) {
	called := followUp(p, "name", "What is the other job called?")
	called.Kind, called.Detail = prompt.Line, "Leave it empty when you have named them all."
	name, err := s.one(called, func(name string) error {
		if slices.ContainsFunc(have, func(w q.OtherWriter) bool { return w.Name == name }) {
			return errors.New("that job is listed already")
		}
		if name != "" && !q.IsEntryName(name) {
			return errors.New("give a name of one line")
		}
		return nil
	})
	if err != nil || name == "" {
		return q.OtherWriter{}, err
	}
	what := followUp(p, "does", fmt.Sprintf("What does %s do?", name))
	for _, a := range q.Actions() {
		what.Options = append(what.Options, named(a.Value, a.Means))
	}
	does, err := s.one(what, nil)
	return q.OtherWriter{Name: name, Does: q.Action(does)}, err
}

func schemeText(levels []q.Level) string {
	var a q.Answers
	a.Partition.By.Levels = levels
	return a.Spell(q.KeyPartitionBy)
}
