package timeseries

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"time"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/study"
	"capstone/kernel/sheet"
)

// maxCells bounds the numbers of a profile: a year of quarter hours for 5,000 columns fits.
const maxCells = 200_000_000

// profile is a value for each target at each step.
type profile struct {
	targets []target
	headers []string
	rows    [][]float64 // by step, then by target
	// times is empty if the file has none, and layout is how to write one.
	times  []time.Time
	layout string
}

// clockColumns gives the names of the columns that say when a step is. Those with no unit may only count the steps.
var clockColumns = map[string]time.Duration{"time": 0, "timestamp": 0, "datetime": 0, "date": 0, "step": 0, "timestep": 0, "index": 0, "t": 0, "": 0,
	"hour": time.Hour, "hours": time.Hour, "timeh": time.Hour, "minute": time.Minute, "minutes": time.Minute, "timemin": time.Minute}

func readProfile(job *study.Job, name string) (*profile, error) {
	data, err := fs.ReadFile(job.Files, name)
	if err != nil {
		return nil, study.BadOptions("profile: %v", err)
	}
	p, err := parseProfile(job.Net, name, data)
	if err != nil {
		return nil, study.BadOptions("profile: %v", err)
	}
	return p, nil
}

func parseProfile(net *network.Network, name string, data []byte) (_ *profile, err error) {
	file, err := sheet.Open(name, data)
	if err != nil {
		return nil, err
	}
	defer func() { err = cmp.Or(err, file.Close()) }()
	t, err := file.Table()
	if err != nil {
		return nil, err
	}
	p, names := &profile{}, newDirectory(net)
	var clocks, columns []int
	for column, header := range t.Header {
		if _, isClock := clockColumns[sheet.Key(header)]; isClock && (header != "" || column == 0) {
			clocks = append(clocks, column)
			continue
		}
		target, err := names.resolve(header)
		if err != nil {
			return nil, &sheet.Error{File: name, Column: header, Message: err.Error()}
		}
		columns, p.targets, p.headers = append(columns, column), append(p.targets, target), append(p.headers, header)
	}
	for row, err := range t.Rows() {
		if err == nil {
			err = p.addRow(row, columns)
		}
		if err == nil {
			err = p.addTime(row, t.Header, clocks)
		}
		if err != nil {
			return nil, err
		}
	}
	if len(p.rows) == 0 || len(columns) == 0 {
		return nil, &sheet.Error{File: name, Message: "there are no values"}
	}
	return p, nil
}

func (p *profile) addRow(row sheet.Row, columns []int) (err error) {
	if len(p.rows)*len(columns) > maxCells {
		return row.Errorf(-1, "a profile may hold at most %d values", maxCells)
	}
	values := make([]float64, len(columns))
	for i, column := range columns {
		if values[i], err = row.Number(column); err != nil {
			return err
		}
	}
	p.rows = append(p.rows, values)
	return nil
}

// addTime adds up the row's date and its time of day, which may be in one column or in several.
func (p *profile) addTime(row sheet.Row, header []string, clocks []int) error {
	var date time.Time
	var since time.Duration
	layout := ""
	for _, column := range clocks {
		if count, err := row.Number(column); err == nil {
			if unit := clockColumns[sheet.Key(header[column])]; unit != 0 {
				since, layout = since+time.Duration(count*float64(unit)), cmp.Or(layout, "15:04")
			}
		} else if clock, ok := timeOfDay(row.Text(column)); ok {
			since, layout = since+clock, cmp.Or(layout, "15:04")
		} else if date, err = row.Time(column); err != nil {
			return err
		} else {
			layout = time.DateTime
		}
	}
	if len(p.rows) > 1 && layout != p.layout {
		return row.Errorf(clocks[0], "the time is not written as in the rows above")
	}
	if p.layout = layout; layout != "" {
		p.times = append(p.times, date.Add(since))
	}
	return nil
}

func timeOfDay(text string) (time.Duration, bool) {
	if text == "24:00" || text == "24:00:00" {
		return 24 * time.Hour, true
	}
	for _, layout := range []string{"15:04", time.TimeOnly, "3:04 PM", "3:04:05 PM"} {
		if t, err := time.Parse(layout, text); err == nil {
			return t.Sub(time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC)), true
		}
	}
	return 0, false
}

// label returns a step's time, or "".
func (p *profile) label(step int) string {
	if p.times == nil {
		return ""
	}
	return p.times[step].Format(p.layout)
}

// spacing returns the hours between steps, or 0 if the profile does not say.
func (p *profile) spacing() (float64, error) {
	if len(p.times) < 2 {
		return 0, nil
	}
	gaps := make([]time.Duration, len(p.times)-1)
	for i := range gaps {
		if gaps[i] = p.times[i+1].Sub(p.times[i]).Round(time.Second); gaps[i] < 0 && p.layout != time.DateTime {
			gaps[i] += 24 * time.Hour // past midnight
		}
	}
	usual := slices.Sorted(slices.Values(gaps))[(len(gaps)-1)/2]
	for i, gap := range gaps {
		if usual <= 0 || gap != usual && !clocksChange(p.times[i], gap-usual, p.layout) {
			return 0, study.BadOptions("profile: the steps are not evenly spaced (%s is followed by %s); give step_minutes to treat them as if they were",
				p.label(i), p.label(i+1))
		}
	}
	return usual.Hours(), nil
}

// clocksChange reports whether a jump in local time looks like that of summer time: an hour, early on a Sunday.
func clocksChange(before time.Time, jump time.Duration, layout string) bool {
	return layout == time.DateTime && jump.Abs() == time.Hour && before.Weekday() == time.Sunday && before.Hour() < 4
}

// addScaling appends an option's factors, as a column for each of these kinds.
func (p *profile) addScaling(option string, factors []float64, tables ...string) error {
	if factors == nil {
		return nil
	}
	if p.rows == nil {
		p.rows = make([][]float64, len(factors))
	}
	if len(factors) != len(p.rows) {
		return study.BadOptions("%s has %d steps, but the series has %d", option, len(factors), len(p.rows))
	}
	for _, name := range tables {
		p.targets, p.headers = append(p.targets, target{members: []member{{slices.Index(kinds, name), -1}}, scale: 1}), append(p.headers, option)
		for step, x := range factors {
			p.rows[step] = append(p.rows[step], x)
		}
	}
	return nil
}

// doubts warns of factors so large that they are more likely powers or percentages.
func (p *profile) doubts() (notes []string) {
	const plausible = 20
	for column, t := range p.targets {
		if t.quantity == factor && slices.ContainsFunc(p.rows, func(row []float64) bool { return math.Abs(row[column]) > plausible }) {
			return []string{fmt.Sprintf("the column %q is read as factors, though some exceed %d; end its name with p_mw if it holds powers", p.headers[column], plausible)}
		}
	}
	return nil
}
