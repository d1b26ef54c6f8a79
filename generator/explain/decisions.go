package explain

import (
	"strings"
	"sync"
	"text/template"

	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/passage"
	"example.com/hudigen/generator/internal/record"
	q "example.com/hudigen/questionnaire"
)

// decision is an entry of blueprints/explain/decisions.tmpl, which explains the fields.
type decision struct {
	Name         q.DecisionName
	SetBy        q.Key
	Means, Costs string
}

var catalogueOfDecisions = sync.OnceValue(func() []decision {
	passages := passage.Parse("explain/", template.FuncMap{"bucketSize": design.BucketSize.String})
	return passage.Entries[decision](passages.Text("decisions", nil))
})

func decisions() []Topic {
	var list []Topic
	for _, d := range catalogueOfDecisions() {
		t := Topic{Name: string(d.Name), Kind: "a design decision", Text: []string{d.Means}}
		for _, o := range record.Options(d.Name) {
			t.Values = append(t.Values, q.Choice{Value: o.Value, Means: o.Gains + ". Cost: " + strings.ToLower(o.Costs[:1]) + o.Costs[1:]})
		}
		t.note("A later change takes", d.Costs)
		if d.SetBy == "" {
			t.note("To choose yourself", "give `"+string(q.KeyOverrides.Entry(string(d.Name)))+"` a value and a reason")
		} else {
			t.note("See the answer", "`"+string(d.SetBy)+"`")
		}
		t.note("For your table", "`hudigen design DIR` gives the value and why")
		list = append(list, t)
	}
	return list
}
