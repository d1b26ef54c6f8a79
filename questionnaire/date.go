package questionnaire

import (
	"fmt"
	"regexp"
	"strings"
	"time"
)

var (
	// dateTrimmings are a weekday, a time of day with its zone, and the ending of an ordinal.
	dateTrimmings = regexp.MustCompile(`(?i)^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|[T\s]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?\s*(?:[ap]m)?\s*(?:z|utc|gmt|[-+]\d\d(?::?\d\d)?)?$|(\d)(?:st|nd|rd|th)\b`)
	dateMarks     = strings.NewReplacer("-", " ", "/", " ", ".", " ", ",", " ", "年", " ", "月", " ", "日", " ")
)

// parseDate reads the spellings in which day, month and year cannot be confused, and gives YYYY-MM-DD.
func parseDate(text string) (string, error) {
	var found string
	if len(text) <= longestQuantity {
		bare := dateTrimmings.ReplaceAllString(strings.Join(strings.Fields(text), " "), "$1")
		bare = strings.Join(strings.Fields(dateMarks.Replace(bare)), " ")
		for _, layout := range []string{"2006 1 2", "20060102", "2 1 2006", "1 2 2006", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2006 Jan 2"} {
			t, err := time.Parse(layout, bare)
			switch reading := t.Format(time.DateOnly); {
			case err != nil:
			case found != "" && found != reading:
				return "", fmt.Errorf("%.40q is ambiguous: it may be %s or %s", text, found, reading)
			default:
				found = reading
			}
		}
	}
	if found == "" {
		return "", fmt.Errorf("%.40q is not a date with a clear year, month and day", text)
	}
	return found, nil
}
