package record

import (
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/settings"
	q "example.com/hudigen/questionnaire"
)

// permissions lists what this job may need to do, and to what.
func permissions(d *design.Design) points {
	written, read := []string{"TABLE_PATH"}, []string{"PIPELINE_URI"}
	if d.Checkpointed() && !d.From(q.JDBC) {
		written = append(written, "CHECKPOINT_PATH")
	}
	if d.SetsAside() {
		written = append(written, "SET_ASIDE_PATH")
	}
	if d.FromEvents() {
		written = append(written, "EVENTS_TABLE_PATH")
	}
	if d.From(q.Files, q.HudiTable, q.DataFrame) {
		read = append(read, "SOURCE_PATH")
	}
	write, readOnly := storageRights(d.W.Storage)
	platform, database := d.W.Runtime.Platform, Code(d.W.Table.Database)

	var list points
	list.add(true, codes(written), "%s", write)
	list.add(true, codes(read)+either(d.FromEvents(), "; the announced files", "")+"; any `EXTRA_JARS`, `EXTRA_PROPERTIES_FILE` or data of a first load", "%s", readOnly)
	list.add(d.SyncsTo(q.CatalogGlue), "Glue's catalog, its database "+database+" and the tables there", "%s", codes([]string{
		"glue:GetDatabase", "glue:CreateDatabase", "glue:GetTable", "glue:CreateTable", "glue:UpdateTable", "glue:GetPartition*",
		"glue:CreatePartition", "glue:UpdatePartition", "glue:DeletePartition", "glue:Batch*Partition",
	}))
	list.add(d.Lock == design.DynamoDBLock, "The DynamoDB table "+Code(settings.DynamoDBLockTable), "%s", codes([]string{
		"dynamodb:DescribeTable", "dynamodb:CreateTable", "dynamodb:GetItem", "dynamodb:PutItem", "dynamodb:UpdateItem", "dynamodb:DeleteItem",
	}))
	list.add(d.W.Operations.Metrics == q.CloudWatch, "CloudWatch", "`cloudwatch:PutMetricData`")
	list.add(d.From(q.S3Events), "`SQS_QUEUE_URL`", "`sqs:GetQueueAttributes`, `sqs:ReceiveMessage` and `sqs:DeleteMessage`")
	list.add(d.From(q.Kinesis), "The Kinesis stream", "`kinesis:ListShards`, `kinesis:GetShardIterator` and `kinesis:GetRecords`")
	list.add(d.From(q.GCSEvents), "`PUBSUB_SUBSCRIPTION` and its project", "`roles/pubsub.subscriber` and `roles/monitoring.viewer`")
	list.add(d.SyncsTo(q.CatalogBigQuery), "The BigQuery dataset "+database+" and its project", "`roles/bigquery.dataEditor` and `roles/bigquery.jobUser`")

	list.add(platform == q.GlueJobs, "The log groups `/aws-glue/*`", "`logs:CreateLogGroup`, `logs:CreateLogStream` and `logs:PutLogEvents`")
	list.add(platform == q.Dataproc, "The cluster's project", "`roles/dataproc.worker`")
	list.add(platform == q.Kubernetes, "Pods, services, config maps and volume claims in `K8S_NAMESPACE`", "Create, get, list, watch, patch and delete")
	list.add(true, "For whoever starts the job", "%s", starterRights[platform])
	return list
}

func storageRights(storage q.Storage) (write, read string) {
	switch storage {
	case q.S3:
		return "`s3:GetObject`, `s3:PutObject`, `s3:DeleteObject` and `s3:AbortMultipartUpload`; `s3:ListBucket` on the bucket", "`s3:GetObject`; `s3:ListBucket` on the bucket"
	case q.GCS:
		return "`roles/storage.objectUser`", "`roles/storage.objectViewer`"
	case q.Azure:
		return "Storage Blob Data Contributor", "Storage Blob Data Reader"
	}
	return "Read, write and delete", "Read and list"
}

var starterRights = map[q.Platform]string{
	q.EMR:           "`elasticmapreduce:AddJobFlowSteps`, `DescribeStep` and `DescribeCluster`",
	q.EMRServerless: "`emr-serverless:StartJobRun`, `GetJobRun`, `CancelJobRun`, `GetApplication` and `StartApplication`; `iam:PassRole` on the job's role",
	q.GlueJobs:      "`glue:GetJob`, `StartJobRun`, `GetJobRun`, `GetJobRuns` and `BatchStopJobRun`; to create it, `glue:CreateJob` and `iam:PassRole` on the job's role",
	q.Dataproc:      "`roles/dataproc.editor`",
	q.Kubernetes:    "Create, get and delete `sparkapplications`; get `sparkapplications/status`; read pods and their logs",
}
