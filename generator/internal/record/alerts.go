package record

import (
	"fmt"
	"strings"
	"time"

	"example.com/hudigen/generator/internal/design"
)

// AlertsPath is the Prometheus rule file's place in a pipeline directory.
const AlertsPath = "monitoring/alerts.yml"

const (
	// percentileCommits is how many commits a p95 looks back over, so that one slow commit does not fire it.
	percentileCommits = 40
	// longestWindow keeps within the 15 days that Prometheus stores by default.
	longestWindow = 14 * design.Day
)

// Alert is a Prometheus rule for a revisit condition.
type Alert struct {
	Name, Expr, For, Severity string
	// Summary and Link are text for Prometheus's templates.
	Summary, Link string

	// causes says in Markdown what the playbook adds to the condition's first remedy.
	causes string
}

// Alerts is the content of the rule file.
type Alerts struct {
	// Table and Owner are text for Prometheus's templates.
	Table, Owner string
	Rules        []Alert
}

// Alerts gives a rule for each revisit condition that Prometheus can see. There are none without Prometheus.
func (p Pipeline) Alerts() Alerts {
	d := p.Design
	file := Alerts{Table: d.FullName(), Owner: untemplated(strings.Join(strings.Fields(d.W.Table.Owner), " "))}
	for _, c := range conditions(d) {
		if rule := c.Alert; rule.Name != "" {
			rule.Summary = fmt.Sprintf("%s. %s: %s.", d.FullName(), c.Signal, c.Threshold)
			rule.Link = "{{ $externalLabels.pipelines_url }}" + d.W.Name + "/" + Path(d) + "#" + anchor(rule)
			file.Rules = append(file.Rules, rule)
		}
	}
	return file
}

// untemplated keeps Prometheus from running what it finds in a label.
func untemplated(text string) string {
	return strings.NewReplacer("{", `{{ "{" }}`).Replace(text)
}

func anchor(a Alert) string { return strings.ToLower(a.Name) }

// alertPlaybook gives the playbook's entry for each alert, which the alert links to.
func alertPlaybook(watched []Condition) []Point {
	var list points
	for _, c := range watched {
		list.add(c.Alert.Name != "", fmt.Sprintf("<a id=%q></a>Alert %s", anchor(c.Alert), Code(c.Alert.Name)), "%s. %s", c.Try, c.Alert.causes)
	}
	return list
}

// promDuration writes a duration in the largest of Prometheus's units that divides it.
func promDuration(d time.Duration) string {
	for _, unit := range []struct {
		size time.Duration
		name string
	}{{design.Day, "d"}, {time.Hour, "h"}, {time.Minute, "m"}} {
		if d%unit.size == 0 {
			return fmt.Sprint(int64(d/unit.size), unit.name)
		}
	}
	return fmt.Sprint(int64(d/time.Second), "s")
}

func alerts(d *design.Design, g gauge) bool { return g.name != "" && onPrometheus(d) }

// slowAlert fires when the p95 of a gauge in milliseconds passes the limit.
func slowAlert(d *design.Design, name string, g gauge, limit time.Duration, causes string) Alert {
	if !alerts(d, g) {
		return Alert{}
	}
	window := max(time.Hour, min(d.W.Ingest.Every, longestWindow/percentileCommits)*percentileCommits)
	return Alert{
		Name: name, Severity: "warning", causes: causes,
		Expr: fmt.Sprintf("quantile_over_time(0.95, %s[%s]) > %d", series(d, g), promDuration(window), limit.Milliseconds()),
	}
}

// shortestSilence spans a few scrapes, however fast the cadence.
const shortestSilence = 3 * time.Minute

// silenceAlert fires when no commit has come for the limit, and also when the writer no longer reports.
func silenceAlert(d *design.Design, g gauge, limit time.Duration) Alert {
	if !alerts(d, g) {
		return Alert{}
	}
	limit = max(limit, shortestSilence)
	of, window := series(d, g), promDuration(min(limit, longestWindow))
	// The largest over all instances, since a restarted writer may leave its old series behind.
	stale := fmt.Sprintf("time() - max(max_over_time(%s[%s])) / 1000 > %d", of, window, int64(limit/time.Second))
	rule := Alert{Name: "HudiNoCommits", Severity: "critical", causes: "It also fires when the writer's metrics do not arrive, as before the first commit."}
	if byCheckpoints(d) {
		// A count needs two scrapes before it can be seen to change.
		stale, rule.For = fmt.Sprintf("sum(changes(%s[%s])) == 0", of, window), promDuration(min(limit/silentCadences+time.Minute, longestWindow))
	}
	rule.Expr = fmt.Sprintf("%s or absent_over_time(%s[%s])", stale, of, window)
	return rule
}

func pendingAlert(d *design.Design, g gauge) Alert {
	if !alerts(d, g) {
		return Alert{}
	}
	return Alert{
		Name: "HudiCompactionPending", Severity: "warning", Expr: series(d, g) + " > 0", For: promDuration(pendingFor),
		causes: "The count moves only with a write, so first see in Spark SQL whether the compaction is still pending: " + Code(compactionQuery) + ".",
	}
}
