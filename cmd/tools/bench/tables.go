//go:build unix

package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	q "example.com/hudigen/questionnaire"
)

const (
	baseTables = 100
	// maxNewSeconds is for ten times as many.
	maxNewSeconds = 5
)

const sharedAnswers = `stage: production
engine: spark
storage: s3
source: {format: json}
ingest: {mode: continuous, every: 5m}
size: {projected: 10GB}
reads: {patterns: [scan], engines: [spark]}
partition: {by: []}
operations: {experience: some, other_writers: [], metrics: prometheus}
`

var sqlTypes = []string{"text", "bigint", "numeric(12,2)", "timestamp with time zone", "boolean", "character varying(80)", "date", "uuid"}

// manyTables has new write the pipeline of a database from its dump, up to the most tables that one can have.
func manyTables(_ context.Context, b *bench) (contenders []*contender, targets []target, err error) {
	answers := b.path("shared.yaml")
	if err := (file{text: sharedAnswers}).write(answers); err != nil {
		return nil, nil, err
	}
	for _, count := range []int{baseTables, 10 * baseTables, q.MaxTables / 10, q.MaxTables} {
		dump := b.path(fmt.Sprintf("%d.sql", count))
		if err := (file{text: dumpOf(count)}).write(dump); err != nil {
			return nil, nil, err
		}
		contenders = append(contenders, &contender{
			name: "`new`, a database of " + counted(count, "tables"), dir: b.scratch,
			commands: [][]string{{b.hudigen, "new", "shop", "--answers", answers, "--schema", dump, "--tables", "*", "--no-git"}},
			before:   func() error { return os.RemoveAll(b.path("shop")) },
			verify: func([]byte) error {
				_, err := os.Stat(b.path("shop", "conf", "tables", fmt.Sprintf("table_%d.properties", count-1)))
				return err
			},
		})
	}
	return contenders, []target{
		{name: contenders[1].name + ": time", figure: contenders[1].time, limit: maxNewSeconds, unit: seconds},
		growth(contenders[1], contenders[0]), growth(contenders[3], contenders[2]),
	}, nil
}

// dumpOf gives tables of 5 to 20 columns, of which every tenth has no key.
func dumpOf(tables int) string {
	var text strings.Builder
	text.WriteString("-- PostgreSQL database dump\n")
	for i := range tables {
		fmt.Fprintf(&text, "CREATE TABLE public.table_%d (\n  id_%[1]d bigint NOT NULL", i)
		for c := range 4 + i%16 {
			fmt.Fprintf(&text, ",\n  field_%d %s", c, sqlTypes[(i+c)%len(sqlTypes)])
		}
		if text.WriteString("\n);\n"); i%10 > 0 {
			fmt.Fprintf(&text, "ALTER TABLE ONLY public.table_%d ADD CONSTRAINT table_%[1]d_pkey PRIMARY KEY (id_%[1]d);\n", i)
		}
	}
	return text.String()
}
