package questionnaire

import (
	"time"

	"example.com/hudigen/questionnaire/internal/asking"
)

// recordQuestions are about how rows change and how many there are.
func recordQuestions() []question {
	return []question{
		{
			key: KeyRecordsMutable, label: "Rows change",
			round: asking.Opening, after: KeySourceCursor,
			prompt: "Do rows change after they are written?",
			help: "Orders, customers and balances change. Clicks, logs and readings do not. For a change feed, answering no " +
				"keeps every change as a row of its own.",
			field: yesOrNo("A later version replaces or deletes the earlier one", "Rows are only added").at(func(a *Answers) *bool { return &a.Records.Mutable }),
		},
		{
			key: KeyRecordsKey, label: "Key", recordLabel: "What identifies a row",
			round: asking.Closing, after: KeyRecordsLateBy, skip: "Nothing does; make up a key for each row",
			prompt: "Which columns identify a row?",
			help: "Two rows with the same values here are versions of one thing: usually the source's primary key. Changing " +
				"this later means a new table.",
			field: columnNames("order_id").at(func(a *Answers) *[]string { return &a.Records.Key }),
		},
		{
			key: KeyRecordsOrdering, label: "Ordering", recordLabel: "What tells the newer version",
			after: KeyRecordsKey, none: "None does: the last one written wins",
			prompt: "Which columns tell the newer of two versions of a row?",
			help: "The larger value wins, whatever the order of arrival: a last-modified time or a version number. With " +
				"none, the last one written wins, even if it is older. Changing this later means a new table.",
			field: columnNames("updated_at").at(func(a *Answers) *[]string { return &a.Records.Ordering }),
		},
		{
			key: KeyRecordsUpdates, label: "Where updates land",
			round: asking.Round1, after: KeyRecordsMutable,
			prompt: "Which rows get changed?",
			help: "Changes to recent rows touch few files. Changes all over a large table touch most of them, which calls " +
				"for another design.",
			field: oneOf(
				is(Recent, "Mostly recent ones"),
				is(Uniform, "Old and new alike"),
				is(Unsure, "I do not know"),
			).at(func(a *Answers) *Updates { return &a.Records.Updates }),
		},
		{
			key: KeyRecordsLateBy, label: "Lateness", recordLabel: "How late an update can be",
			round: asking.Round2, after: KeyReadsLookback, skip: "I do not know",
			prompt: "How late can a change arrive?",
			help:   "The longest time between a change at the source and its arrival here, counting outages and replays.",
			field: periodOrZero(
				choice{"1h", "Within the hour"},
				choice{"1d", "Within a day"},
				choice{"7d", "Within a week"},
				choice{"30d", "Within a month"},
			).at(func(a *Answers) *time.Duration { return &a.Records.LateBy }),
		},
		{
			key: KeyRecordsKeyOrder, label: "Order of new keys", recordLabel: "The order of new keys",
			round: asking.Round3, after: KeySizeRecordsProjected, about: KeyRecordsKey,
			prompt: "Is each new key larger than the ones before?",
			help:   "With keys that only grow, most files can be ruled out at once when a row is looked up.",
			field: oneOf(
				is(Random, "No: UUIDs, hashes, e-mail addresses"),
				is(Increasing, "Yes: a sequence, or a time comes first"),
			).at(func(a *Answers) *KeyOrder { return &a.Records.KeyOrder }),
		},
		{
			key: KeyRecordsKeySet, label: "Set of keys", recordLabel: "The set of keys",
			round: asking.Round3, after: KeyRecordsKeyOrder, about: KeyRecordsKey,
			prompt: "Do new keys keep coming?",
			help: "A set that stays about the same size allows a cheap fixed layout, which cannot grow later without a new " +
				"table.",
			field: oneOf(
				is(Growing, "Yes: orders, users, events"),
				is(Bounded, "Hardly: shops, devices, products"),
			).at(func(a *Answers) *KeySet { return &a.Records.KeySet }),
		},
		{
			key: KeyRecordsKeyBytes, label: "Key length", recordLabel: "Bytes in a key",
			round: asking.Round3, after: KeyPartitionBalanced, about: KeyRecordsKey,
			prompt: "How many bytes long is a key, written as text?",
			help:   "Add up all the key's columns. Only keys longer than a UUID change the sizing.",
			field: smallSize[int64](64*KB, "36",
				choice{"36", "A UUID, or shorter"},
				choice{"64", "A long hash, or two ids"},
				choice{"128", "A URL or a path"},
			).at(func(a *Answers) *int64 { return &a.Records.KeyBytes }),
		},
		{
			key: KeyRecordsDeletes, label: "Deletes",
			round: asking.Round2, after: KeyPartitionChangeLater,
			prompt: "What should happen when the source deletes a row?",
			help: "Privacy rules usually need the row gone. Keeping it with a mark leaves a history, and every query must " +
				"then filter it out.",
			field: oneOf(
				is(NoDeletes, "Rows are never deleted"),
				is(HardDeletes, "Remove the row"),
				is(SoftDeletes, "Keep the row, marked as deleted"),
			).at(func(a *Answers) *Deletes { return &a.Records.Deletes }),
		},
		{
			key: KeyRecordsDeleteWhen, label: "Delete marker", recordLabel: "What marks a delete",
			round: asking.Round2, after: KeyRecordsDeletes,
			prompt: "Which column marks a row as deleted?",
			help: "A delete arrives as a row with its key and a certain value in this column, such as op = D or deleted = " +
				"true.",
			field: marker().at(func(a *Answers) *Marker { return &a.Records.DeleteWhen }),
		},
		{
			key: KeyRecordsPartial, label: "Partial updates", recordLabel: "Updates carry only some columns",
			prompt: "Do updates carry only the columns that changed?",
			help: "If so, a column that an update leaves null keeps its stored value, and no update can set a column to " +
				"null.",
			field: yesOrNo("The other columns are null", "Each update is the whole row").at(func(a *Answers) *bool { return &a.Records.Partial }),
		},
		{
			key: KeyRecordsBytes, label: "Size of a row",
			round: asking.Round2, after: KeyRecordsDeleteWhen, skip: "I do not know",
			prompt: "About how many bytes is one row?",
			help:   "As stored, after compression. It turns the table's size into a number of rows.",
			field: smallSize[Bytes](GB, "400 or 2KB",
				choice{"100", "A few numbers and ids"},
				choice{"400", "A few dozen columns"},
				choice{"2KB", "A wide row, or some text"},
				choice{"10KB", "A document"},
			).at(func(a *Answers) *Bytes { return &a.Records.Bytes }),
		},
		{
			key: KeySizeNow, label: "Size today",
			round: asking.Round2, after: KeyReadsFilters, skip: "I do not know",
			prompt: "How large is the data today, compressed?",
			help:   "What the first load will bring, as Parquet. That is often a fifth to a tenth of its size as JSON or CSV.",
			field: tableSize(parseBytes,
				choice{"0", "It starts empty"},
				choice{"10GB", ""},
				choice{"100GB", ""},
				choice{"1TB", ""},
				choice{"10TB", ""},
			).at(func(a *Answers) *Bytes { return &a.Size.Now }),
		},
		{
			key: KeySizeProjected, label: "Size in three years",
			round: asking.Round2, after: KeySizeNow,
			prompt: "How large will the table be in three years, compressed?",
			help: "The design is made for this size, since the layout is hard to change later. A guess within a factor of " +
				"two will do. Count it as Parquet, often a fifth to a tenth of JSON or CSV.",
			field: tableSize(positive(parseBytes),
				choice{"10GB", ""},
				choice{"100GB", ""},
				choice{"500GB", ""},
				choice{"2TB", ""},
				choice{"20TB", ""},
			).at(func(a *Answers) *Bytes { return &a.Size.Projected }),
		},
		{
			key: KeySizeRecordsNow, label: "Rows today",
			round: asking.Round3, after: KeyTableOwner, skip: "I do not know",
			prompt: "How many rows are there today?",
			help:   "What the first load will bring. Count each key once.",
			field: count(parseCount,
				choice{"0", "It starts empty"},
				choice{"10M", "Ten million"},
				choice{"100M", "A hundred million"},
				choice{"1B", "A billion"},
				choice{"10B", "Ten billion"},
			).at(func(a *Answers) *Count { return &a.Size.RecordsNow }),
		},
		{
			key: KeySizeRecordsProjected, label: "Rows in three years",
			round: asking.Round3, after: KeySizeRecordsNow, skip: "I do not know",
			prompt: "How many rows will there be in three years?",
			help: "The structure that finds a row by its key is sized once, from this number. Count each key once, and guess" +
				" high.",
			field: count(parsePositiveCount,
				choice{"10M", "Ten million"},
				choice{"100M", "A hundred million"},
				choice{"1B", "A billion"},
				choice{"10B", "Ten billion"},
				choice{"100B", "A hundred billion"},
			).at(func(a *Answers) *Count { return &a.Size.RecordsProjected }),
		},
		{
			key: KeySizeHistory, label: "History in the first load", recordLabel: "How far back the first load reaches",
			round: asking.Round2, after: KeyPartitionStable,
			prompt: "How far back does the first load reach?",
			help:   "In a table divided by time, old data adds partitions to those of the next three years.",
			field: periodOrZero(
				choice{"0s", "No history"},
				choice{"1y", "A year"},
				choice{"3y", "Three years"},
				choice{"10y", "Ten years"},
			).at(func(a *Answers) *time.Duration { return &a.Size.History }),
		},
	}
}
