package questionnaire

import (
	"strings"

	"example.com/hudigen/questionnaire/column"
	"example.com/hudigen/questionnaire/internal/asking"
)

// pipelineQuestions are about the pipeline, its table and where it runs.
func pipelineQuestions() []Question {
	return []Question{
		{
			Key: KeyVersion, Label: "File version", ShownElsewhere: true, OutOfLock: true,
			Help:    "The version of the answers file's format.",
			field:   version(),
			Without: Fallback{Words: "`1`"},
		},
		{
			Key: KeyName, Label: "Pipeline name", Own: true, ShownElsewhere: true,
			Help:    "Names the pipeline's directory and its review branch.",
			field:   checked("orders-cdc", CheckName).at(func(a *Answers) *string { return &a.Name }),
			Without: Fallback{Words: "NAME. It is stored, so the directory can be renamed"},
		},
		{
			Key: KeyDecided, Label: "Date of the decision", Own: true, ShownElsewhere: true, OutOfLock: true,
			Prompt:  "On which date was it decided?",
			Help:    "The date on the decision record.",
			field:   date().at(func(a *Answers) *string { return &a.Decided }),
			Without: Fallback{Words: "Today, or `SOURCE_DATE_EPOCH`"},
		},
		{
			Key: KeyStatus, Label: "Status of the decision", Own: true, ShownElsewhere: true, OutOfLock: true,
			Prompt: "Has the design been signed off?",
			Help:   "The status on the decision record.",
			field: oneOf(
				is(Proposed, "Waiting for review"),
				is(Accepted, "Signed off"),
			).at(func(a *Answers) *Status { return &a.Status }),
			Without: assume("proposed"),
		},
		{
			Key: KeyNotes, Label: "Notes", Own: true, ShownElsewhere: true, OutOfLock: true,
			Prompt: "Any notes for the decision record?",
			Help:   "Your own Markdown, copied into the decision record as it is.",
			field:  longProse("Replaces the nightly export.").at(func(a *Answers) *string { return &a.Notes }),
		},
		{
			Key: KeyStage, Label: "Stage", ShownElsewhere: true,
			Round:  asking.Opening,
			Prompt: "How far along is this table?",
			Help: "The stage decides how much is asked. You can start low and come back at a higher stage with your answers " +
				"kept.",
			field: oneOf(
				is(Exploring, "Just show me how this would look; write nothing"),
				is(Prototype, "Something that runs today, on defaults"),
				is(Production, "A design to review and launch"),
				is(Scale, "Production, sized for terabytes or billions of rows"),
			).at(func(a *Answers) *Stage { return &a.Stage }),
			Without: required,
		},
		{
			Key: KeyTableName, Label: "Table name", Own: true, ShownElsewhere: true,
			Round: asking.Round2, After: KeyOperationsMetrics,
			Prompt:  "What is the table called?",
			Help:    "The name that queries use. It is stored in the table and is hard to change later.",
			field:   checked("orders", checkIdentifier).at(func(a *Answers) *string { return &a.Table.Name }),
			Without: Fallback{"NAME with `_` for `-`", tableNamedAfterPipeline},
		},
		{
			Key: KeyTableDatabase, Label: "Database", ShownElsewhere: true,
			Round: asking.Round2, After: KeyTableName,
			Prompt:  "Which database does the table belong to?",
			Help:    "Queries name the table as database.table.",
			field:   checked("sales", checkIdentifier).at(func(a *Answers) *string { return &a.Table.Database }),
			Without: assume("default"),
		},
		{
			Key: KeyTableDescription, Label: "Description", Own: true, ShownElsewhere: true, OutOfLock: true,
			Prompt: "What does the table hold, in a sentence?",
			Help:   "It opens the README and the decision record.",
			field:  prose("One row for each order.").at(func(a *Answers) *string { return &a.Table.Description }),
		},
		{
			Key: KeyTableOwner, Label: "Owner", ShownElsewhere: true, OutOfLock: true,
			Round: asking.Round2, After: KeyTableDatabase,
			Prompt: "Which team owns the table?",
			Help:   "The decision record and the checklists name the owner as the one to call.",
			field:  prose("data-platform").at(func(a *Answers) *string { return &a.Table.Owner }),
		},
		{
			Key: KeyTableTags, Label: "Tags", ShownElsewhere: true, OutOfLock: true,
			Help:  "Labels of your own, such as a data classification.",
			field: mapAt(prose("personal"), func(a *Answers) *map[string]string { return &a.Table.Tags }),
		},
		{
			Key: KeyTableColumns, Label: "Columns after the transform", Own: true, ShownElsewhere: true,
			Round: asking.Round2, After: KeySourceTransform, Concerns: KeySourceTransform,
			Prompt: "Which columns does your SELECT give?",
			Help: "The writer needs their names and types before it reads a row. Give each as a name and a Spark SQL type, " +
				"with `not null` where it is always filled.",
			field:   columnList().at(func(a *Answers) *[]column.Column { return &a.Table.Columns }),
			Applies: when("With a transform", func(a *Answers) bool { return a.Source.Transform != "" }, "there is no transform"),
			Without: Fallback{Words: "Required under Flink, or the streamer with a schema file"},
		},
		{
			Key: KeyEngine, Label: "Engine",
			Round: asking.Round1, After: KeyRecordsUpdates,
			Prompt: "Which engine will write the table?",
			Help: "Pick the one that your team already runs. Spark suits most tables; Flink suits streams that must show up " +
				"within a minute or two.",
			field: oneOf(
				is(Spark, "Apache Spark"),
				is(Flink, "Apache Flink"),
				is(Undecided, "Choose for me"),
			).at(func(a *Answers) *Engine { return &a.Engine }),
			Without: assume("undecided"),
		},
		{
			Key: KeyRuntimePlatform, Label: "Platform", ShownElsewhere: true,
			Round: asking.Round2, After: KeyOperationsOtherWriters,
			Prompt: "What will run the job?",
			Help:   "A managed platform brings its own Hudi release and its own way to submit a job.",
			field: oneOf(
				is(Submit, "Our own cluster or machine"),
				is(EMR, "Amazon EMR"),
				is(EMRServerless, "Amazon EMR Serverless"),
				is(GlueJobs, "AWS Glue"),
				is(Dataproc, "Google Dataproc"),
				is(Kubernetes, "Kubernetes"),
			).at(func(a *Answers) *Platform { return &a.Runtime.Platform }),
			Without: assume("submit"),
		},
		{
			Key: KeyRuntimeHudi, Label: "Hudi release", RecordLabel: "The writer's Hudi release",
			Round: asking.Round2, After: KeyRuntimePlatform,
			Prompt: "Which Hudi release will the job run with?",
			Help:   "On a managed platform, its release notes say which one it ships. Elsewhere, take the newest.",
			field: oneOf(
				is(Hudi120, "The newest"),
				is(Hudi111, ""),
				is(Hudi102, ""),
				is(Hudi0150, "The last before 1.0"),
			).at(func(a *Answers) *Release { return &a.Runtime.Hudi }),
			Without: Fallback{"`" + string(Hudi120) + "`; required on a platform", func(a *Answers) Standing {
				if a.Runtime.Platform != Submit && a.Stage.AtLeast(Prototype) {
					return Standing{Required: true}
				}
				return Standing{Default: string(Hudi120)}
			}},
		},
		{
			Key: KeyRuntimeScheduler, Label: "Scheduler", ShownElsewhere: true,
			Round: asking.Round2, After: KeyRuntimeHudi,
			Prompt: "What will start each run?",
			Help:   "With Airflow you also get a DAG. Anything else can call the submit script.",
			field: oneOf(
				is(NoScheduler, "Cron, or something else of ours"),
				is(Airflow, "Apache Airflow"),
			).at(func(a *Answers) *Scheduler { return &a.Runtime.Scheduler }),
			Applies: Condition{Words: "Scheduled pipelines"},
			Without: assume("none"),
		},
		{
			Key: KeyStorage, Label: "Storage",
			Round: asking.Round2, After: KeyTableColumns,
			Prompt: "Where will the table's files be kept?",
			Help: "This decides which query engines can read the table and how several jobs can share it. The path itself is" +
				" given when the job starts.",
			field: oneOf(
				is(S3, "Amazon S3"),
				is(GCS, "Google Cloud Storage"),
				is(Azure, "Azure Data Lake Storage"),
				is(HDFS, "A Hadoop cluster"),
				is(Local, "A local disk"),
			).at(func(a *Answers) *Storage { return &a.Storage }),
			Without: requiredInProduction(assume("local")),
		},
	}
}

func tableNamedAfterPipeline(a *Answers) Standing {
	name := strings.ReplaceAll(a.Name, "-", "_")
	switch {
	case name == "":
		return Standing{Default: "my_table"}
	case checkIdentifier(name) == nil:
		return Standing{Default: name}
	}
	return Standing{Required: a.Stage.AtLeast(Prototype), Hint: name + " cannot name a table; give a name of letters, digits and _ that starts with a letter"}
}
