package design

import (
	"fmt"
	"strings"

	"example.com/hudigen/generator/hudi"
	q "example.com/hudigen/questionnaire"
)

var fileFormats = []q.Format{q.Parquet, q.JSON, q.CSV, q.Avro}

var listedFiles = Source{
	Kind: q.Files, Phrase: "files",
	Files: true, Listed: true, AtPath: true, formats: fileFormats, readers: ourJobs,
	Streamer: StreamerSource{
		ClassByFormat: map[q.Format]string{
			q.JSON: hudi.JSONFilesSource, q.Parquet: hudi.ParquetFilesSource, q.CSV: hudi.CSVFilesSource, q.Avro: hudi.AvroFilesSource,
		},
		Options: listedOptions,
	},
	Flink: func(d *Design) FlinkSource {
		return FlinkSource{
			Options: []Option{stated(hudi.FlinkConnector, "filesystem", ""), bound(hudi.FlinkPath, d.SourcePathVariable())},
			Stream:  []Option{stated("source.monitor-interval", fmt.Sprintf("%d s", d.lookSeconds()), "")},
		}
	},
}

func listedOptions(d *Design) []Option {
	options := []Option{bound(hudi.FilesRoot, d.SourcePathVariable())}
	switch d.Workload.Source.Format {
	case q.Parquet:
		options = append(options, stated(hudi.MergeSchemas, true, "Files of one batch may differ in their columns; without this, one file's columns stand for all."))
	case q.CSV:
		options = append(options,
			stated(hudi.CSVHeader, true, "Each file opens with a header line."),
			tuned(hudi.CSVByPosition, false, "A header that differs from the declared columns fails the batch; by default it is not looked at."),
			tuned(hudi.CSVMode, "FAILFAST", "So does a line with more or fewer values than the header."))
		if separator := d.Workload.Source.Separator; separator != q.Comma {
			options = append(options, stated(hudi.CSVSeparator, EscapedMark(separator), "What stands between the values."))
		}
		options = append(options,
			stated(hudi.CSVEscape, `"`, "A quote within a value is doubled, as in RFC 4180."),
			stated(hudi.CSVMultiLine, true, "A quoted value may hold a line break."))
	}
	return options
}

// EscapedMark gives a separator as Spark and JSON both read it. A properties file would lose a tab.
func EscapedMark(separator q.Separator) string {
	return strings.ReplaceAll(separator.Mark(), "\t", `\t`)
}
