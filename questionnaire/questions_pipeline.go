package questionnaire

import (
	"example.com/hudigen/questionnaire/column"
	"example.com/hudigen/questionnaire/internal/asking"
)

// pipelineQuestions are about the pipeline, its table and where it runs.
func pipelineQuestions() []question {
	return []question{
		{
			key: KeyVersion, label: "File version", shownElsewhere: true, outOfLock: true,
			help:  "The version of the answers file's format.",
			field: version(),
		},
		{
			key: KeyName, label: "Pipeline name", own: true, shownElsewhere: true,
			help:  "Names the pipeline's directory and its review branch.",
			field: checked("orders-cdc", CheckName).at(func(a *Answers) *string { return &a.Name }),
		},
		{
			key: KeyDecided, label: "Date of the decision", own: true, shownElsewhere: true, outOfLock: true,
			prompt: "On which date was it decided?",
			help:   "The date on the decision record.",
			field:  date().at(func(a *Answers) *string { return &a.Decided }),
		},
		{
			key: KeyStatus, label: "Status of the decision", own: true, shownElsewhere: true, outOfLock: true,
			prompt: "Has the design been signed off?",
			help:   "The status on the decision record.",
			field: oneOf(
				is(Proposed, "Waiting for review"),
				is(Accepted, "Signed off"),
			).at(func(a *Answers) *Status { return &a.Status }),
		},
		{
			key: KeyNotes, label: "Notes", own: true, shownElsewhere: true, outOfLock: true,
			prompt: "Any notes for the decision record?",
			help:   "Your own Markdown, copied into the decision record as it is.",
			field:  longProse("Replaces the nightly export.").at(func(a *Answers) *string { return &a.Notes }),
		},
		{
			key: KeyStage, label: "Stage", shownElsewhere: true,
			round:  asking.Opening,
			prompt: "How far along is this table?",
			help: "The stage decides how much is asked. You can start low and come back at a higher stage with your answers " +
				"kept.",
			field: oneOf(
				is(Exploring, "Just show me how this would look; write nothing"),
				is(Prototype, "Something that runs today, on defaults"),
				is(Production, "A design to review and launch"),
				is(Scale, "Production, sized for terabytes or billions of rows"),
			).at(func(a *Answers) *Stage { return &a.Stage }),
		},
		{
			key: KeyTableName, label: "Table name", own: true, shownElsewhere: true,
			round: asking.Round2, after: KeyOperationsMetrics,
			prompt: "What is the table called?",
			help:   "The name that queries use. It is stored in the table and is hard to change later.",
			field:  identifier("orders").at(func(a *Answers) *string { return &a.Table.Name }),
		},
		{
			key: KeyTableDatabase, label: "Database", shownElsewhere: true,
			round: asking.Round2, after: KeyTableName,
			prompt: "Which database does the table belong to?",
			help:   "Queries name the table as database.table.",
			field:  identifier("sales").at(func(a *Answers) *string { return &a.Table.Database }),
		},
		{
			key: KeyTableDescription, label: "Description", own: true, shownElsewhere: true, outOfLock: true,
			prompt: "What does the table hold, in a sentence?",
			help:   "It opens the README and the decision record.",
			field:  prose("One row for each order.").at(func(a *Answers) *string { return &a.Table.Description }),
		},
		{
			key: KeyTableOwner, label: "Owner", shownElsewhere: true, outOfLock: true,
			round: asking.Round2, after: KeyTableDatabase,
			prompt: "Which team owns the table?",
			help:   "The decision record and the checklists name the owner as the one to call.",
			field:  prose("data-platform").at(func(a *Answers) *string { return &a.Table.Owner }),
		},
		{
			key: KeyTableTags, label: "Tags", shownElsewhere: true, outOfLock: true,
			help:  "Labels of your own, such as a data classification.",
			field: mapAt(prose("personal"), func(a *Answers) *map[string]string { return &a.Table.Tags }),
		},
		{
			key: KeyTableColumns, label: "Columns after the transform", own: true, shownElsewhere: true,
			round: asking.Round2, after: KeySourceTransform, about: KeySourceTransform,
			prompt: "Which columns does your SELECT give?",
			help: "The writer needs their names and types before it reads a row. Give each as a name and a Spark SQL type, " +
				"with `not null` where it is always filled.",
			field: columnList().at(func(a *Answers) *[]column.Column { return &a.Table.Columns }),
		},
		{
			key: KeyEngine, label: "Engine",
			round: asking.Round1, after: KeyRecordsUpdates,
			prompt: "Which engine will write the table?",
			help: "Pick the one that your team already runs. Spark suits most tables; Flink suits streams that must show up " +
				"within a minute or two.",
			field: oneOf(
				is(Spark, "Apache Spark"),
				is(Flink, "Apache Flink"),
				is(Undecided, "Choose for me"),
			).at(func(a *Answers) *Engine { return &a.Engine }),
		},
		{
			key: KeyRuntimePlatform, label: "Platform", shownElsewhere: true,
			round: asking.Round2, after: KeyOperationsOtherWriters,
			prompt: "What will run the job?",
			help:   "A managed platform brings its own Hudi release and its own way to submit a job.",
			field: oneOf(
				is(Submit, "Our own cluster or machine"),
				is(EMR, "Amazon EMR"),
				is(EMRServerless, "Amazon EMR Serverless"),
				is(GlueJobs, "AWS Glue"),
				is(Dataproc, "Google Dataproc"),
				is(Kubernetes, "Kubernetes"),
			).at(func(a *Answers) *Platform { return &a.Runtime.Platform }),
		},
		{
			key: KeyRuntimeHudi, label: "Hudi release", recordLabel: "The writer's Hudi release",
			round: asking.Round2, after: KeyRuntimePlatform,
			prompt: "Which Hudi release will the job run with?",
			help:   "On a managed platform, its release notes say which one it ships. Elsewhere, take the newest.",
			field: oneOf(
				is(Hudi120, "The newest"),
				is(Hudi111, ""),
				is(Hudi102, ""),
				is(Hudi0150, "The last before 1.0"),
			).at(func(a *Answers) *Release { return &a.Runtime.Hudi }),
		},
		{
			key: KeyRuntimeScheduler, label: "Scheduler", shownElsewhere: true,
			round: asking.Round2, after: KeyRuntimeHudi,
			prompt: "What will start each run?",
			help:   "With Airflow you also get a DAG. Anything else can call the submit script.",
			field: oneOf(
				is(NoScheduler, "Cron, or something else of ours"),
				is(Airflow, "Apache Airflow"),
			).at(func(a *Answers) *Scheduler { return &a.Runtime.Scheduler }),
		},
		{
			key: KeyStorage, label: "Storage",
			round: asking.Round2, after: KeyTableColumns,
			prompt: "Where will the table's files be kept?",
			help: "This decides which query engines can read the table and how several jobs can share it. The path itself is" +
				" given when the job starts.",
			field: oneOf(
				is(S3, "Amazon S3"),
				is(GCS, "Google Cloud Storage"),
				is(Azure, "Azure Data Lake Storage"),
				is(HDFS, "A Hadoop cluster"),
				is(Local, "A local disk"),
			).at(func(a *Answers) *Storage { return &a.Storage }),
		},
	}
}
