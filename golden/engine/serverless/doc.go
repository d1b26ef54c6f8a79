// Package serverless holds the tests of the feeds of SQL Server and Oracle, for which there is no server.
// Debezium's own connectors judge our settings and make the messages.
package serverless
