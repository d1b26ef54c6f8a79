package questionnaire

import "slices"

// The figures that --schema has read in a live database.
const (
	KeyMeasuredDate    Key = "measured.date"
	KeyMeasuredRows    Key = "measured.rows"
	KeyMeasuredSize    Key = "measured.size"
	KeyMeasuredInserts Key = "measured.inserts"
	KeyMeasuredUpdates Key = "measured.updates"
	KeyMeasuredDeletes Key = "measured.deletes"
)

// Measured is what a database's own statistics say of a table.
type Measured struct {
	Date string // YYYY-MM-DD
	Rows Count
	Size Bytes
	// Inserts, Updates and Deletes are rows a day.
	Inserts, Updates, Deletes Count
}

var measuredQuestions = []Question{
	{
		Key: KeyMeasuredDate, Label: "Date of the measurements", Own: true, ShownElsewhere: true, OutOfLock: true,
		Help:  "When --schema read the database's statistics.",
		field: date().at(func(a *Answers) *string { return &a.Measured.Date }),
	},
	{
		Key: KeyMeasuredRows, Label: "Rows", Own: true, ShownElsewhere: true, Estimate: true,
		Help:  "How many rows the database has counted. It stands in for size.records_now.",
		field: count(parseCount).at(func(a *Answers) *Count { return &a.Measured.Rows }),
	},
	{
		Key: KeyMeasuredSize, Label: "Size in the database", Own: true, ShownElsewhere: true, Estimate: true,
		Help:  "The space that the rows take in the database, without its indexes. It stands in for size.now.",
		field: measure(parseBytes, Bytes.exact, "8KB or 300GB", nil).at(func(a *Answers) *Bytes { return &a.Measured.Size }),
	},
	{
		Key: KeyMeasuredInserts, Label: "Inserts a day", Own: true, ShownElsewhere: true, Estimate: true,
		Help:  "The rows inserted in a day. With the deletes, it gives the size in three years.",
		field: count(parseCount).at(func(a *Answers) *Count { return &a.Measured.Inserts }),
	},
	{
		Key: KeyMeasuredUpdates, Label: "Updates a day", Own: true, ShownElsewhere: true, Estimate: true,
		Help:  "The rows updated in a day.",
		field: count(parseCount).at(func(a *Answers) *Count { return &a.Measured.Updates }),
	},
	{
		Key: KeyMeasuredDeletes, Label: "Deletes a day", Own: true, ShownElsewhere: true, Estimate: true,
		Help:  "The rows deleted in a day.",
		field: count(parseCount).at(func(a *Answers) *Count { return &a.Measured.Deletes }),
	},
}

// IsMeasured reports whether the database has told how large the table is.
func (a Answers) IsMeasured() bool { return a.Has(KeyMeasuredRows) || a.Has(KeyMeasuredSize) }

// IsMeasurement reports whether the key is one of the figures.
func IsMeasurement(key Key) bool {
	return slices.ContainsFunc(measuredQuestions, func(q Question) bool { return q.Key == key })
}
