package questionnaire

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/questionnaire/column"
	"example.com/hudigen/questionnaire/internal/form"
	"example.com/hudigen/questionnaire/internal/prompt"
)

// The options that are no value. Neither can be a choice or a column's name.
const (
	skipped   = "(skip)"
	emptyList = "[]"
)

// askDue asks the question whose turn it is, unless only one answer is possible.
func (s *session) askDue(q *question, progress string) error {
	standing := s.advice.Standings[q.key]
	for _, value := range q.chosen(&s.answers) {
		if why := standing.Impossible[value]; why != "" && s.answers.Has(q.key) {
			s.say(prompt.Caution, fmt.Sprintf("%s cannot stay %s: %s", q.label, value, sentence(why)))
		}
	}
	if g, ok := s.suggestion(q); ok {
		return s.confirmSuggestion(q, g, progress)
	}
	if q.shape == shapeOne {
		if only, ok := s.onlyChoice(q); ok {
			return s.settle(q, only)
		}
	}
	s.asked++
	return s.put(q, prompt.Question{Progress: progress})
}

// settle takes the only possible choice, and stores it if it would not be assumed.
func (s *session) settle(q *question, only string) error {
	if standing := s.advice.Standings[q.key]; !standing.Required && standing.Default == only {
		return s.store(q, skipped)
	}
	s.say(prompt.Quiet, fmt.Sprintf("%s: %s, the only one possible here.", q.label, spoken(only)))
	return s.store(q, only)
}

// put asks a question and stores the answer. The frame may hold its progress, or another title.
func (s *session) put(q *question, frame prompt.Question) error {
	frame.ID, frame.Help = string(q.key), q.help
	if frame.Title == "" {
		frame.Title = q.prompt
	}
	ask := map[shape]func(*question, prompt.Question) (string, error){
		shapeText: s.askText, shapeLongText: s.askText, shapeColumns: s.askText,
		shapeOne: s.askOne, shapeBanded: s.askOne, shapeMany: s.askMany,
		shapeColumn: s.askCursor, shapeNames: s.askNames, shapeMarker: s.askMarker,
		shapeScheme: s.askScheme, shapeWriters: s.askWriters,
	}[q.shape]
	value, err := ask(q, frame)
	if err != nil {
		return err
	}
	return s.store(q, value)
}

// store takes a value in the form of Set, or skipped.
func (s *session) store(q *question, value string) error {
	if value == skipped {
		s.answers.Clear(q.key)
	} else if err := s.answers.Set(q.key, value); err != nil {
		return err
	}
	s.done[string(q.key)] = true
	delete(s.again, q.key)
	return nil
}

// wellFormed checks a typed value as one in a file would be checked.
func wellFormed(key Key) func(string) error {
	return func(value string) error {
		if value == skipped {
			return nil
		}
		return new(Answers).Set(key, value)
	}
}

// literal makes Set take a text as it was typed, quotes and all.
func literal(text string) string { return form.OneLine(form.Word(text)) }

// current gives the answer, or else its default, and whether there is either.
func (s *session) current(q *question) (Answers, bool) {
	if s.answers.Has(q.key) {
		return s.answers, true
	}
	var assumed Answers
	fallback := s.advice.Standings[q.key].Default
	ok := fallback != "" && assumed.Set(q.key, fallback) == nil
	return assumed, ok
}

func (s *session) askText(q *question, p prompt.Question) (string, error) {
	standing := s.advice.Standings[q.key]
	p.Kind, p.Detail = prompt.Lines, "For example: "+q.example
	switch {
	case q.shape == shapeColumns:
		p.Detail = "For example: id bigint not null, price decimal(18,2), sold_at timestamp"
		if s.readSchema != nil {
			p.Detail += schemaOffer
		}
		p.Default = []string{column.FormatList(map[Key][]column.Column{KeyColumns: s.answers.Columns, KeyTableColumns: s.answers.Table.Columns}[q.key])}
	case s.answers.Has(q.key):
		p.Default = []string{q.write(&s.answers, "").Value}
	}
	if q.shape == shapeText {
		p.Kind = prompt.Line
	}
	switch {
	case standing.Default != "":
		p.Detail += "\nLeft empty, it is " + standing.Default + "."
	case !standing.Required:
		p.Detail += "\nYou may leave it empty."
	}
	text, err := s.one(p, func(text string) error {
		switch {
		case s.isPath(q, text):
			return s.checkPath(text)
		case text != "":
			return wellFormed(q.key)(literal(text))
		case standing.Required:
			return errNeeded
		}
		return nil
	})
	if text == "" {
		return skipped, err
	}
	if s.isPath(q, text) {
		return s.columnsFrom(q, text, p)
	}
	return literal(text), err
}

func (s *session) askOne(q *question, p prompt.Question) (string, error) {
	options, refused := s.possible(q)
	p.Options, p.Help = options, p.Help+refused
	if q.shape == shapeBanded {
		p.Other = q.example
	}
	if now, ok := s.current(q); ok {
		p.Default = q.chosen(&now)
	}
	if q.key == KeyPartitionStable {
		p.Detail = "The partitions: " + sentence(partitions(s.advice))
		if p.Default == nil { // a careless yes leaves duplicates, and a careless no only costs time
			p.Default = []string{"false"}
		}
	}
	if q.skip != "" && !s.advice.Standings[q.key].Required {
		p.Options = append(p.Options, prompt.Option{Value: skipped, Label: "skip", Means: q.skip})
		if !s.answers.Has(q.key) {
			p.Default = []string{skipped}
		}
	}
	return s.one(p, wellFormed(q.key))
}

func (s *session) askMany(q *question, p prompt.Question) (string, error) {
	options, refused := s.possible(q)
	p.Options, p.Help = options, p.Help+refused
	if now, ok := s.current(q); ok {
		p.Default = q.chosen(&now)
	}
	if q.none != "" {
		p.Options = append([]prompt.Option{{Value: emptyList, Label: "none", Means: q.none}}, p.Options...)
	}
	values, err := s.tick(p, q.none != "")
	return list(values), err
}

// tick asks for any of the options. A tick on a real option outweighs one on skip or none.
func (s *session) tick(p prompt.Question, mayBeEmpty bool) ([]string, error) {
	p.Kind = prompt.Many
	values, err := s.prompt(p, func(values []string) error {
		if len(values) == 0 && !mayBeEmpty {
			return errors.New("tick at least one")
		}
		return nil
	})
	return slices.DeleteFunc(slices.Clone(values), func(v string) bool { return v == skipped || v == emptyList }), err
}

func list(values []string) string { return "[" + strings.Join(values, ", ") + "]" }
