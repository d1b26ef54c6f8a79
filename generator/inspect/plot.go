package inspect

import (
	"math"
	"time"

	q "example.com/hudigen/questionnaire"
)

// The area inside a plot's axes, in pixels. The page's template draws around it.
const plotWidth, plotHeight = 440, 170

// plot is a picture as marks and labels in pixels, from the area's top left. Its size does not follow the table's.
type plot struct {
	Title, Caption string
	Marks          []mark
	Across, Up     []tick
	// Limit is a line across, and Legend names the classes of marks.
	Limit  *tick
	Legend []key
	// Bars stand in place of a picture, where the labels are the table's own names.
	Bars []bar
}

type mark struct {
	X, Y, W, H int
	Class      string
}

type tick struct {
	At    int
	Label string
}

type key struct{ Class, Label string }

type bar struct {
	Label, Value, Class string
	Percent             int
}

// scale puts values from low to high on so many pixels.
type scale struct {
	low, high float64
	pixels    int
}

func (s scale) at(value float64) int {
	if s.high <= s.low {
		return s.pixels / 2
	}
	return int(math.Round((value - s.low) / (s.high - s.low) * float64(s.pixels)))
}

// column is a mark that stands on the lower axis. What is not zero shows.
func column(x, width, height int, class string) mark {
	height = max(1, height)
	return mark{x, plotHeight - height, width, height, class}
}

// upTo gives a scale from 0 to a round number that covers a value, and its ticks from the top.
func upTo(value, unit float64, label func(float64) string) (scale, []tick) {
	const steps = 4
	step := math.Pow(10, math.Floor(math.Log10(max(1, value/unit/steps))))
	for _, factor := range []float64{1, 2, 5, 10} {
		if step*factor*steps*unit >= value {
			step *= factor * unit
			break
		}
	}
	count := max(1, math.Ceil(value/step))
	s := scale{0, count * step, plotHeight}
	var ticks []tick
	for n := 0.0; n <= count; n++ {
		ticks = append(ticks, tick{plotHeight - s.at(n*step), label(n * step)})
	}
	return s, ticks
}

// powers gives a scale for the logarithms, to a base, of values from low to high, and ticks at whole powers.
func powers(low, high, base float64, pixels int, label func(float64) string) (scale, []tick) {
	const mostTicks = 5
	first := math.Floor(logTo(base, low))
	s := scale{first, max(first+1, math.Ceil(logTo(base, high))), pixels}
	var ticks []tick
	for power := s.low; power <= s.high; power += math.Ceil((s.high - s.low) / mostTicks) {
		ticks = append(ticks, tick{s.at(power), label(math.Pow(base, power))})
	}
	return s, ticks
}

func logTo(base, value float64) float64 { return math.Log2(max(1, value)) / math.Log2(base) }

func moment(t time.Time) float64 { return float64(t.UnixMilli()) }

// clock gives a scale across from one moment to another, which leaves room for the last mark.
func clock(from, to time.Time, markWidth int) (scale, []tick) {
	s := scale{moment(from), moment(to), plotWidth - markWidth}
	layout := "Jan 2 15:04"
	if to.Sub(from) < time.Hour {
		layout = time.TimeOnly
	}
	var ticks []tick
	for _, t := range []time.Time{from, from.Add(to.Sub(from) / 2), to} {
		ticks = append(ticks, tick{s.at(moment(t)), t.UTC().Format(layout)})
	}
	return s, ticks
}

func sizeLabel(n float64) string  { return q.Bytes(n).String() }
func countLabel(n float64) string { return q.Count(math.Round(n)).String() }
