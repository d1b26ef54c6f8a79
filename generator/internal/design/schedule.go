package design

import (
	"fmt"
	"strings"
	"time"

	q "example.com/hudigen/questionnaire"
)

const (
	week          = 7 * Day
	monthsInAYear = 12
)

func (d *Design) checkSchedule() {
	i := d.Workload.Ingest
	if d.idle(q.KeyIngestAt) || i.Every <= 0 {
		return
	}
	switch gap := i.UsualGap(); {
	case strings.Contains(i.At, ":") && d.Cron() == "":
		d.conflict(q.KeyIngestAt, "runs every "+i.Text()+" do not come at the same times in each day, week or year",
			"write a cron expression, or remove it", q.KeyIngestEvery)
	case gap > 0 && gap < i.Every/2: // history is kept as a number of commits, and would be that much shorter
		d.conflict(q.KeyIngestEvery, "the table would be sized for a commit every "+i.Text()+", and ingest.at usually starts one every "+q.FormatDuration(gap),
			"write "+q.FormatDuration(gap), q.KeyIngestAt)
	}
}

// RunsOnce reports whether someone starts the one run by hand.
func (d *Design) RunsOnce() bool { return d.Workload.Ingest.At == q.Once }

// Cron gives the starts of a scheduled pipeline's runs in UTC, or "" if they do not follow the calendar.
func (d *Design) Cron() string {
	i := d.Workload.Ingest
	at, err := time.Parse("15:04", i.At)
	switch {
	case d.Continuous(), d.RunsOnce(), i.Every <= 0, i.At == "" && i.Months == 0:
		return ""
	case i.At != "" && err != nil:
		return i.At
	}
	minute, hour := at.Minute(), at.Hour()
	switch hours := int(i.Every / time.Hour); {
	case i.Months == 1:
		return fmt.Sprintf("%d %d 1 * *", minute, hour)
	case i.Months > 0 && monthsInAYear%i.Months == 0:
		return fmt.Sprintf("%d %d 1 %s *", minute, hour, stepping(1, monthsInAYear, i.Months))
	case i.Every == week:
		return fmt.Sprintf("%d %d * * 1", minute, hour)
	case i.Every == time.Hour:
		return fmt.Sprintf("%d * * * *", minute)
	case i.Every%time.Hour == 0 && Day%i.Every == 0:
		return fmt.Sprintf("%d %s * * *", minute, stepping(hour%hours, 23, hours))
	}
	return ""
}

// stepping lists the values of a cron field.
func stepping(first, last, step int) string {
	text := fmt.Sprint(first)
	for n := first + step; n <= last; n += step {
		text += fmt.Sprint(",", n)
	}
	return text
}
