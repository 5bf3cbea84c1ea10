package timeseries

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/sheet"
)

// maxCells bounds the numbers of a profile: a year of quarter hours for 5,000 columns fits.
const maxCells = 200_000_000

// profile is a value for each target at each step.
type profile struct {
	targets []target
	headers []string
	rows    [][]float64 // by step, then by target
	clock
	// remarks names the columns that drive nothing and hold no numbers.
	remarks []string
}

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

func parseProfile(net *network.Network, name string, data []byte) (*profile, error) {
	file, err := sheet.Open(name, data)
	if err != nil {
		return nil, err
	}
	t, err := file.Table()
	if err != nil {
		return nil, err
	}
	p, names := &profile{}, newDirectory(net)
	var clocks []clockColumn
	var columns []int
	unknown := make([]error, len(t.Header))
	for column, header := range t.Header {
		if _, isClock := clockUnits[sheet.Key(header)]; isClock && (sheet.Key(header) != "" || column == 0) {
			clocks = append(clocks, clockColumn{at: column, header: header})
		} else if target, err := names.resolve(header); err == nil {
			columns, p.targets, p.headers = append(columns, column), append(p.targets, target), append(p.headers, header)
		} else {
			unknown[column] = err
		}
	}
	if column := findClock(t, clocks, unknown); column >= 0 {
		clocks, unknown[column] = append(clocks, clockColumn{at: column, header: t.Header[column]}), nil
	}
	for column, header := range t.Header {
		if unknown[column] != nil && header != "" {
			p.remarks = append(p.remarks, header)
		}
	}
	for row, err := range t.Rows() {
		if err == nil {
			err = cmp.Or(refuseNumbers(row, unknown), p.addRow(row, columns), p.add(row, clocks))
		}
		if err != nil {
			return nil, err
		}
	}
	if len(p.rows) == 0 || len(columns) == 0 {
		return nil, &sheet.Error{File: name, Message: "there are no values"}
	}
	if clocks == nil && p.endsWithSums() {
		return nil, &sheet.Error{File: name, Message: "the last row is the sum of those above; remove it, or add a column step if it is one"}
	}
	p.settle(clocks, len(file.Sheets()) > 0)
	return p, cmp.Or(p.refuseRepeats(), p.convertPercentages(), p.refuseImplausible())
}

// endsWithSums reports whether the last row is a spreadsheet's total. With no column of times, nothing labels it.
func (p *profile) endsWithSums() bool {
	const fewest = 4 // shorter series add up by chance
	steps, last := p.rows[:len(p.rows)-1], p.rows[len(p.rows)-1]
	adds := false
	for column, total := range last {
		sum, terms := 0.0, 0
		for _, row := range steps {
			if sum += row[column]; row[column] != 0 {
				terms++
			}
		}
		if math.Abs(sum-total) > 1e-6*math.Abs(total) {
			return false
		}
		adds = adds || terms >= fewest
	}
	return adds
}

// refuseRepeats stops columns that would multiply each other although neither is meant as a factor
// on the other: two alike for a whole table, or its total beside the power of one of its elements.
func (p *profile) refuseRepeats() error {
	for whole, t := range p.targets {
		kind := t.members[0].kind
		if t.members[0].row >= 0 {
			continue
		}
		for column, other := range p.targets {
			m := other.members[0]
			again := column > whole && m.row < 0 && m.kind == kind && other.quantity == t.quantity
			part := m.row >= 0 && covers(kind, m.kind) && t.quantity == active && other.quantity != factor
			if again || part {
				return fmt.Errorf("the columns %q and %q set the same quantity", p.headers[whole], p.headers[column])
			}
		}
	}
	return nil
}

func (p *profile) inPercent(column int) bool {
	return strings.Contains(p.headers[column], "%") || strings.Contains(p.headers[column], "％")
}

// convertPercentages makes factors of the columns with a percent sign in their name.
func (p *profile) convertPercentages() error {
	for column, header := range p.headers {
		if p.targets[column].quantity != factor || !p.inPercent(column) {
			continue
		}
		largest := 0.0
		for _, row := range p.rows {
			largest = max(largest, math.Abs(row[column]))
			row[column] /= 100
		}
		if largest > 0 && largest <= 2 {
			return fmt.Errorf("the column %q is named as percentages, but none exceeds 2; write 80 for 80%%, or take the sign out of its name if it holds factors", header)
		}
	}
	return nil
}

// refuseNumbers returns why a column drives nothing, if the row has a number there.
func refuseNumbers(row sheet.Row, unknown []error) error {
	for column, why := range unknown {
		if why != nil && row.Text(column) != "" {
			if _, err := row.Factor(column); err == nil {
				return row.Errorf(column, "%v", why)
			}
		}
	}
	return nil
}

func (p *profile) addRow(row sheet.Row, columns []int) (err error) {
	if (len(p.rows)+1)*len(columns) > maxCells {
		return row.Errorf(-1, "a profile may hold at most %d values", maxCells)
	}
	values := make([]float64, len(columns))
	for i, column := range columns {
		switch {
		case p.targets[i].quantity != factor:
			values[i], err = row.Number(column)
		case p.inPercent(i):
			values[i], err = row.Percent(column)
		default:
			values[i], err = row.Factor(column)
		}
		if err != nil {
			return err
		}
	}
	p.rows = append(p.rows, values)
	return nil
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

// refuseImplausible stops factors so large that they are more likely powers or
// percentages, unless the column's name says that it holds factors.
func (p *profile) refuseImplausible() error {
	const plausible = 20
	for column, t := range p.targets {
		name := sheet.Key(p.headers[column])
		if t.quantity == factor && !strings.HasSuffix(name, "factor") && !strings.HasSuffix(name, "scaling") &&
			slices.ContainsFunc(p.rows, func(row []float64) bool { return math.Abs(row[column]) > plausible }) {
			return fmt.Errorf("the column %q would multiply a power by more than %d; end its name with p_mw, p_kw, %% or factor to say what it holds", p.headers[column], plausible)
		}
	}
	return nil
}

// doubts tells of ignored columns.
func (p *profile) doubts() []string {
	if p.remarks == nil {
		return nil
	}
	return []string{fmt.Sprintf(protocol.Warning+"these columns hold no numbers, and are ignored: %q", p.remarks)}
}
