package suggest_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/hudigen/questionnaire/suggest"
)

func TestNearest(t *testing.T) {
	among := []string{"kafka", "kinesis", "files", "s3", "gcs", "production", "prototype", "BLOOM"}
	for word, want := range map[string]string{
		"kafak": "kafka", "KAFKA": "kafka", "file": "files", "s4": "s3", "gsc": "gcs", "prod": "production", "blom": "BLOOM",
		"pro": "", "x": "", "": "", "oracle": "", strings.Repeat("k", 1000): "",
	} {
		assert.Equal(t, want, suggest.Nearest(word, among), word)
	}
}
