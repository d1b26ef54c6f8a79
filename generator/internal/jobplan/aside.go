package jobplan

import (
	"strings"

	"example.com/hudigen/generator/hudi"
	"example.com/hudigen/generator/internal/design"
	"example.com/hudigen/generator/internal/shape"
	"example.com/hudigen/generator/internal/sqltemplate"
	"example.com/hudigen/generator/internal/words"
	"example.com/hudigen/generator/sqltext"
	q "example.com/hudigen/questionnaire"
	"example.com/hudigen/questionnaire/column"
)

// Aside is how a job keeps the messages that it cannot read, as JSON lines under SET_ASIDE_PATH.
type Aside struct {
	// Message is the struct that holds one whole, and Schema is what is read of it for a replay.
	Message, Schema string
	// Reason is SQL over message and its decoded row. It is null for a good one.
	Reason string
	// Whole is the condition of a message that is replayed, which stops the job at any other JSON.
	Whole string
	// Header gives the id of a message's schema in the registry, or null. NoRow is the row of one that has none.
	Header, NoRow string
	// Name is SQL that gives the same folder for the same messages, so that a batch which comes again adds none.
	Name string
	// Gauge is the metric that counts them, if the writer reports any, and MetricsKey the option that says so at run time.
	Gauge, MetricsKey string
}

// unfitColumn is where Spark puts JSON that does not fit the declared types.
const unfitColumn = "_corrupt_record"

func aside(d *design.Design) *Aside {
	if !d.SetsAside() {
		return nil
	}
	var cases, needed []string
	when := func(condition, reason string) {
		cases = append(cases, "WHEN "+condition+" THEN "+sqltext.Literal(reason))
	}
	switch d.Workload.Source.Format {
	case q.JSON:
		when("json_object_keys(string(message.value)) IS NULL", "It is not a JSON object")
		when("row."+unfitColumn+" IS NOT NULL", "A value does not fit the type in columns")
		for _, c := range d.Workload.Columns {
			if value := "row." + shape.AsRead(d, c.Name); c.Type.Kind == column.Timestamp || c.Type.Kind == column.TimestampNTZ {
				when(value+" IS NOT NULL AND try_cast("+value+" AS "+c.Type.String()+") IS NULL", c.Name+" is not ISO 8601 text")
			}
		}
	case q.AvroRegistry:
		when("row IS NULL", "It names no schema that the registry has")
	}
	if d.Workload.Source.Format != q.JSON {
		when("row IS NULL OR to_json(row) = '{}'", "It does not fit its schema, or holds no value")
	}
	for _, name := range words.Distinct(d.Merge.Key, d.Merge.Ordering) {
		top, _, nested := strings.Cut(name, ".")
		if d.CopiesColumns(name) && d.Declares(top) && d.Mutable() && (!nested || d.FixedSchema()) {
			when("row."+shape.AsRead(d, name)+" IS NULL", name+" is null")
			needed = append(needed, name)
		}
	}
	a := &Aside{
		Message: "struct(topic, partition, offset, unix_millis(timestamp) AS timestamp, key, value, headers) AS message",
		Schema:  "topic string, partition int, offset bigint, timestamp bigint, key binary, value binary, headers array<struct<key: string, value: binary>>",
		Reason:  "CASE " + strings.Join(cases, " ") + " END",
		Whole:   shape.Check("value IS NOT NULL AND offset IS NOT NULL", sqltemplate.Stop("bad replay")),
		Header:  "IF(hex(substring(message.value, 1, 5)) RLIKE '^00.{8}$', bigint(conv(hex(substring(message.value, 1, 5)), 16, 10)), NULL)",
		NoRow:   "CAST(NULL AS struct<" + each(needed, "%s: void") + ">)",
		Name:    "concat(min(timestamp), '-', hex(bit_xor(xxhash64(topic, partition, offset, value))))",
	}
	if d.Workload.Operations.Metrics != q.NoMetrics {
		a.Gauge, a.MetricsKey = d.Workload.Table.Name+"."+design.SetAsideMetric, hudi.MetricsOn
	}
	return a
}
