package adopt

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/hudigen/generator/config"
	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/hudi/releases"
	"example.com/hudigen/generator/internal/design"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

func (t *Table) readRelease() {
	var seen []releases.Number
	for _, job := range t.jobs {
		for _, jar := range job.Jars {
			if number := releases.OfBundle(jar.Text); number.Known() {
				seen = append(seen, number)
			}
		}
	}
	if seen = slices.Compact(seen); len(seen) != 1 {
		return
	}
	t.release = seen[0]
	ours := t.release.Nearest()
	t.answer(q.KeyRuntimeHudi, quoted(string(ours.Name)))
	if t.release.Before(releases.Number{0, 15}) {
		ours.Reader = q.Reads014
	}
	if ours.TableVersion < design.CurrentTableVersion {
		t.answer(q.KeyReadsOldestHudi, quoted(string(ours.Reader)))
	}
	if string(ours.Name) != t.release.String() {
		t.caution(fmt.Sprintf("The job ran on Hudi %s. The nearest release that hudigen designs for is %s.", t.release, ours.Name))
	}
}

// keepable reports whether a stored name is an identifier but for its dots and hyphens.
func keepable(name string) bool {
	return column.CheckName(strings.NewReplacer(".", "_", "-", "_").Replace(name)) == nil && column.CheckName(design.PlainName(name)) == nil
}

func (t *Table) readName() {
	name := t.own(hudi.TableName).text
	for _, job := range t.jobs {
		name = cmp.Or(name, nameOf(job))
	}
	t.kept[hudi.TableName], t.pins.TableName = "table name", name
	switch {
	case name == "":
		t.asked[q.KeyTableName] = "give the name in the table's hoodie.properties, which the job does not show"
	case !keepable(name) || !t.answer(q.KeyTableName, quoted(design.PlainName(name))):
		t.cannotKeep(t.get(hudi.TableName).at, fmt.Sprintf("the name %q", name))
	}
	for _, key := range []string{hudi.TableOwnDatabase, hudi.SyncDatabase} {
		if f := t.get(key); f.text != "" {
			t.answer(q.KeyTableDatabase, quoted(f.text), key)
		}
	}
	database := agreed(t.writers(), "", func(j *config.Job) string { return j.Database.Certain() })
	if prefix, _, dotted := strings.Cut(name, "."); dotted {
		database = cmp.Or(database, prefix)
	}
	if database != "" && !t.inferred.Has(q.KeyTableDatabase) {
		t.answer(q.KeyTableDatabase, quoted(database))
	}
}

// upgradedVersion is the one table version that can be adopted but not kept: Hudi 0.15.0 turns it into the next.
const upgradedVersion = 5

func (t *Table) readVersion() {
	t.kept[hudi.TableVersion] = "table version"
	f := t.get(hudi.TableVersion)
	version, _ := strconv.Atoi(f.text)
	override := q.KeyOverrides.Entry(string(q.DecideTableVersion))
	said, _ := strconv.Atoi(strings.TrimSpace(t.given.Overrides[q.DecideTableVersion].Value))
	if t.stored == nil {
		source := "the job's settings"
		switch {
		case said != 0:
			version, source = said, "the override"
		case !f.set && t.release.Known():
			if source = "the job's release"; !t.release.Before(releases.Number{0, 14}) { // earlier ones wrote several older versions
				version = t.release.Nearest().TableVersion
			}
		}
		t.caution(fmt.Sprintf("The table's hoodie.properties was not read. Table version %d is from %s; the key generator, the merge mode and the path style are the job's, or else Hudi's defaults. "+
			"Compare them with .hoodie/hoodie.properties: a table keeps what its first writer set.", version, source))
	}
	switch {
	case version == 0:
		version = design.CurrentTableVersion // so that the other problems can be named
		t.Problems = append(t.Problems, q.Problem{
			Key: override, Message: "the table version cannot be known from these files",
			Fix: addStored + ", or give its hoodie.table.version, as in --set '" + string(override) + "={value: 6, reason: The table has it}'",
		})
	case version == upgradedVersion:
		if version++; said != version {
			t.problem(f.at, "table version 5 cannot be kept: Hudi 0.15.0, the oldest writer that hudigen designs for, turns it into 6 with its first write",
				"see that every reader and writer runs 0.14 or later, then agree with --set '"+string(override)+"={value: 6, reason: Every job runs 0.14 or later}'")
		}
		t.answer(q.KeyRuntimeHudi, quoted(string(q.Hudi0150)))
		t.caution("The table has version 5, and the first run upgrades it to 6. Stop every other writer first; those before Hudi 0.14 cannot write it afterwards.")
	case !slices.Contains(design.TableVersions, strconv.Itoa(version)):
		t.problem(f.at, fmt.Sprintf("hudigen cannot write table version %d", version), "bring the table to version "+strings.Join(design.TableVersions, " or ")+" with hudi-cli first")
		version = design.CurrentTableVersion
	}
	t.pins.TableVersion = version
	if version < design.CurrentTableVersion && !t.release.Known() {
		t.asked[q.KeyRuntimeHudi] = fmt.Sprintf("give the release that writes this table today, or a newer one: %s", design.Join(releases.Names()))
		t.answer(q.KeyReadsOldestHudi, quoted(string(releases.FirstReader(version))))
	}
}

// upgraded reports whether the pipeline's first run raises the table's version.
func (t *Table) upgraded() bool {
	return t.own(hudi.TableVersion).text == strconv.Itoa(upgradedVersion)
}

// oldDefaults reports whether what the job leaves unset has the defaults of the releases before 1.0.
func (t *Table) oldDefaults() bool {
	if t.release.Known() {
		return t.release.Before(releases.Number{1, 0, 0})
	}
	return t.pins.TableVersion < 8 && !t.ofJobs(hudi.TableVersion).set
}

func (t *Table) readStorageFormat() {
	f := t.keep("table type", hudi.TableType, t.fixed(hudi.TableType))
	t.pins.TableType = design.TableType(cmp.Or(f.text, string(design.CopyOnWrite)))
	if !slices.Contains(design.TableTypes, t.pins.TableType) {
		t.cannotKeep(f.at, fmt.Sprintf("the type %q", f.text))
		t.pins.TableType = design.CopyOnWrite
	}

	f = t.keep("file format", hudi.BaseFileFormat, t.fixed(hudi.BaseFileFormat))
	t.pins.FileFormat = design.FileFormat(strings.ToLower(cmp.Or(f.text, string(design.Parquet))))
	if !slices.Contains(design.FileFormats, t.pins.FileFormat) {
		t.cannotKeep(f.at, fmt.Sprintf("the file format %q", f.text))
		t.pins.FileFormat = design.Parquet
	}
	if wish := t.ofJobs(hudi.WriteFileFormat); t.stored == nil && !f.set && wish.set && !strings.EqualFold(wish.text, string(design.Parquet)) {
		t.problem(wish.at, "not every writer heeds this key, so the table's file format cannot be known", addStored)
	}

	t.pins.MetaFields = design.KeepMetaFields
	if f = t.keep("meta fields", hudi.PopulateMetadata, t.fixed(hudi.PopulateMetadata)); f.known() && !f.on() {
		t.pins.MetaFields = design.DropMetaFields
	}
	if t.pins.ChangeCapture = t.keep("change capture", hudi.ChangeCapture, t.fixed(hudi.ChangeCapture)).on(); t.pins.ChangeCapture {
		t.answer(q.KeyReadsPatterns, fmt.Sprintf("[%s, %s]", q.Scan, q.ChangeFeed))
		t.restate(t.stated, "change capture", hudi.ChangeCaptureMode, "DATA_BEFORE_AFTER")
	}
	t.restate(t.stated, "layout", hudi.DropPartitionData, "false")
	t.restate(t.stated, "layout", hudi.TimelineZone, "LOCAL")
}

// restate keeps a setting word for word, unless it has its default.
func (t *Table) restate(into map[string]string, decision, name, usual string) {
	if f := t.keep(decision, name, t.get(name)); f.text != "" && !strings.EqualFold(f.text, usual) {
		into[name] = f.text
	}
}
