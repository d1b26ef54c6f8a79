//go:build unix

package main

import (
	"bytes"
	"context"
	_ "embed" // For procedures.py.
	"encoding/json"
	"fmt"
	"net/http/httptest"
)

const (
	manyInstants      = 5_000
	maxInspectSeconds = 3
	maxInspectMemory  = 300e6
	minLeadOverSpark  = 20
)

//go:embed procedures.py
var proceduresScript []byte

// inspections need Spark, and run in place of the other comparisons.
var inspections = []comparison{
	{"disk", 5, largeTables},
	{"s3", 1, requestsToS3},
	{"spark", 3, againstProcedures},
}

// report is what both contenders print. Only Spark's has Seconds.
type report struct {
	Tables  []figures
	Seconds float64
}

// read refuses a run whose figures are not those of the files that were made.
func (t *madeTable) read(output []byte) (got report, err error) {
	if err := json.Unmarshal(output, &got); err != nil {
		return got, err
	}
	if len(got.Tables) != 1 || got.Tables[0] != t.want {
		return got, fmt.Errorf("it found %+v, and the table has %+v", got.Tables, t.want)
	}
	return got, nil
}

// inspecting allows exit code 1: so long a timeline is a finding.
func (b *bench) inspecting(t *madeTable, location string, env ...string) *contender {
	return &contender{
		name: "`inspect`, " + t.name, dir: b.scratch, mayExit: 1,
		commands: [][]string{append(append([]string{"env"}, env...), b.hudigen, "inspect", "--json", location)},
		verify:   func(output []byte) error { _, err := t.read(output); return err },
	}
}

// largeTables reads a timeline of JSON, and one of Avro.
func largeTables(ctx context.Context, b *bench) (contenders []*contender, targets []target, err error) {
	for _, version := range []int{6, 9} {
		for _, instants := range []int{manyInstants / 10, manyInstants} {
			t, err := b.multiply(ctx, version, instants)
			if err != nil {
				return nil, nil, err
			}
			contenders = append(contenders, b.inspecting(t, t.dir))
		}
		small, large := contenders[len(contenders)-2], contenders[len(contenders)-1]
		bounds := within(large, maxInspectSeconds)
		bounds[1].limit = maxInspectMemory
		targets = append(append(targets, bounds...), growth(large, small))
	}
	return contenders, targets, nil
}

func requestsToS3(ctx context.Context, b *bench) ([]*contender, []target, error) {
	t, err := b.multiply(ctx, 9, manyInstants)
	if err != nil {
		return nil, nil, err
	}
	bucket, err := newBucket(t.dir)
	if err != nil {
		return nil, nil, err
	}
	server := httptest.NewServer(bucket)
	context.AfterFunc(ctx, server.Close)
	reading := b.inspecting(t, "s3://lake", "AWS_ENDPOINT_URL="+server.URL, "AWS_EC2_METADATA_DISABLED=true", "AWS_ACCESS_KEY_ID=made-up", "AWS_SECRET_ACCESS_KEY=made-up")
	reading.name += ", on S3"
	reading.before = func() error { bucket.lists.Store(0); bucket.gets.Store(0); return nil }

	// Each instant is read once, and a listing is worth a request for each 400 objects.
	requests := func(n float64) string { return counted(int(n), "requests") }
	return []*contender{reading}, []target{
		{name: "`inspect` on S3: GetObject", figure: func() float64 { return float64(bucket.gets.Load()) }, limit: manyInstants + 10, unit: requests},
		{name: "`inspect` on S3: ListObjectsV2", figure: func() float64 { return float64(bucket.lists.Load()) }, limit: float64(len(bucket.keys) / 400), unit: requests},
	}, nil
}

func againstProcedures(ctx context.Context, b *bench) ([]*contender, []target, error) {
	t, err := b.multiply(ctx, 9, manyInstants)
	if err != nil {
		return nil, nil, err
	}
	command, err := b.sparkSubmit(proceduresScript, t.dir)
	ours, inside := b.inspecting(t, t.dir), []float64{}
	theirs := &contender{
		name: "Spark's `show_commits` and `show_fsview_latest`, the same table", dir: b.scratch, commands: [][]string{command},
		verify: func(output []byte) error {
			got, err := t.read(output[max(0, bytes.LastIndex(output, []byte(`{"tables"`))):]) // Hudi prints warnings there too.
			inside = append(inside, got.Seconds)
			return err
		},
	}
	return []*contender{ours, theirs}, []target{
		{name: "`inspect`: speed against Spark", figure: ratio(theirs, ours), limit: minLeadOverSpark, least: true, unit: times},
		{name: "`inspect`: speed against the two calls alone, in a session that is up", figure: func() float64 { return median(inside[1:]) / ours.time() }, limit: 1, least: true, unit: times},
	}, err
}
