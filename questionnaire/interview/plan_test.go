package interview

import (
	"testing"

	"github.com/stretchr/testify/assert"

	q "example.com/hudigen/questionnaire"
)

func TestEveryQuestionHasOnePlace(t *testing.T) {
	places := map[q.Key]int{}
	for _, p := range agenda() {
		places[p.Key]++
	}
	for _, asked := range q.Questions {
		if asked.Prompt != "" {
			assert.Equal(t, 1, places[asked.Key], asked.Key)
		}
	}
	assert.Equal(t, "Size in three years", labelOf(q.KeySizeProjected))
}
