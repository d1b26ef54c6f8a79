package review

import (
	"maps"
	"slices"

	"example.com/hudigen/generator/change"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/markdown"
	"example.com/hudigen/generator/internal/words"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// OneWayChanges gives the changes that need a migration.
func (p Pipeline) OneWayChanges() []change.Change {
	return slices.DeleteFunc(slices.Clone(p.Changes), func(c change.Change) bool { return !c.OneWay })
}

// RestartChanges gives the other changes.
func (p Pipeline) RestartChanges() []change.Change {
	return slices.DeleteFunc(slices.Clone(p.Changes), func(c change.Change) bool { return c.OneWay })
}

// RestartCosts gives what those take beyond a restart.
func (p Pipeline) RestartCosts() (costs []string) {
	for _, c := range p.RestartChanges() {
		if c.Cost != "" {
			costs = append(costs, c.Cost)
		}
	}
	return costs
}

// BreakingColumns gives the changes to columns that break the table or its readers.
func (p Pipeline) BreakingColumns() []change.Group { return change.Breaking(p.Columns) }

// SafeColumns gives those that Hudi takes.
func (p Pipeline) SafeColumns() []change.Group {
	return slices.DeleteFunc(slices.Clone(p.Columns), change.Group.Breaks)
}

// Rewrites gives those that were recorded on this branch.
func (p Pipeline) Rewrites() (rewrites []design.Rewrite) {
	if p.After.Database == nil {
		all := p.After.D.Rewrites
		return all[min(len(p.Before.D.Rewrites), len(all)):]
	}
	had := map[string]int{}
	for _, d := range p.Before.Database.Tables {
		had[d.Workload.Source.Table] = len(d.Rewrites)
	}
	for _, d := range p.After.Database.Tables {
		rewrites = append(rewrites, d.Rewrites[min(had[d.Workload.Source.Table], len(d.Rewrites)):]...)
	}
	return rewrites
}

// ReasonsFor gives the team's reasons for changing a decision on this branch.
func (p Pipeline) ReasonsFor(decision string) (reasons []string) {
	for _, r := range p.Rewrites() {
		if r.Decision == decision {
			reasons = append(reasons, markdown.OneLine(r.Reason))
		}
	}
	return words.Distinct(reasons)
}

// ReasonForColumns lists the team's last reason for breaking columns on this branch, if it gave any.
func (p Pipeline) ReasonForColumns() []string {
	for _, r := range slices.Backward(p.Rewrites()) {
		if r.Decision == change.ColumnsDecision {
			return []string{r.Reason}
		}
	}
	return nil
}

// ChangedAnswer is an answer that differs, or one Entry of it: a column, an override or a property.
type ChangedAnswer struct {
	Key             q.Key
	Entry, From, To string
	// In place of those, More counts the entries that are not listed, or Rearranged says that only the columns' order or comments differ.
	More       int
	Rearranged bool
}

// ChangedAnswers gives them in the order of the questions, and then those of a database's tables but for their measurements.
func (p Pipeline) ChangedAnswers() []ChangedAnswer {
	old, now := p.Before.given(), p.After.given()
	var own []ChangedAnswer
	for _, t := range now.Tables {
		was := old.TableNamed(t.Name)
		if was == nil || t.Own.Changed(was.Own) == nil {
			continue
		}
		for _, row := range changedAnswers(was.Own, t.Own) {
			if !q.IsMeasurement(row.Key) {
				row.Key = t.Key(row.Key)
				own = append(own, row)
			}
		}
	}
	if len(own) > mostTables+1 {
		own = append(own[:mostTables], ChangedAnswer{Key: q.KeyTables, More: len(own) - mostTables})
	}
	return append(changedAnswers(old, now), own...)
}

func changedAnswers(old, now q.Answers) (rows []ChangedAnswer) {
	for _, key := range q.Keys() {
		from, to := old.Text(key), now.Text(key)
		switch {
		case from == to, key == q.KeyAccept: // accepted warnings have a section of their own
		case key == q.KeyColumns:
			rows = append(rows, changedColumns(key, old.Columns, now.Columns)...)
		case key == q.KeyTableColumns:
			rows = append(rows, changedColumns(key, old.Table.Columns, now.Table.Columns)...)
		case key == q.KeyOverrides:
			rows = append(rows, changedEntries(key, overrideValues(old), overrideValues(now))...)
		case key == q.KeyProperties:
			rows = append(rows, changedEntries(key, old.Properties, now.Properties)...)
		default:
			rows = append(rows, ChangedAnswer{Key: key, From: from, To: to})
		}
	}
	return rows
}

func overrideValues(a q.Answers) map[string]string {
	values := map[string]string{}
	for name, override := range a.Overrides {
		values[string(name)] = override.Value
	}
	return values
}

func changedColumns(key q.Key, before, after []column.Column) []ChangedAnswer {
	types := func(columns []column.Column) map[string]string {
		byName := map[string]string{}
		for _, c := range columns {
			if byName[c.Name] = c.Type.String(); c.NotNull {
				byName[c.Name] += ", not null"
			}
		}
		return byName
	}
	if rows := changedEntries(key, types(before), types(after)); len(rows) > 0 {
		return rows
	}
	return []ChangedAnswer{{Key: key, Rearranged: true}}
}

func changedEntries(key q.Key, before, after map[string]string) (rows []ChangedAnswer) {
	both := map[string]string{}
	maps.Copy(both, before)
	maps.Copy(both, after)
	for _, name := range slices.Sorted(maps.Keys(both)) {
		if before[name] != after[name] {
			rows = append(rows, ChangedAnswer{Key: key, Entry: name, From: before[name], To: after[name]})
		}
	}
	if len(rows) > mostListed+1 {
		rows = append(rows[:mostListed], ChangedAnswer{Key: key, More: len(rows) - mostListed})
	}
	return rows
}
