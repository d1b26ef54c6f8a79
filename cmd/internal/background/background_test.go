package background

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAPanicFailsOnlyItsOwnItem(t *testing.T) {
	results, errs := Map([]int{4, 0, 2}, func(n int) (int, error) { return 8 / n, nil })
	assert.Equal(t, []int{2, 0, 4}, results)
	assert.NoError(t, errs[0])
	assert.ErrorContains(t, errs[1], "divide by zero")
	assert.NoError(t, errs[2])
}

func TestReadSurvivesAPanicAndAReaderThatNeverEnds(t *testing.T) {
	_, err := Read(t.Context(), "orders.avsc", func() (int, error) { panic("boom") })
	assert.ErrorContains(t, err, "at orders.avsc: boom")

	ctx, cancel := context.WithCancel(t.Context())
	_, err = Read(ctx, "<stdin>", func() (int, error) {
		cancel()
		<-t.Context().Done()
		return 0, nil
	})
	assert.ErrorIs(t, err, context.Canceled)
}
