package questionnaire

import (
	"fmt"
	"strconv"
	"time"

	"example.com/hudigen/questionnaire/internal/asking"
)

// trinoForm allows Starburst's suffix, as in 479-e.1.
var trinoForm = lazily(`^[vV]?([3-9]\d\d)(-e[.\d]*)?$`)

func trinoVersion() codec[int] {
	return measure(func(text string) (int, error) {
		m := trinoForm().FindStringSubmatch(text)
		if m == nil {
			return 0, fmt.Errorf("%.40q is not a version of Trino", text)
		}
		return strconv.Atoi(m[1])
	}, strconv.Itoa, "483", nil)
}

// readQuestions are about the readers, and how the table is divided for them.
func readQuestions() []question {
	return []question{
		{
			key: KeyReadsPatterns, label: "Ways of reading", recordLabel: "Kinds of read",
			round: asking.Round2, after: KeyStorage,
			prompt: "How will the table be read?",
			help: "Jobs that follow the table need its history kept for longer. Seeing each row before and after a change " +
				"costs extra storage.",
			field: someOf(
				is(Scan, "Reports and analysis over many rows"),
				is(Lookup, "Fetching single rows by their key"),
				is(Incremental, "Jobs that take what is new since their last run"),
				is(ChangeFeed, "Jobs that need each row before and after a change"),
			).at(func(a *Answers) *[]Pattern { return &a.Reads.Patterns }),
		},
		{
			key: KeyReadsFilters, label: "Filter columns", recordLabel: "What queries filter on",
			round: asking.Round2, after: KeyReadsCatalogs, skip: "I do not know yet",
			prompt: "Which columns do queries filter on?",
			help: "Think of the WHERE clauses, and name the commonest first. The table is laid out so that those queries " +
				"skip most of its files.",
			field: columnNames("order_date").at(func(a *Answers) *[]string { return &a.Reads.Filters }),
		},
		{
			key: KeyReadsLookback, label: "Lookback", recordLabel: "How far back readers reach",
			round: asking.Round2, after: KeySizeProjected,
			prompt: "How far back must readers be able to go?",
			help: "This covers queries of the table as it was, and a downstream job catching up after an outage. It limits " +
				"old versions of rows only: current rows stay for good.",
			field: period(
				choice{"1d", "A day"},
				choice{"2d", "A weekend"},
				choice{"7d", "A week"},
				choice{"30d", "A month"},
			).at(func(a *Answers) *time.Duration { return &a.Reads.Lookback }),
		},
		{
			key: KeyReadsEngines, label: "Query engines", recordLabel: "Readers",
			round: asking.Round2, after: KeyReadsPatterns,
			prompt: "What will query the table?",
			help: "Name them all. Some engines read only older table formats or lag behind the newest changes, and the " +
				"design allows for that.",
			field: someOf(
				is(ReaderSpark, "Apache Spark"),
				is(ReaderFlink, "Apache Flink"),
				is(Trino, "Trino or Starburst"),
				is(Presto, "PrestoDB"),
				is(ReaderHive, "Apache Hive"),
				is(Athena, "Amazon Athena"),
				is(ReaderBigQuery, "Google BigQuery"),
				is(Redshift, "Amazon Redshift Spectrum"),
				is(Snowflake, "Snowflake"),
				is(Iceberg, "Tools that read only Iceberg"),
				is(Delta, "Tools that read only Delta Lake"),
			).at(func(a *Answers) *[]Reader { return &a.Reads.Engines }),
		},
		{
			key: KeyReadsTrino, label: "Trino's version",
			round: asking.Round2, after: KeyReadsEngines, skip: "I do not know",
			prompt: "Which version of Trino is it?",
			help: "SELECT version() shows it. If there are several, give the oldest. Without it the table gets the old format " +
				"that every version opens.",
			field: trinoVersion().at(func(a *Answers) *int { return &a.Reads.Trino }),
		},
		{
			key: KeyReadsOldestHudi, label: "Oldest reader's Hudi release", recordLabel: "The oldest Hudi that must read it",
			round: asking.Round2, after: KeyReadsTrino, about: KeyReadsEngines, skip: "I do not know",
			prompt: "What is the oldest Hudi release among those readers?",
			help: "Each engine carries its own copy of Hudi, and an old one cannot open a newer table format. The engine's " +
				"documentation names its release. Without it, each reader counts as the oldest that it is likely to be.",
			field: oneOf(
				is(Reads12, ""),
				is(Reads11, ""),
				is(Reads10, ""),
				is(Reads015, ""),
				is(Reads014, ""),
			).at(func(a *Answers) *ReaderRelease { return &a.Reads.OldestHudi }),
		},
		{
			key: KeyReadsCatalogs, label: "Catalogs",
			round: asking.Round2, after: KeyReadsOldestHudi, none: "Nowhere",
			prompt: "Where should the table be registered?",
			help: "Most query engines find tables through a catalog. The job keeps the entry up to date. Spark and Flink can" +
				" do without one.",
			field: anyOf(
				is(CatalogHive, "A Hive metastore"),
				is(CatalogGlue, "AWS Glue Data Catalog"),
				is(CatalogBigQuery, "BigQuery"),
				is(DataHub, "DataHub, for discovery only"),
				is(Polaris, "Apache Polaris"),
			).at(func(a *Answers) *[]Catalog { return &a.Reads.Catalogs }),
		},
		{
			key: KeyPartitionBy, label: "Partitioning",
			round: asking.Round2, after: KeyRecordsOrdering,
			prompt: "How should the table be divided into partitions?",
			help: "A partition is a directory for one day, country or the like; a query that filters on it skips the others." +
				" Small tables are better left whole. Changing this later means a new table.",
			field: scheme().at(func(a *Answers) *Scheme { return &a.Partition.By }),
		},
		{
			key: KeyPartitionStable, label: "Rows stay in their partition", recordLabel: "A row stays in its partition",
			round: asking.Round2, after: KeyPartitionBy, about: KeyPartitionBy,
			prompt: "Does a row stay in the same partition for good?",
			help: "Answer yes only if the value never changes and comes with every update and every delete. A creation date " +
				"usually does; a status or a last-modified date does not. A wrong yes leaves duplicates.",
			field: yesOrNo("The value never changes, and every update and delete has it", "It can change or be missing, or I am not sure").at(func(a *Answers) *bool { return &a.Partition.Stable }),
		},
		{
			key: KeyPartitionBalanced, label: "Partitions of like size", recordLabel: "Partitions are of like size",
			round: asking.Round3, after: KeyRecordsKeySet, about: KeyPartitionBy,
			prompt: "Are the partitions of about the same size?",
			help:   "Days usually are. Countries and customers usually are not.",
			field:  yesOrNo("Within a factor of two or so", "Some are much larger").at(func(a *Answers) *bool { return &a.Partition.Balanced }),
		},
		{
			key: KeyPartitionChangeLater, label: "Plans to repartition", recordLabel: "Another scheme is planned",
			round: asking.Round2, after: KeySizeHistory,
			prompt: "Do you plan to divide the table differently later?",
			help:   "A table keeps its partitioning for life, so such a plan means rewriting it.",
			field:  yesOrNo("This is only for now", "This is meant to stay").at(func(a *Answers) *bool { return &a.Partition.ChangeLater }),
		},
	}
}
