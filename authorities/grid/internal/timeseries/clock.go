package timeseries

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"sync"
	"time"

	"capstone/authorities/grid/internal/study"
	"capstone/kernel/sheet"
)

// clockUnits gives the names of the columns that say when a step is, and the unit of a number there, if the name gives one.
var clockUnits = map[string]time.Duration{"time": 0, "timestamp": 0, "datetime": 0, "date": 0, "step": 0, "timestep": 0, "index": 0, "t": 0, "": 0,
	"hour": time.Hour, "hours": time.Hour, "timeh": time.Hour, "minute": time.Minute, "minutes": time.Minute, "timemin": time.Minute, "times": time.Second}

const day = 24 * time.Hour

// clock is when each step is. A date and a time of day may be in one column or in several, and add up.
type clock struct {
	times        []time.Time
	dated, timed bool
	// unclear names a column of numbers that neither count the steps nor have a unit.
	unclear string
}

// clockColumn is one such column. It keeps its bare numbers, whose meaning shows only when all are known.
type clockColumn struct {
	at      int
	header  string
	serial  bool // its numbers are a spreadsheet's dates
	numbers []float64
}

var looksLikeTime = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d{1,2}:\d\d|\d{1,4}[-/.年]\d{1,2}[-/.月]\d|\d{1,2}[ -]\pL{3,9}[ -]\d\d|\pL{3,9} \d{1,2}, \d{4})`)
})

// findClock returns the first unknown column whose dates or times advance from
// the first step to the second, or -1. The columns named as clocks come before it.
func findClock(t *sheet.Table, named []clockColumn, unknown []error) int {
	var first []string
	for row, err := range t.Rows() {
		if err != nil {
			break // the caller's own pass reports it
		} else if first == nil {
			for column := range unknown {
				first = append(first, row.Text(column))
			}
			continue
		}
		advances := func(column int) bool {
			return row.Text(column) != first[column] && looksLikeTime().MatchString(first[column]) && looksLikeTime().MatchString(row.Text(column))
		}
		for _, c := range named {
			if x, notNumber := row.Number(c.at); advances(c.at) || clockUnits[sheet.Key(c.header)] != 0 || notNumber == nil && x != math.Trunc(x) {
				return -1
			}
		}
		for column, why := range unknown {
			if why != nil && advances(column) {
				return column
			}
		}
		break
	}
	return -1
}

// add reads the next step's time.
func (c *clock) add(row sheet.Row, columns []clockColumn) error {
	var date time.Time
	var since time.Duration
	for i := range columns {
		column := &columns[i]
		number, notNumber := row.Number(column.at)
		unit := clockUnits[sheet.Key(column.header)]
		if len(c.times) == 0 { // nobody starts counting steps this high
			column.serial = notNumber == nil && unit == 0 && number >= 20000 && number < 80000
		}
		if notNumber == nil && unit != 0 {
			since, c.timed = since+time.Duration(number*float64(unit)), true
		} else if notNumber == nil && !column.serial {
			column.numbers = append(column.numbers, number)
		} else if elapsed, ok := timeOfDay(row.Text(column.at)); ok {
			since, c.timed = since+elapsed, true
		} else if moment, err := row.Time(column.at); err == nil {
			date, c.dated = moment, true
		} else {
			return err
		}
		if n := len(column.numbers); n != 0 && n != len(c.times)+1 {
			return row.Errorf(column.at, "the time is not written as in the rows above")
		}
	}
	c.times = append(c.times, date.Add(since))
	return nil
}

// settle reads the columns of bare numbers. A workbook stores a time of day as a fraction of a day.
func (c *clock) settle(columns []clockColumn, workbook bool) {
	for _, column := range columns {
		counts := true
		for step, x := range column.numbers {
			counts = counts && x == math.Trunc(x) && x == column.numbers[0]+float64(step)
		}
		switch {
		case counts:
		case workbook && slices.Min(column.numbers) >= 0 && slices.Max(column.numbers) <= 1:
			for step, x := range column.numbers {
				c.times[step], c.timed = c.times[step].Add(time.Duration(x*float64(day))).Round(time.Second), true
			}
		default:
			c.unclear = fmt.Sprintf("%q", column.header)
		}
	}
	if !c.dated && !c.timed {
		c.times = nil
	}
}

// hoursAndMinutes admits hours past 24, as in a series of several days.
var hoursAndMinutes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d{1,6}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?$`) })

func timeOfDay(text string) (time.Duration, bool) {
	if parts := hoursAndMinutes().FindStringSubmatch(text); parts != nil {
		elapsed, err := time.ParseDuration(parts[1] + "h" + parts[2] + "m" + cmp.Or(parts[3], "0") + "s")
		return elapsed, err == nil
	}
	for _, layout := range []string{"3:04 PM", "3:04:05 PM"} {
		if t, err := time.Parse(layout, text); err == nil {
			return t.Sub(time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC)), true
		}
	}
	return 0, false
}

// label returns a step's time, or "".
func (c *clock) label(step int) string {
	switch {
	case c.times == nil:
		return ""
	case c.dated:
		return c.times[step].Format(time.DateTime)
	}
	elapsed := c.times[step].Round(time.Second)
	layout := map[bool]string{true: "04", false: "04:05"}[elapsed.Second() == 0]
	return fmt.Sprintf("%02d:%s", elapsed.Sub(time.Time{})/time.Hour, elapsed.Format(layout))
}

// spacing returns the hours between steps, or 0 if the profile does not say.
func (c *clock) spacing() (float64, error) {
	if c.times == nil && c.unclear != "" {
		return 0, study.BadOptions("profile: the numbers in the column %s have no unit; name it hour or minute, or give step_minutes", c.unclear)
	} else if len(c.times) < 2 {
		return 0, nil
	}
	gaps := make([]time.Duration, len(c.times)-1)
	for i := range gaps {
		if gaps[i] = c.times[i+1].Sub(c.times[i]).Round(time.Second); gaps[i] < 0 && !c.dated {
			gaps[i] += day // past midnight
		}
	}
	usual := slices.Sorted(slices.Values(gaps))[(len(gaps)-1)/2]
	for i, gap := range gaps {
		// Summer time moves the clocks by an hour, early on a Sunday.
		summerTime := c.dated && (gap-usual).Abs() == time.Hour && c.times[i].Weekday() == time.Sunday && c.times[i].Hour() < 4
		if usual <= 0 || gap != usual && !summerTime {
			return 0, study.BadOptions("profile: the steps are not evenly spaced (%s is followed by %s); give step_minutes to treat them as if they were",
				c.label(i), c.label(i+1))
		}
	}
	return usual.Hours(), nil
}
