package design

import (
	"fmt"
	"strings"

	q "example.com/hudigen/questionnaire"
)

// settleAnswers applies the conditions and defaults that the questions carry. The steps after it add those that rest on a decision.
func (d *Design) settleAnswers() {
	d.settleKind()
	d.Workload.Settle(d.Standings)
}

func (d *Design) checkKey() {
	if d.Mutable() && d.Workload.Has(q.KeyRecordsKey) && len(d.Workload.Records.Key) == 0 {
		d.conflict(q.KeyRecordsKey, "an update needs a key to find its row", "name the columns that identify a row", q.KeyRecordsMutable)
	}
}

func (d *Design) settleSize() {
	s := &d.Workload.Size
	switch {
	case d.Workload.IsMeasured():
		d.estimateFromMeasurements()
	case !d.Standings[q.KeySizeProjected].Required:
		assumeChoice(d, q.KeySizeProjected, &s.Projected, max(defaultSize, s.Now))
	case !d.Workload.Has(q.KeySizeProjected):
		s.Projected = defaultSize // until the interview gets there
	}
}

func (d *Design) settleReads() {
	if !d.Standings[q.KeyReadsEngines].Required {
		own := []q.Reader{q.Reader(d.Writer.Engine)}
		assume(d, q.KeyReadsEngines, &d.Workload.Reads.Engines, own, listText(own))
	}
	d.settleOldestReader()
}

func listText[T ~string](values []T) string {
	return fmt.Sprintf("[%s]", Join(values))
}

// Join lists values with commas.
func Join[T ~string](values []T) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
	}
	return strings.Join(texts, ", ")
}
