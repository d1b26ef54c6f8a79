// Package flink holds the tests that run generated Flink pipelines. With the tag engine they write
// to files in Hudi's place; with the tag flink they run whole, on the connector that HUDI_JARS names.
package flink
