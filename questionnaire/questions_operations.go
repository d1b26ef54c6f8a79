package questionnaire

import (
	"example.com/hudigen/questionnaire/internal/asking"
)

// operationQuestions are about the team, the other jobs, and where the team departs from the advice.
func operationQuestions() []Question {
	return []Question{
		{
			Key: KeyOperationsExperience, Label: "Experience with Hudi",
			Round: asking.Round1, After: KeyEngine,
			Prompt: "How much has your team run Hudi?",
			Help: "The designs that write fastest need background work to be watched. A team that is new to Hudi gets one " +
				"with less to look after.",
			field: oneOf(
				is(FirstTime, "This is our first table"),
				is(SomeExperience, "We run a few tables"),
				is(Experienced, "We tune it and are on call for it"),
			).at(func(a *Answers) *Experience { return &a.Operations.Experience }),
			Without: assume("first-time"),
		},
		{
			Key: KeyOperationsSmallFiles, Label: "Small files", RecordLabel: "What to do about small files",
			Round: asking.Round2, After: KeyRecordsBytes, Skip: "Choose for me",
			Prompt: "What should be done about small files?",
			Help: "Frequent writes leave many small files, which slow queries down. Merging them costs time either in each " +
				"write or beside it.",
			field: oneOf(
				is(IgnoreSmallFiles, "Nothing: the fastest writes"),
				is(MergeInBackground, "Merge them every so often"),
				is(MergeInline, "Avoid them while writing: slower writes"),
			).at(func(a *Answers) *SmallFiles { return &a.Operations.SmallFiles }),
			Applies: Condition{Words: "Append-only tables"},
			Without: Fallback{Words: "From the size, the cadence and the partitions"},
		},
		{
			Key: KeyOperationsOtherWriters, Label: "Other writers",
			Round: asking.Round1, After: KeyOperationsExperience,
			Prompt: "Will anything else ever write to this table?",
			Help: "Two jobs that write at once without a shared lock can corrupt the table. A job that runs once a year " +
				"counts as much as one that runs all day.",
			field:   otherWriters().at(func(a *Answers) *[]OtherWriter { return &a.Operations.OtherWriters }),
			Without: requiredToBuild.saying("Required from `prototype` on; `[]` for none"),
		},
		{
			Key: KeyOperationsLocks, Label: "Lock services at hand", RecordLabel: "Lock services that run already",
			Round: asking.Round2, After: KeyOperationsSmallFiles, None: "None of them",
			Prompt: "Which of these do you run already?",
			Help:   "Jobs that share a table take turns through a lock. One that you already operate is better than a new one.",
			field: anyOf(
				is(RunsZooKeeper, "Apache ZooKeeper"),
				is(RunsHive, "A Hive metastore"),
				is(RunsDynamoDB, "Amazon DynamoDB"),
			).at(func(a *Answers) *[]LockService { return &a.Operations.Locks }),
			Applies: Condition{Words: "With several writers"},
		},
		{
			Key: KeyOperationsMetrics, Label: "Metrics", RecordLabel: "Where metrics go",
			Round: asking.Round2, After: KeyOperationsLocks,
			Prompt: "Where should the job send its metrics?",
			Help:   "The monitoring checklist names the metrics to watch there. Without any, it gives commands to run.",
			field: oneOf(
				is(NoMetrics, "Nowhere"),
				is(Prometheus, "Prometheus"),
				is(CloudWatch, "Amazon CloudWatch"),
				is(Datadog, "Datadog"),
			).at(func(a *Answers) *Metrics { return &a.Operations.Metrics }),
			Without: assume("none"),
		},
		{
			Key: KeyOverrides, Label: "Overrides", ShownElsewhere: true,
			Help:  "Decisions that you make yourself, each with a value and a reason.",
			field: mapAt(override(), func(a *Answers) *map[DecisionName]Override { return &a.Overrides }),
		},
		{
			Key: KeyAccept, Label: "Accepted warnings", ShownElsewhere: true, OutOfLock: true,
			Help:  "Warnings that you live with, each with the reason.",
			field: mapAt(acceptance(), func(a *Answers) *map[string]string { return &a.Accept }),
		},
		{
			Key: KeyProperties, Label: "Further properties", ShownElsewhere: true, OutOfLock: true,
			Help:  "Hudi settings beyond the derived ones.",
			field: mapAt(forEngines(prose("gzip")), func(a *Answers) *map[string]string { return &a.Properties }),
		},
	}
}
