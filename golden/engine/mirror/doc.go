// Package mirror feeds generated pipelines from real databases through real Debezium, and compares the table with its source.
// The same cases run on each writer: a Spark job under the tag engine, and the others under streamer and flink.
package mirror
