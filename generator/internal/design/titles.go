package design

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf16"

	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// Titles says what the source calls the columns that it has other names for.
func (d *Design) Titles() column.Titles { return d.Workload.Source.Headers }

// Renames reports whether the source has another name for any column.
func (d *Design) Renames() bool { return len(d.Workload.Source.Headers) > 0 }

// AdjustsNames reports whether Debezium must respell a name before Avro can carry it.
func (d *Design) AdjustsNames() bool {
	return d.Debezium() && d.Workload.Source.Format == q.AvroRegistry && !column.AllValid(d.Titles().AsSent(d.Workload.Columns))
}

// SentTitles is Titles as the messages spell them.
func (d *Design) SentTitles() column.Titles {
	if !d.AdjustsNames() {
		return d.Titles()
	}
	sent := column.Titles{}
	for path, title := range d.Titles() {
		sent[path] = avroAdjustedName(title)
	}
	return sent
}

// avroAdjustedName follows Debezium's field.name.adjustment.mode=avro.
func avroAdjustedName(title string) string {
	var name strings.Builder
	for i, unit := range utf16.Encode([]rune(title)) {
		switch letter := string(rune(unit)); {
		case column.CheckName("_"+letter) != nil:
			name.WriteString("_")
		case i == 0 && column.CheckName(letter) != nil:
			name.WriteString("_" + letter)
		default:
			name.WriteString(letter)
		}
	}
	return name.String()
}

func (d *Design) checkHeaders() {
	s := d.Workload.Source
	if !d.Renames() {
		return
	}
	if s.Envelope != q.NoEnvelope {
		d.requireColumns(q.KeyColumns, d.Workload.Columns)
	}
	declared := column.Paths(d.Workload.Columns)
	for _, path := range slices.Sorted(maps.Keys(s.Headers)) {
		invalid := slices.ContainsFunc(strings.Split(path, "."), func(name string) bool { return column.CheckName(name) != nil })
		if invalid || d.Workload.Has(q.KeyColumns) && !declared[path] {
			d.conflict(q.KeySourceHeaders.Entry(path), "the source has no column "+path, "write the column's name in the table, then its name in the source", q.KeyColumns)
		}
	}
	if s.Format == q.CSV { // whose reader can give one cell to two columns
		return
	}
	if err := repeatedTitle(d.Titles(), d.Workload.Columns); err != "" {
		d.conflict(q.KeySourceHeaders, err, "give each its own, and make a copy in source.transform", q.KeyColumns)
	} else if err := repeatedTitle(d.SentTitles(), d.Workload.Columns); err != "" {
		d.conflict(q.KeySourceFormat, "once Debezium has respelt them for Avro, "+err, "write json", q.KeySourceHeaders, q.KeyColumns)
	}
}

// repeatedTitle names two columns that have one title, or is "".
func repeatedTitle(titles column.Titles, columns []column.Column) (complaint string) {
	column.Walk(columns, "", func(within string, siblings []column.Column) {
		holders := map[string]string{}
		for _, c := range siblings {
			path := within + c.Name
			title := strings.ToLower(titles.Of(path))
			if holders[title] != "" {
				complaint = holders[title] + " and " + path + " have the same name in the source"
			}
			holders[title] = path
		}
	})
	return complaint
}

// checkTitles refuses the streamer, which makes an Avro schema of the source's names before any step of ours.
func (d *Design) checkTitles() {
	if !d.Writer.Streamer() || !d.Renames() {
		return
	}
	const why = "the streamer reads a column only by the name that it has in the table, and source.headers gives others"
	if d.Source().readers == ourJobs {
		d.unsupported(q.KeyIngestStyle, why, "write code", q.KeySourceHeaders)
		return
	}
	fix := "have the source use the table's names and remove this, or leave those columns out"
	if d.FromEvents() {
		fix += "; or make source.kind files"
	}
	d.unsupported(q.KeySourceHeaders, why, fix, q.KeySourceKind)
}
