package questionnaire

import (
	"example.com/hudigen/questionnaire/internal/asking"
)

// operationQuestions are about the team, the other jobs, and where the team departs from the advice.
func operationQuestions() []question {
	return []question{
		{
			key: KeyOperationsExperience, label: "Experience with Hudi",
			round: asking.Round1, after: KeyEngine,
			prompt: "How much has your team run Hudi?",
			help: "The designs that write fastest need background work to be watched. A team that is new to Hudi gets one " +
				"with less to look after.",
			field: oneOf(
				is(FirstTime, "This is our first table"),
				is(SomeExperience, "We run a few tables"),
				is(Experienced, "We tune it and are on call for it"),
			).at(func(a *Answers) *Experience { return &a.Operations.Experience }),
		},
		{
			key: KeyOperationsSmallFiles, label: "Small files", recordLabel: "What to do about small files",
			round: asking.Round2, after: KeyRecordsBytes, skip: "Choose for me",
			prompt: "What should be done about small files?",
			help: "Frequent writes leave many small files, which slow queries down. Merging them costs time either in each " +
				"write or beside it.",
			field: oneOf(
				is(IgnoreSmallFiles, "Nothing: the fastest writes"),
				is(MergeInBackground, "Merge them every so often"),
				is(MergeInline, "Avoid them while writing: slower writes"),
			).at(func(a *Answers) *SmallFiles { return &a.Operations.SmallFiles }),
		},
		{
			key: KeyOperationsOtherWriters, label: "Other writers",
			round: asking.Round1, after: KeyOperationsExperience,
			prompt: "Will anything else ever write to this table?",
			help: "Two jobs that write at once without a shared lock can corrupt the table. A job that runs once a year " +
				"counts as much as one that runs all day.",
			field: otherWriters().at(func(a *Answers) *[]OtherWriter { return &a.Operations.OtherWriters }),
		},
		{
			key: KeyOperationsLocks, label: "Lock services at hand", recordLabel: "Lock services that run already",
			round: asking.Round2, after: KeyOperationsSmallFiles, none: "None of them",
			prompt: "Which of these do you run already?",
			help:   "Jobs that share a table take turns through a lock. One that you already operate is better than a new one.",
			field: anyOf(
				is(RunsZooKeeper, "Apache ZooKeeper"),
				is(RunsHive, "A Hive metastore"),
				is(RunsDynamoDB, "Amazon DynamoDB"),
			).at(func(a *Answers) *[]LockService { return &a.Operations.Locks }),
		},
		{
			key: KeyOperationsMetrics, label: "Metrics", recordLabel: "Where metrics go",
			round: asking.Round2, after: KeyOperationsLocks,
			prompt: "Where should the job send its metrics?",
			help:   "The monitoring checklist names the metrics to watch there. Without any, it gives commands to run.",
			field: oneOf(
				is(NoMetrics, "Nowhere"),
				is(Prometheus, "Prometheus"),
				is(CloudWatch, "Amazon CloudWatch"),
				is(Datadog, "Datadog"),
			).at(func(a *Answers) *Metrics { return &a.Operations.Metrics }),
		},
		{
			key: KeyOverrides, label: "Overrides", shownElsewhere: true,
			help:  "Decisions that you make yourself, each with a value and a reason.",
			field: mapAt(override(), func(a *Answers) *map[DecisionName]Override { return &a.Overrides }),
		},
		{
			key: KeyAccept, label: "Accepted warnings", shownElsewhere: true, outOfLock: true,
			help:  "Warnings that you live with, each with the reason.",
			field: mapAt(acceptance(), func(a *Answers) *map[string]string { return &a.Accept }),
		},
		{
			key: KeyProperties, label: "Further properties", shownElsewhere: true, outOfLock: true,
			help:  "Hudi settings beyond the derived ones.",
			field: mapAt(forEngines(prose("gzip")), func(a *Answers) *map[string]string { return &a.Properties }),
		},
	}
}
