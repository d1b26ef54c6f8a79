package questionnaire

import (
	"time"

	"example.com/hudigen/questionnaire/internal/asking"
)

// The answers about how much data there is.
const (
	KeySizeNow              Key = "size.now"
	KeySizeProjected        Key = "size.projected"
	KeySizeRecordsNow       Key = "size.records_now"
	KeySizeRecordsProjected Key = "size.records_projected"
	KeySizeDailyRows        Key = "size.daily_rows"
	KeySizeHistory          Key = "size.history"
)

// Size holds the team's estimates, today and in three years.
type Size struct {
	Now              Bytes
	Projected        Bytes
	RecordsNow       Count
	RecordsProjected Count
	DailyRows        Count
	History          time.Duration
}

var sizeQuestions = []Question{
	{
		Key: KeySizeNow, Label: "Size today", Estimate: true,
		Round: asking.Round2, After: KeyReadsCatalogs, Skip: "I do not know",
		Prompt: "How large is the data today, compressed?",
		Help:   "What the first load will bring, as Parquet. That is often a fifth to a tenth of its size as JSON or CSV.",
		field: tableSize(parseBytes,
			Choice{"0", "It starts empty"},
			Choice{"10GB", ""},
			Choice{"100GB", ""},
			Choice{"1TB", ""},
			Choice{"10TB", ""},
		).at(func(a *Answers) *Bytes { return &a.Size.Now }),
	},
	{
		Key: KeySizeProjected, Label: "Size in three years", Estimate: true,
		Round: asking.Round2, After: KeySizeNow,
		Prompt: "How large will the table be in three years, compressed?",
		Help: "The design is made for this size, since the layout is hard to change later. A guess within a factor of " +
			"two will do. Count it as Parquet, often a fifth to a tenth of JSON or CSV.",
		field: tableSize(positive(parseBytes),
			Choice{"10GB", ""},
			Choice{"100GB", ""},
			Choice{"500GB", ""},
			Choice{"2TB", ""},
			Choice{"20TB", ""},
		).at(func(a *Answers) *Bytes { return &a.Size.Projected }),
		Without: requiredInProduction(Fallback{Words: "10GB, or `size.now` if that is more"}),
	},
	{
		Key: KeySizeRecordsNow, Label: "Rows today", Estimate: true,
		Round: asking.Round3, After: KeyOperationsSmallFiles, Skip: "I do not know",
		Prompt: "How many rows are there today?",
		Help:   "What the first load will bring. Count each key once.",
		field: count(parseCount,
			Choice{"0", "It starts empty"},
			Choice{"10M", "Ten million"},
			Choice{"100M", "A hundred million"},
			Choice{"1B", "A billion"},
			Choice{"10B", "Ten billion"},
		).at(func(a *Answers) *Count { return &a.Size.RecordsNow }),
	},
	{
		Key: KeySizeRecordsProjected, Label: "Rows in three years", Estimate: true,
		Round: asking.Round3, After: KeySizeRecordsNow, Skip: "I do not know",
		Prompt: "How many rows will there be in three years?",
		Help: "The structure that finds a row by its key is sized once, from this number. Count each key once, and guess" +
			" high.",
		field: count(parsePositiveCount,
			Choice{"10M", "Ten million"},
			Choice{"100M", "A hundred million"},
			Choice{"1B", "A billion"},
			Choice{"10B", "Ten billion"},
			Choice{"100B", "A hundred billion"},
		).at(func(a *Answers) *Count { return &a.Size.RecordsProjected }),
	},
	{
		Key: KeySizeDailyRows, Label: "Rows a day", Estimate: true,
		After: KeySizeRecordsProjected, Skip: "I do not know",
		Prompt: "How many rows will arrive in a day, new and changed together?",
		Help:   "The job is sized for it. Count each change to a row, and take a usual day in three years.",
		field: count(parsePositiveCount,
			Choice{"1M", "A million"},
			Choice{"10M", "Ten million"},
			Choice{"100M", "A hundred million"},
		).at(func(a *Answers) *Count { return &a.Size.DailyRows }),
		Without: Fallback{Words: "The table's growth, and one update for each new row, or to 1% of all rows if they land all over"},
	},
	{
		Key: KeySizeHistory, Label: "History in the first load", RecordLabel: "How far back the first load reaches", Estimate: true,
		After:  KeyPartitionStable,
		Prompt: "How old is the oldest of today's data?",
		Help:   "In a table divided by time, old data adds partitions to those of the next three years.",
		field: periodOrZero(
			Choice{"0s", "No history"},
			Choice{"1y", "A year"},
			Choice{"3y", "Three years"},
			Choice{"10y", "Ten years"},
		).at(func(a *Answers) *time.Duration { return &a.Size.History }),
		Without: Fallback{"None is counted", func(a *Answers) Standing {
			if a.Size.Now > 0 || a.IsMeasured() { // there is history, of a length that nobody has given
				return Standing{}
			}
			return Standing{Default: "0"}
		}},
	},
}
