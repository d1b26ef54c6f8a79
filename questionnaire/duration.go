package questionnaire

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	day  = 24 * time.Hour
	year = 365 * day
	// longestDuration leaves room to add a few durations without overflow.
	longestDuration = 100 * year
)

var durationUnits = []struct {
	length  time.Duration
	adverb  string
	names   []string
	written bool // FormatDuration uses it, by its first name
}{
	{year, "yearly", []string{"y", "yr", "yrs", "year", "years"}, true},
	{30 * day, "monthly", []string{"mo", "month", "months"}, false},
	{7 * day, "weekly", []string{"w", "wk", "wks", "week", "weeks"}, false},
	{day, "daily", []string{"d", "day", "days"}, true},
	{time.Hour, "hourly", []string{"h", "hr", "hrs", "hour", "hours"}, true},
	{time.Minute, "minutely", []string{"m", "min", "mins", "minute", "minutes"}, true},
	{time.Second, "secondly", []string{"s", "sec", "secs", "second", "seconds"}, true},
}

// FormatDuration gives a duration in the largest unit that holds it exactly: 5m, 41h, 7d, 3y.
func FormatDuration(d time.Duration) string {
	for _, u := range durationUnits {
		if u.written && d >= u.length && d%u.length == 0 {
			return strconv.FormatInt(int64(d/u.length), 10) + u.names[0]
		}
	}
	return d.String()
}

// ParseDuration reads a duration above zero, such as 90s, 1h30m, 2 weeks or
// daily. A month is 30 days and a year 365.
func ParseDuration(text string) (time.Duration, error) { return positive(parseDuration)(text) }

var durationPart = regexp.MustCompile(`[^A-Za-z]+[A-Za-z]*|[A-Za-z]+`)

func parseDuration(text string) (time.Duration, error) {
	text = strings.TrimSpace(text)
	for _, u := range durationUnits {
		if strings.EqualFold(text, u.adverb) {
			return u.length, nil
		}
	}
	parts := durationPart.FindAllString(text, len(durationUnits)+1)
	if len(parts) == 0 || len(parts) > len(durationUnits) {
		return 0, fmt.Errorf("%.40q is not a duration", text)
	}
	var total time.Duration
	for _, part := range parts {
		seconds, err := durationSeconds(part)
		if err != nil {
			return 0, err
		}
		if seconds > int64((longestDuration-total)/time.Second) {
			return 0, fmt.Errorf("%.40q is longer than %s", text, FormatDuration(longestDuration))
		}
		total += time.Duration(seconds) * time.Second
	}
	return total, nil
}

func durationSeconds(part string) (int64, error) {
	number, unit, err := quantity(part, "a duration")
	switch {
	case err != nil:
		return 0, err
	case unit == "" && number.Sign() == 0:
		return 0, nil
	case unit == "":
		return 0, fmt.Errorf("%q has no unit", part)
	case unit == "m" && strings.HasSuffix(part, "M"):
		return 0, fmt.Errorf("%q is ambiguous: m is minutes and mo is months", part)
	}
	for _, u := range durationUnits {
		if slices.Contains(u.names, unit) {
			seconds, whole, err := scaled(part, number, int64(u.length/time.Second))
			if err == nil && !whole {
				err = fmt.Errorf("%q is not a whole number of seconds", part)
			}
			return seconds, err
		}
	}
	return 0, fmt.Errorf("%q is not a unit of time: use s, m, h, d, w, mo or y", unit)
}
