package questionnaire

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/hudigen/questionnaire/internal/form"
	"example.com/hudigen/questionnaire/internal/prompt"
)

const schemaOffer = "\nOr give the path of a schema file (Avro, Parquet, JSON Schema, Protobuf, CREATE TABLE) or of a CSV or JSON sample."

// WhichTable asks which of a file's tables is meant.
func (iv Interview) WhichTable(ctx context.Context, tables []string, a Answers) (string, error) {
	values, err := prompt.New(iv.In, iv.Out, iv.Colour).Ask(ctx, whichTable(prompt.Question{ID: string(KeyColumns)}, tables, a))
	if err != nil {
		return "", err
	}
	return values[0], nil
}

func whichTable(p prompt.Question, tables []string, a Answers) prompt.Question {
	p = followUp(p, "table", "The file has several tables. Which one?")
	for _, table := range tables {
		p.Options = append(p.Options, named(table, ""))
	}
	p.Default = likeliest(tables, a)
	return p
}

// isPath tells a file's path from a list of columns, of which even a faulty one seldom looks like it.
func (s *session) isPath(q *question, text string) bool {
	return q.shape == shapeColumns && s.readSchema != nil && text != "" && !strings.Contains(text, "\n") &&
		wellFormed(q.key)(literal(text)) != nil && (strings.ContainsAny(text, `./\`) || !strings.ContainsAny(text, " ,:"))
}

// checkPath refuses a file that gives no columns, while the user can still name another.
func (s *session) checkPath(path string) error {
	file, err := s.readSchema(path)
	if err == nil && len(file.Tables()) == 1 {
		_, err = file.Over(file.Tables()[0], Answers{})
	}
	return err
}

// columnsFrom reads the columns from a file, and gives them as Set takes them.
func (s *session) columnsFrom(q *question, path string, p prompt.Question) (string, error) {
	file, err := s.readSchema(path)
	if err != nil {
		return "", err
	}
	table := file.Tables()[0]
	if len(file.Tables()) > 1 {
		table, err = s.one(whichTable(p, file.Tables(), s.answers), func(table string) error {
			_, err := file.Over(table, Answers{})
			return err
		})
		if err != nil {
			return "", err
		}
	}
	schema, err := file.Over(table, Answers{Source: s.answers.Source})
	if err != nil {
		return "", err
	}
	s.say(prompt.Normal, schema.Summary())
	for _, note := range schema.Notes {
		s.say(prompt.Caution, note)
	}
	s.schema = schema
	for _, g := range schema.Open(s.answers, s.advice) {
		if s.answers.Has(g.Key) {
			s.say(prompt.Caution, fmt.Sprintf("You gave %s for %s, but the file suggests %s: %s", s.answers.Text(g.Key), g.Key, g.Value, sentence(g.Why)))
		}
	}
	if q.key == KeyColumns {
		err = s.answers.setLayout(schema)
	}
	return columnsText(schema.Columns), err
}

func suggestionID(key Key) string { return string(key) + "/suggested" }

// suggestion gives what the schema suggests for a question, until the user has taken or declined it.
func (s *session) suggestion(q *question) (Suggestion, bool) {
	asks := func(g Suggestion) bool { return g.Key == q.key }
	if s.answers.Has(q.key) || s.done[suggestionID(q.key)] || s.answers.Stage == Exploring || !slices.ContainsFunc(s.schema.Suggestions, asks) {
		return Suggestion{}, false
	}
	open := s.schema.Open(s.answers, s.advice)
	if at := slices.IndexFunc(open, asks); at >= 0 {
		return open[at], true
	}
	return Suggestion{}, false
}

func (s *session) suggested(q *question) bool {
	_, ok := s.suggestion(q)
	return ok
}

// confirmSuggestion leaves a declined question to be asked as any other.
func (s *session) confirmSuggestion(q *question, g Suggestion, progress string) error {
	shown := g.Value
	if len(g.Columns) > 0 {
		shown = strings.Join(g.Columns, ", ")
	}
	p := prompt.Question{
		ID: suggestionID(q.key), Progress: progress, Help: q.help,
		Title:  fmt.Sprintf("%s: take the schema's suggestion?", q.label),
		Detail: fmt.Sprintf("It suggests %s: %s", shown, sentence(g.Why)),
	}
	s.done[p.ID] = true
	return s.menu(p, []action{
		act("yes", "yes", "", func() error { return s.takeSuggestion(q, g, p) }),
		act("no", "no", "Leave it, or choose for myself", nothing),
	})
}

// takeSuggestion asks for the one thing that no schema tells: how many values a partition column has.
func (s *session) takeSuggestion(q *question, g Suggestion, p prompt.Question) error {
	s.asked++
	var suggested Answers
	if err := suggested.Set(q.key, g.Value); err != nil || q.key != KeyPartitionBy {
		return s.store(q, g.Value)
	}
	levels := suggested.Partition.By.Levels
	for i, level := range levels {
		if level.Grain != "" {
			continue
		}
		var err error
		if levels[i], err = s.askValues(followUp(p, level.Column, ""), level.Column); err != nil {
			return err
		}
	}
	return s.store(q, form.OneLine(scheme().write(Scheme{Levels: levels})))
}
