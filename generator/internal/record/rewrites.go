package record

import "example.com/hudigen/generator/internal/design"

// Rewrite is an allowed change to a one-way decision, with its migration steps. All its text is Markdown.
type Rewrite struct {
	Number                     int
	Decision, From, To, Reason string
	Steps                      []string
}

func rewrites(d *design.Design) []Rewrite {
	var list []Rewrite
	for i, r := range d.Rewrites {
		shown := Rewrite{Number: i + 1, Decision: inert(r.Decision), From: code(r.From), To: code(r.To), Reason: inert(r.Reason)}
		for _, step := range r.Steps {
			shown.Steps = append(shown.Steps, inert(step))
		}
		list = append(list, shown)
	}
	return list
}
