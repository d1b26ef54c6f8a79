package questionnaire

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEachDefaultIsAnAnswerToItsQuestion(t *testing.T) {
	for _, text := range []string{"{name: a-b, stage: prototype}", "{name: a-b, stage: scale, source.envelope: dms}"} {
		a := parsed(t, text)
		a.Settle(map[Key]Standing{})
		for _, q := range Questions {
			if q.Without.standing == nil {
				continue
			}
			if value := q.Without.standing(&a).Default; value != "" {
				assert.NoError(t, new(Answers).Set(q.Key, value), q.Key)
			}
		}
	}
}

func TestSettle(t *testing.T) {
	a := parsed(t, "{stage: prototype, engine: flink, ingest.mode: continuous, source: {format: csv, delivers: snapshot}}")
	standings := map[Key]Standing{KeySourceStart: {Idle: "the source is not a stream"}}
	a.Settle(standings)

	assert.Equal(t, Flink, a.Engine, "an answer wins over the default")
	assert.Equal(t, Comma, a.Source.Separator)
	assert.False(t, a.Has(KeySourceSeparator), "a default is no answer")
	assert.Empty(t, a.Source.Start, "what is idle already gets no default")

	assert.NotEmpty(t, standings[KeySourceDelivers].Idle)
	assert.Equal(t, Changes, a.Source.Delivers)
	assert.True(t, standings[KeyRecordsMutable].Required, "its condition sees source.delivers as settled")
}
