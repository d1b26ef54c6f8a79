package adopt

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/hudi/catalogue"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/settings"
	q "example.com/hudigen/questionnaire"
)

// ledger says what became of each setting under one design.
type ledger struct {
	*Table
	d *design.Design
	// ours, bound and theirs hold, by canonical name, what the bundle states, what the
	// script fills in (by the variable's name), and the answer properties.
	ours   map[string]settings.Setting
	bound  map[string]string
	theirs map[string]string
	// refused says why a key could not become a property.
	refused map[string]string
}

func (t *Table) newLedger(d *design.Design) *ledger {
	l := &ledger{Table: t, d: d, ours: map[string]settings.Setting{}, theirs: map[string]string{}, bound: map[string]string{
		hudi.FlagBasePath: "TABLE_PATH", hudi.FlinkPath: "TABLE_PATH",
	}}
	bundle := settings.For(d)
	for _, s := range bundle.Settings {
		l.ours[reading.Means(s.Key)] = s
	}
	for _, b := range bundle.Bound {
		name := reading.Means(b.Key)
		for _, part := range b.Value {
			if v := part.Variable; v.Name != "" && l.bound[name] == "" && l.ours[name].Key == "" {
				l.bound[name] = v.Name
			}
		}
	}
	for key, value := range d.Workload.Properties {
		l.theirs[reading.Means(key)] = value
	}
	return l
}

// longValue is the length past which a value is cut short in the record.
const longValue = 100

func (l *ledger) fates() (fates []design.Fate) {
	for _, e := range l.entries {
		f := l.fate(e)
		if f.Outcome == "" {
			f.Outcome, f.How = design.LeftOut, cmp.Or(l.refused[config.Bare(e.Key)], "the answer properties cannot hold it")
		}
		f.Key, f.At = e.Key, e.At.String()
		if l.showable(e) {
			if f.Value = e.value; utf8.RuneCountInString(f.Value) > longValue {
				f.Value = string([]rune(f.Value)[:longValue]) + "..."
			}
		}
		if !slices.Contains(fates, f) { // jobs may share a file
			fates = append(fates, f)
		}
	}
	rank := func(f design.Fate) int {
		return slices.Index([]design.Outcome{design.LeftOut, design.Replaced, design.Carried}, f.Outcome)
	}
	slices.SortStableFunc(fates, func(a, b design.Fate) int { return cmp.Compare(rank(a), rank(b)) })
	return fates
}

func secret(e entry) bool {
	return hudi.MayBeSecret(e.Key, e.Text)
}

// showable reports whether a value is sure to be no secret. That of a key which Hudi does not declare could be anything.
func (l *ledger) showable(e entry) bool {
	declared, known := catalogue.Lookup(e.name)
	open := known && declared.Type == catalogue.String && (strings.Contains(e.name, "option") || strings.Contains(e.name, "properties"))
	return (known || l.answered[e.name] != "") && !open && !secret(e) && !e.Open && !local(e) && l.bound[e.name] == "" && e.name != hudi.TableOwnSchema
}

// local reports whether a setting names something of one environment.
func local(e entry) bool {
	return strings.Contains(e.value, "://") || strings.HasPrefix(e.value, "/") ||
		slices.ContainsFunc([]string{"url", "uri", "uris", "host", "port", "servers", "user", "username", "region", "endpoint"}, func(end string) bool {
			return strings.HasSuffix(e.name, "."+end) || strings.HasSuffix(e.name, "_"+end) || end == "url" && strings.HasSuffix(e.name, end)
		})
}

func fate(outcome design.Outcome, how string) design.Fate {
	return design.Fate{Outcome: outcome, How: how}
}

// fate is zero for a setting that should become one of the answer properties.
func (l *ledger) fate(e entry) design.Fate {
	switch {
	case secret(e):
		return fate(design.LeftOut, "a secret; put it in the file that EXTRA_PROPERTIES_FILE names")
	case l.bound[e.name] != "":
		return fate(design.Replaced, "by the environment value "+l.bound[e.name])
	}
	if how := l.beaten(e); how != "" {
		return fate(design.LeftOut, how)
	}
	ours, stated := l.ours[e.name]
	same := stated && strings.EqualFold(tidy(e.name, ours.Value), e.value)
	property, given := l.theirs[e.name]
	doubt := l.get(e.name).doubt
	switch {
	case l.kept[e.name] != "" && doubt != "":
		return fate(design.Replaced, "by the team's answer for the "+l.kept[e.name])
	case e.name == hudi.TableVersion && l.upgraded():
		return fate(design.Replaced, "by the upgrade to version 6")
	case l.kept[e.name] != "":
		return fate(design.Carried, "hudigen.lock pins the "+l.kept[e.name])
	case given && property == e.value:
		return fate(design.Carried, "in the answer properties")
	case given:
		return fate(design.Replaced, "by the team's own in the answer properties")
	case l.carriedByAnswer(e.name):
		return fate(design.Carried, "as the answer "+string(l.answered[e.name]))
	case same:
		return fate(design.Carried, "the design sets the same")
	case stated && (ours.Group != settings.Tuning || doubt != ""):
		return fate(design.Replaced, "the design sets "+ours.Value)
	case l.answered[e.name] != "":
		return fate(design.Replaced, "by the team's answers, under which "+string(l.answered[e.name])+" is another or has no effect")
	}
	return l.unanswered(e, doubt)
}

// beaten says what wins over a setting, or gives "".
func (l *ledger) beaten(e entry) string {
	winner := l.get(e.name)
	differs := winner.known() && !strings.EqualFold(winner.text, e.value)
	if e.name == hudi.PartitionPath {
		differs = winner.known() && !slices.Equal(config.PartitionColumns(winner.text), config.PartitionColumns(e.value))
	}
	switch own := l.own(e.name).set; {
	case differs && own && !e.stored():
		return "the table's hoodie.properties wins"
	case differs && !e.stored():
		return "the one at " + winner.at.String() + " wins"
	case own || e.stored() || l.stored == nil:
	case e.name == hudi.ChangeCapture && winner.on(), e.name == hudi.PopulateMetadata && !winner.on(),
		e.name == hudi.PayloadClass && l.own(hudi.MergeMode).set, e.name == hudi.KeyGenerator && l.own(hudi.KeyGeneratorType).set && e.value != l.keys.Class:
		return "the table was made without it, and its hoodie.properties wins"
	}
	return ""
}

func (l *ledger) carriedByAnswer(name string) bool {
	key := l.answered[name]
	return key != "" && l.d.Workload.Has(key) && (l.d.Workload.Text(key) == l.inferred.Text(key) || name == hudi.TableOwnSchema)
}

// unanswered judges a setting that neither an answer nor the design speaks of.
func (l *ledger) unanswered(e entry, doubt string) design.Fate {
	_, known := catalogue.Lookup(config.Bare(e.Key))
	owner, owned := settings.Owner(config.Bare(e.Key))
	if !owned {
		owner, owned = settings.Owner(e.name)
	}
	switch {
	case e.stored():
		return fate(design.Carried, "it stays in the table's hoodie.properties")
	case e.name == hudi.KeyEncodingCheck || e.name == hudi.KeyEncodingNew:
		return fate(design.LeftOut, "with the check off, a writer can store every key a second time")
	case strings.HasPrefix(e.name, ignoredMark):
		return fate(design.LeftOut, "this writer ignored it")
	case owned:
		return fate(design.Replaced, "by the design, which "+string(owner)+" changes")
	case slices.Contains([]string{hudi.FlagProps, hudi.FlagConf, hudi.FlagSchemaProvider, hudi.FlagAppName, hudi.ConfSerializer, hudi.ConfExtensions, hudi.ConfCheckpoints}, e.name),
		e.name == hudi.SourceSchemaFile, e.name == hudi.TargetSchemaFile, e.name == hudi.SinkIdentity:
		return fate(design.Replaced, "by what bin/submit.sh passes")
	case strings.HasPrefix(e.Key, "--"):
		return fate(design.LeftOut, "bin/submit.sh does not pass this flag")
	case !known && e.Route == config.EngineConf && !strings.HasPrefix(config.Bare(e.Key), "hoodie."):
		return fate(design.LeftOut, "the engine's own; put it in SPARK_SUBMIT_ARGS or FLINK_SUBMIT_ARGS")
	case !known && !strings.HasPrefix(config.Bare(e.Key), "hoodie."):
		return fate(design.LeftOut, "not Hudi's own; if the source needs it, put it in the file that EXTRA_PROPERTIES_FILE names")
	case !known:
		return fate(design.LeftOut, "Hudi has no such key, and ignores it")
	case doubt != "":
		return fate(design.LeftOut, doubt+"; add it to the answer properties if it is needed")
	case strings.HasPrefix(e.name, hudi.LockPrefix) && (l.d.Lock == design.NoLock || strings.Count(e.name, ".") > strings.Count(hudi.LockPrefix, ".") && !strings.Contains(e.name, ".client.")):
		return fate(design.Replaced, "by the design's lock, which is "+string(l.d.Lock))
	case !l.showable(e):
		return fate(design.LeftOut, "it belongs to one environment; if it is needed, put it in the file that EXTRA_PROPERTIES_FILE names")
	case strings.Contains(e.name, "hive_sync.") && !l.d.SyncsTo(q.CatalogHive, q.CatalogGlue), strings.HasPrefix(e.name, hudi.MetricsPrefix) && l.d.Workload.Operations.Metrics == q.NoMetrics,
		strings.HasPrefix(e.name, hudi.TimestampPrefix), e.name == hudi.TransformerSQL, e.name == hudi.TransformerSQLFile:
		return fate(design.LeftOut, "the pipeline has nothing that reads it")
	}
	return design.Fate{}
}
