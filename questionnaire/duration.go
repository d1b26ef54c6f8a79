package questionnaire

import (
	"fmt"
	"math/big"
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
	{month, "monthly", []string{"mo", "month", "months"}, false},
	{7 * day, "weekly", []string{"w", "wk", "wks", "week", "weeks"}, false},
	{day, "daily", []string{"d", "day", "days"}, true},
	{time.Hour, "hourly", []string{"h", "hr", "hrs", "hour", "hours"}, true},
	{time.Minute, "minutely", []string{"m", "min", "mins", "minute", "minutes"}, true},
	{time.Second, "secondly", []string{"s", "sec", "secs", "second", "seconds"}, true},
	{time.Millisecond, "", []string{"ms", "millis", "millisecond", "milliseconds"}, false},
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

// ParseDuration reads a duration above zero, such as 90s, 1h30m, 2 weeks, daily,
// PT5M or 01:30:00. A month is 30 days and a year 365.
func ParseDuration(text string) (time.Duration, error) { return positive(parseDuration)(text) }

// filler is what stands between the parts in "every 1 hour, and 30 minutes".
var filler = regexp.MustCompile(`(?i)^every\s|\band\b|,\s`)

// durationParts cuts a text after each run of letters.
func durationParts(text string) (parts []string) {
	for text != "" {
		rest := strings.TrimLeftFunc(strings.TrimLeftFunc(text, func(r rune) bool { return !isLetter(r) }), isLetter)
		parts, text = append(parts, text[:len(text)-len(rest)]), rest
	}
	return parts
}

func isLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

// inUnits respells the forms of a duration that do not give each part a unit of ours.
func inUnits(text string) (string, error) {
	parts, upper := strings.Split(text, ":"), strings.ToUpper(text)
	switch {
	case len(parts) == 2:
		return "", fmt.Errorf("%.40q is ambiguous: it may be hours and minutes, or minutes and seconds", text)
	case len(parts) == 3:
		return parts[0] + "h" + parts[1] + "m" + parts[2] + "s", nil
	case strings.HasPrefix(upper, "P") && strings.ContainsAny(text, "0123456789"): // ISO 8601
		days, clock, _ := strings.Cut(upper[1:], "T")
		return strings.ToLower(strings.ReplaceAll(days, "M", "mo") + clock), nil
	case !strings.Contains(text, " "):
		return text, nil
	}
	rest := strings.TrimSpace(filler.ReplaceAllString(text, " "))
	if strings.HasPrefix(upper, "EVERY ") && !strings.ContainsAny(rest, "0123456789") {
		rest = "1 " + rest
	}
	return rest, nil
}

func parseDuration(text string) (time.Duration, error) {
	if len(text) > longestQuantity {
		return 0, fmt.Errorf("%.40q is not a duration", text)
	}
	text = strings.Join(strings.Fields(text), " ")
	for _, u := range durationUnits {
		if u.adverb != "" && strings.EqualFold(strings.TrimPrefix(text, "@"), u.adverb) { // as cron has it
			return u.length, nil
		}
	}
	spelt, err := inUnits(text)
	if err != nil {
		return 0, err
	}
	parts := durationParts(spelt)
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
			seconds, whole, err := scaled(part, number.Mul(number, big.NewRat(int64(u.length), int64(time.Second))), 1)
			if err == nil && !whole {
				err = fmt.Errorf("%q is not a whole number of seconds", part)
			}
			return seconds, err
		}
	}
	return 0, fmt.Errorf("%q is not a unit of time: use s, m, h, d, w, mo or y", unit)
}
