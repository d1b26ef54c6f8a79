package record

import (
	"regexp"
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/plan"
)

// TableAlerts is what the rules for a database's tables are made from.
type TableAlerts struct {
	// Owner is text for Prometheus's own templates.
	Name, Owner string
	// Jobs is a pattern for the job label of any table's metrics.
	Jobs    string
	Silence span
}

// DatabaseAlerts describes the rules that watch all of a database's tables.
func DatabaseAlerts(p *plan.Database) TableAlerts {
	var jobs []string
	for _, d := range p.Design.Tables {
		jobs = append(jobs, regexp.QuoteMeta(d.FullName()))
	}
	d := p.Whole.Design
	return TableAlerts{d.Workload.Name, ownerLabel(d), strings.Join(jobs, "|"), limitsOf(d).AlertSilence}
}

// Failed selects the gauges that say whether a table's last turn failed.
func (a TableAlerts) Failed() string { return a.series(plan.FailedGauge) }

// Checked selects those that say when it ended.
func (a TableAlerts) Checked() string { return a.series(plan.CheckedGauge) }

// Undeclared selects those that count the columns which the job has taken in by itself.
func (a TableAlerts) Undeclared() string { return a.series(plan.UndeclaredGauge) }

// Compactions selects those that count a table's pending compactions.
func (a TableAlerts) Compactions() string { return a.series(hudi.PendingCompactionMetric) }

func (a TableAlerts) series(metric string) string {
	return `{__name__=~".+_` + strings.ReplaceAll(metric, ".", "_") + `", job=~"` + strings.ReplaceAll(a.Jobs, `\.`, "[.]") + `"}`
}
