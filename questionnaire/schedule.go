package questionnaire

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/robfig/cron/v3"

	"example.com/hudigen/questionnaire/internal/form"
)

// Cadence is the time between commits.
type Cadence struct {
	Every time.Duration
	// Months is set if it was given in the calendar's months, for which Every is an estimate.
	Months int
}

const month = 30 * day

var monthsForm = regexp.MustCompile(`(?i)^@?(every\s+)?(\d+\s*)?(mo|months?|monthly)$|^P\d+M$`)

func parseCadence(text string) (Cadence, error) {
	if strings.EqualFold(text, "quarterly") {
		text = "3mo"
	}
	every, err := ParseDuration(text)
	switch {
	case every%year == 0:
		return Cadence{every, int(every/year) * 12}, err
	case every%month == 0 && monthsForm.MatchString(strings.Join(strings.Fields(text), " ")):
		return Cadence{every, int(every / month)}, err
	}
	return Cadence{Every: every}, err
}

// Text gives the cadence as it is written.
func (c Cadence) Text() string {
	if c.Months > 0 && c.Every%year != 0 {
		return strconv.Itoa(c.Months) + "mo"
	}
	return FormatDuration(c.Every)
}

func cadence(bands ...Choice) codec[Cadence] {
	return measure(parseCadence, Cadence.Text, "90s, 5m, 48h, daily or monthly", bands)
}

// Once as ingest.at means that no schedule starts a run.
const Once = "once"

// sunday finds a 7 that stands for that day, alone or as the end of a range, which cron takes and the library does not.
var sunday = regexp.MustCompile(`(^|[,-])7($|[,/])`)

// parseStart reads a time of day, a cron expression or Once.
func parseStart(text string) (string, error) {
	fields := strings.Fields(text)
	joined := strings.ToUpper(strings.TrimSuffix(strings.ToUpper(strings.Join(fields, "")), "UTC"))
	for _, layout := range []string{"15:04", "3:04PM", "3PM"} {
		if at, err := time.Parse(layout, joined); err == nil {
			return at.Format("15:04"), nil
		}
	}
	if strings.EqualFold(strings.TrimPrefix(joined, "@"), Once) {
		return Once, nil
	}
	if len(fields) != cronFields || len(text) > longestQuantity || strings.ContainsAny(text, "=@") {
		return "", fmt.Errorf("%.40q is not a time of day in UTC, a cron expression of five fields, or once", text)
	}
	schedule, err := parseCron(fields)
	if err != nil {
		return "", fmt.Errorf("%.40q is not a cron expression: %w", text, err)
	}
	if schedule.Next(time.Unix(0, 0).UTC()).IsZero() {
		return "", fmt.Errorf("%.40q names no day that exists", text)
	}
	return strings.Join(fields, " "), nil
}

const cronFields = 5

// parseCron serves to check an expression and to measure it. For that, Saturday may stand in for Sunday.
func parseCron(fields []string) (cron.Schedule, error) {
	return cron.ParseStandard(strings.Join(fields[:4], " ") + " " + sunday.ReplaceAllString(fields[4], "${1}6$2"))
}

// UsualGap gives the median time between the starts of a cron expression in At, or 0 if there is none.
func (i Ingest) UsualGap() time.Duration {
	gaps := i.gaps(25)
	return gaps[len(gaps)/2]
}

// LongestGap is UsualGap for the longest time. It looks at enough starts to span a week of working hours, minute by minute.
func (i Ingest) LongestGap() time.Duration { return slices.Max(i.gaps(5000)) }

// gaps gives the times between the first starts of a cron expression in At, shortest first, or a single 0.
func (i Ingest) gaps(most int) (gaps []time.Duration) {
	fields := strings.Fields(i.At)
	if len(fields) != cronFields {
		return []time.Duration{0}
	}
	schedule, err := parseCron(fields)
	if err != nil {
		return []time.Duration{0}
	}
	const calendarYears = 28 // after which the days of the week repeat
	first := schedule.Next(time.Unix(0, 0).UTC())
	for last := first; len(gaps) < most && last.Year() < first.Year()+calendarYears; {
		next := schedule.Next(last)
		gaps, last = append(gaps, next.Sub(last)), next
	}
	slices.Sort(gaps)
	return gaps
}

func start() codec[string] {
	const example = "02:30, 30 2 * * 1-5 or once"
	return codec[string]{example: example, read: form.Scalar(parseStart, "write it like "+example), write: form.Prose}
}
