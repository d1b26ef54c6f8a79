package questionnaire

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/hudigen/questionnaire/internal/asking"
	"example.com/hudigen/questionnaire/internal/form"
	"example.com/hudigen/questionnaire/suggest"
)

const (
	// KeyTables holds, for each table of a database, the answers that it does not share.
	KeyTables Key = form.Tables
	// MaxTables is how many one pipeline can have.
	MaxTables = form.MaxTables
)

// TableAnswers is one table of a database.
type TableAnswers struct {
	// Name is the Hudi table's, and that of its folder.
	Name string
	Own  Answers

	origin Origin
}

// Key names one of the table's own answers as --set does. An empty key gives the table's own.
func (t TableAnswers) Key(key Key) Key {
	if key == "" {
		return KeyTables.Entry(t.Name)
	}
	return KeyTables.Entry(t.Name).Entry(string(key))
}

// Scope says where in a database's answers one may stand.
type Scope int

// The scopes.
const (
	// Either is for an answer that the tables share, but for those that give their own.
	Either Scope = iota
	// Shared is for what one connector and one job have once.
	Shared
	OfOneTable
)

var (
	sharedKeys = []Key{
		KeyVersion, KeyName, KeyDecided, KeyStatus, KeyNotes, KeyStage, KeyTableDatabase, KeyEngine, KeyRuntimePlatform, KeyRuntimeHudi, KeyRuntimeScheduler, KeyStorage,
		KeySourceKind, KeySourceFormat, KeySourceSeparator, KeySourceEnvelope, KeySourceName, KeySourceTables, KeySourceSkipTables, KeySourceConnector, KeySourceStart,
		KeyIngestMode, KeyIngestEvery, KeyIngestAt, KeyIngestStyle, KeyIngestLanguage, KeyOperationsMetrics,
	}
	oneTableKeys = []Key{
		KeyTableName, KeyTableColumns, KeySourceHeaders, KeySourceTable, KeySourceSkipColumns, KeySourceCascades, KeySourceReplicaIdentity, KeySourcePrimaryKey, KeySourceGone, KeySourceTransform, KeyColumns,
		KeyTablePersonal, KeyIngestJob, KeyRecordsKey, KeyRecordsKeep, KeyMeasuredDate, KeyMeasuredRows, KeyMeasuredSize, KeyMeasuredInserts, KeyMeasuredUpdates, KeyMeasuredDeletes,
	}
	// measurableKeys are the shared guesses that a measured table does without.
	measurableKeys = []Key{KeySizeNow, KeySizeProjected, KeySizeRecordsNow, KeySizeRecordsProjected, KeySizeDailyRows, KeyRecordsBytes}
)

// ScopeOf gives the scope of an answer, or of an entry of one.
func ScopeOf(key Key) Scope {
	switch key = About(key).Key; {
	case slices.Contains(sharedKeys, key):
		return Shared
	case slices.Contains(oneTableKeys, key):
		return OfOneTable
	}
	return Either
}

var ifDatabase = when("With `tables`", func(a *Answers) bool { return a.inDatabase }, "the pipeline has one table")

func patterns(example string) codec[[]string] {
	one := codec[string]{example: "'" + example + "'", read: form.Scalar(oneLine, "write a pattern like '"+example+"'"), write: form.Word}
	return listOf(asking.Names, one, form.List(form.MaxItems, one.read, func(pattern string) string { return pattern }))
}

// IsDatabase reports whether these are the answers of a pipeline with tables.
func (a Answers) IsDatabase() bool { return len(a.Tables) > 0 }

// InDatabase reports whether Expand gave these answers.
func (a Answers) InDatabase() bool { return a.inDatabase }

// TableNamed finds a table whatever the case of its name, since catalogs know none. It gives nil if there is none.
func (a Answers) TableNamed(name string) *TableAnswers {
	for i := range a.Tables {
		if t := &a.Tables[i]; len(t.Name) == len(name) && strings.EqualFold(t.Name, name) {
			return t
		}
	}
	return nil
}

// AddTable appends a table. If there is one of that name with no source.table yet, as --set leaves it,
// that one gets the answers that it lacks. The error is a Problems.
func (a *Answers) AddTable(name string, own Answers) error {
	added := TableAnswers{Name: name, Own: own}
	refuse := func(message, fix string) error { return Problems{{Key: added.Key(""), Message: message, Fix: fix}} }
	switch t := a.TableNamed(name); {
	case checkIdentifier(name) != nil:
		return refuse(checkIdentifier(name).Error(), renameTable)
	case t != nil && t.Own.Has(KeySourceTable):
		return refuse(fmt.Sprintf("%s and %s would both be stored as %s", t.Own.Source.Table, cmp.Or(own.Source.Table, name), t.Name),
			"leave one out, or list it under tables with another name and its source.table")
	case t != nil:
		t.Own.fillFrom(&own, func(Key) bool { return true })
	case len(a.Tables) >= MaxTables:
		return refuse(fmt.Sprintf("there are more than %d tables", MaxTables), "divide them among several pipelines")
	default:
		a.Tables = append(a.Tables, added)
	}
	return nil
}

const renameTable = "call it otherwise here, and give the database's name for it as its source.table"

// fillFrom copies the wanted answers and entries that a lacks.
func (a *Answers) fillFrom(from *Answers, wanted func(Key) bool) {
	for i := range Questions {
		if q := &Questions[i]; from.Has(q.Key) && wanted(q.Key) {
			for _, entry := range q.parts(from) {
				a.take(from, q, entry)
			}
		}
	}
}

// notInTopic matches what Debezium replaces in the name of a topic.
var notInTopic = regexp.MustCompile(`[^A-Za-z0-9._-]`)

// Topic gives the part of a table's topic that follows the prefix and its dot.
func Topic(sourceTable string) string {
	return notInTopic.ReplaceAllStringFunc(sourceTable, func(letter string) string {
		if len(letter) == 4 { // two of Java's characters
			return "__"
		}
		return "_"
	})
}

// Expand gives a table's answers as a pipeline of that table alone would have them: its own, over the shared ones.
// A table with no key keeps every change as a row.
func (a Answers) Expand(t TableAnswers) Answers {
	whole, measured := t.Own.Clone(), t.Own.IsMeasured()
	whole.file, whole.inDatabase = a.file, true
	whole.tablesExpire = slices.ContainsFunc(a.Tables, func(other TableAnswers) bool { return other.Own.Records.Keep.By != "" })
	whole.fillFrom(&a, func(key Key) bool {
		return key != KeyTableDescription && key != KeyRecordsMutable && !slices.Contains(oneTableKeys, key) && (!measured || !slices.Contains(measurableKeys, key))
	})
	imply := func(key Key) {
		if !whole.Has(key) {
			q, _ := Find(key)
			whole.note(q, "", t.origin)
		}
	}
	whole.Table.Name = t.Name
	imply(KeyTableName)
	if !whole.Has(KeyRecordsMutable) {
		whole.Records.Mutable = len(whole.Records.Key) > 0 && (a.Records.Mutable || !a.Has(KeyRecordsMutable))
		imply(KeyRecordsMutable)
	}
	if whole.Has(KeySourceName) {
		whole.Source.Name += "." + Topic(whole.Source.Table)
	}
	return whole
}

// SetTable takes back what Expand gave, after a change: the table keeps as its own what now differs. The error is a Problems.
func (a *Answers) SetTable(name string, whole Answers) error {
	t := a.TableNamed(name)
	if t == nil {
		return Problems{a.noSuchTable(name)}
	}
	changed := TableAnswers{Name: whole.Table.Name, Own: t.Own.Clone(), origin: t.origin}
	for _, key := range whole.Changed(a.Expand(*t)) {
		if q, entry := Find(key); key != KeyTableName {
			changed.Own.Clear(key)
			changed.Own.take(&whole, q, entry)
		}
	}
	if !t.Own.Has(KeySourcePrimaryKey) {
		changed.Own.NotePrimaryKey(t.Own.Records.Key)
	}
	problems := changed.misplaced()
	if other := a.TableNamed(changed.Name); other != nil && other != t || changed.Name == "" {
		problems = append(problems, Problem{Key: KeyTableName, Message: "each table needs a name that no other has", Fix: "choose another"})
	}
	if len(problems) == 0 {
		*t = changed
	}
	return problems.err()
}

// NotePrimaryKey stores the key that the database gives a table, if records.key is another.
func (a *Answers) NotePrimaryKey(key []string) {
	if a.Clear(KeySourcePrimaryKey); !slices.Equal(key, a.Records.Key) {
		q, _ := Find(KeySourcePrimaryKey)
		a.Source.PrimaryKey = slices.Clone(key)
		a.note(q, "", Origin{})
	}
}

func (a Answers) noSuchTable(name string) Problem {
	p := Problem{Key: KeyTables.Entry(name), Message: "there is no such table", Fix: "name one that is listed under tables"}
	var names []string
	for _, t := range a.Tables {
		if t.Own.Has(KeySourceTable) {
			names = append(names, t.Name)
		}
	}
	if near := suggest.Nearest(name, names); near != "" {
		p.Fix = "write " + string(KeyTables.Entry(near))
	}
	return p
}

// misplaced reports the table's own answers that it cannot have.
func (t TableAnswers) misplaced() Problems {
	var conflicts []Conflict
	for _, key := range sharedKeys {
		if t.Own.Has(key) {
			conflicts = append(conflicts, Conflict{Key: key, Message: "all the tables of a pipeline share this answer", Fix: "give it once, as " + string(key)})
		}
	}
	if t.Own.Has(KeyTableName) {
		conflicts = append(conflicts, Conflict{Key: KeyTableName, Message: "a table's name is its key under tables", Fix: "remove it, and change that key"})
	}
	return t.within(Locate(t.Own, conflicts))
}

// within spells the keys of problems as those of the table's own answers.
func (t TableAnswers) within(problems Problems) Problems {
	for i := range problems {
		problems[i].Key = t.Key(problems[i].Key)
	}
	return problems
}

// CheckTables reports what is wrong with a database's answers that no one table shows: an answer out of its scope,
// a table that is only a name, and two that would share a source.
func (a Answers) CheckTables() (problems Problems) {
	var conflicts []Conflict
	for _, key := range oneTableKeys {
		if a.Has(key) {
			fix := "give it for a table, as in " + string(a.Tables[0].Key(key))
			if key == KeyTableName {
				fix = "remove it; a table's name is its key under tables"
			}
			conflicts = append(conflicts, Conflict{Key: key, Message: "the tables of a database cannot share this answer", Fix: fix})
		}
	}
	topics := map[string]TableAnswers{}
	for _, t := range a.Tables {
		problems = append(problems, t.misplaced()...)
		if t.IsBlank() {
			p := a.noSuchTable(t.Name)
			conflicts = append(conflicts, Conflict{Key: p.Key, Message: "this table has no source.table and no columns", Fix: p.Fix + ", or give both"})
		}
		// Kafka refuses two topics that differ only in dots and underscores.
		source := t.Own.Source.Table
		topic := source
		if a.Source.Kind == Kafka {
			topic = strings.ReplaceAll(Topic(source), ".", "_")
		}
		if first, taken := topics[topic]; taken && first.Own.Source.Table == source {
			conflicts = append(conflicts, Conflict{Key: t.Key(KeySourceTable), Message: first.Name + " follows " + source + " already", Fix: "remove one of the two"})
		} else if taken {
			conflicts = append(conflicts, Conflict{
				Key: t.Key(KeySourceTable), Message: fmt.Sprintf("Kafka cannot tell the topic of %s from that of %s", source, first.Own.Source.Table),
				Fix: "leave one out, and give it a pipeline and a source.name of its own",
			})
		} else if source != "" {
			topics[topic] = t
		}
	}
	return append(problems, Locate(a, conflicts)...)
}

// IsBlank reports whether nothing says which table this is, as when its name is mistyped after --set.
func (t TableAnswers) IsBlank() bool { return !t.Own.Has(KeySourceTable) && !t.Own.Has(KeyColumns) }

// Follow brings a stored table's own answers up to date with those that its source gives now: its columns and its key,
// and with figures also what moves by itself. A key that was chosen in place of the source's stays.
func (a *Answers) Follow(source Answers, figures bool) {
	keys := []Key{KeyColumns, KeySourceHeaders, KeySourceSkipColumns, KeySourceGone}
	if !a.Has(KeySourceCascades) { // a dump cannot tell what an answer may: that the server logs them
		keys = append(keys, KeySourceCascades)
	}
	if figures {
		keys = append(keys, KeySourceReplicaIdentity)
	}
	for _, q := range measuredQuestions {
		if figures && source.Has(KeyMeasuredDate) {
			keys = append(keys, q.Key)
		}
	}
	switch key := source.Records.Key; {
	case a.Has(KeySourcePrimaryKey) && !sameColumns(key, a.Source.PrimaryKey):
		a.NotePrimaryKey(key)
	case !a.Has(KeySourcePrimaryKey) && !sameColumns(key, a.Records.Key):
		keys = append(keys, KeyRecordsKey)
	}
	for _, key := range keys {
		a.Clear(key)
	}
	a.fillFrom(&source, func(key Key) bool { return slices.Contains(keys, key) })
}

// sameColumns ignores their order, which does not change what a key identifies.
func sameColumns(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}
