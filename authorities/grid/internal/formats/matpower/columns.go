package matpower

import (
	"fmt"
	"math"
	"strings"

	"capstone/authorities/grid/internal/formats/assemble"
	"capstone/kernel/table"
)

// The columns of each matrix, counted from 0.
const (
	busI, busType, pd, qd, gs, bs, busArea, vm, va, baseKV, zone, vMax, vMin = 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12

	genBus, pg, qg, qMax, qMin, vg, mBase, genStatus, pMax, pMin, pc1, pc2 = 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11

	fBus, tBus, brR, brX, brB, rateA, tap, shift, brStatus, angMin, angMax = 0, 1, 2, 3, 4, 5, 8, 9, 10, 11, 12

	dcStatus, dcPF, dcVF, dcVT, dcPMin, loss0, loss1 = 2, 3, 7, 8, 9, 15, 16

	costModel, nCost, firstCost = 0, 3, 4
)

// The bus types.
const pq, pv, ref, isolated = 1, 2, 3, 4

// layouts names each matrix's columns as MATPOWER does. Those before the bar
// are required, and a star marks a limit, which may be infinite. A question mark allows NaN too.
var layouts = map[string]string{
	"bus":        "BUS_I BUS_TYPE PD QD GS BS BUS_AREA VM VA BASE_KV ZONE VMAX* VMIN*|",
	"gen":        "GEN_BUS PG QG QMAX* QMIN* VG MBASE? GEN_STATUS PMAX* PMIN*| PC1 PC2",
	"branch":     "F_BUS T_BUS BR_R BR_X BR_B RATE_A* RATE_B* RATE_C* TAP SHIFT BR_STATUS| ANGMIN* ANGMAX*",
	"dcline":     "F_BUS T_BUS BR_STATUS PF PT QF QT VF VT PMIN* PMAX* QMINF* QMAXF* QMINT* QMAXT* LOSS0 LOSS1|",
	"gencost":    "MODEL STARTUP SHUTDOWN NCOST|",
	"dclinecost": "MODEL STARTUP SHUTDOWN NCOST|",
}

func columnName(matrix string, column int) string {
	if names := strings.Fields(layouts[matrix]); column < len(names) {
		return strings.TrimRight(names[column], "*?|")
	}
	return fmt.Sprintf("column %d", column+1)
}

func (m *matrix) errorf(row, column int, format string, args ...any) error {
	return fmt.Errorf("%s: %s %s: %s", m.place(row), m.name, columnName(m.name, column), fmt.Sprintf(format, args...))
}

// check refuses a matrix that is too narrow or lacks a number that is needed.
func (m *matrix) check() error {
	required, _, _ := strings.Cut(layouts[m.name], "|")
	names := strings.Fields(layouts[m.name])
	if m.texts != nil {
		return fmt.Errorf("%s: %s must hold only numbers", m.place(-1), m.name)
	}
	if want := len(strings.Fields(required)); m.rows() > 0 && m.width < want {
		return m.errorf(0, m.width, "missing: the rows have %d columns, and need %d", m.width, want)
	}
	for at, x := range m.values {
		if column := at % m.width; x-x == 0 || column >= len(names) || strings.Contains(names[column], "?") {
			continue
		} else if math.IsNaN(x) || !strings.Contains(names[column], "*") {
			return m.errorf(at/m.width, column, "%v is not a finite number", x)
		}
	}
	return nil
}

// part is the rows of a matrix that become one table.
type part struct {
	*table.Table
	source *matrix
	rows   []int
}

func newPart(name string, source *matrix, keep func(row int) bool) part {
	var rows []int
	for row := range source.rows() {
		if keep(row) {
			rows = append(rows, row)
		}
	}
	return part{table.New(name, table.Sequence(len(rows))), source, rows}
}

// cell computes a value from a row of the source.
type cell func(r []float64) float64

func (p part) add(name string, kind table.Type, value cell) {
	column := p.Add(name, kind).Floats
	for i, row := range p.rows {
		column[i] = value(p.source.row(row))
	}
}

func (p part) number(name string, value cell) { p.add(name, table.Number, value) }

func (p part) flag(name string, value func(r []float64) bool) {
	p.add(name, table.Boolean, func(r []float64) float64 {
		return assemble.Bit(value(r))
	})
}

func (p part) text(name string, value func(row int) string) {
	column := p.Add(name, table.String).Texts
	for i, row := range p.rows {
		column[i] = value(row)
	}
}

// nameByRow numbers and names each element by its row in the file, counted from 1, as MATPOWER's users do.
func (p part) nameByRow() {
	for i, row := range p.rows {
		p.Index[i] = row + 1
	}
	p.text("name", func(row int) string { return fmt.Sprint(p.source.name, " ", row+1) })
}

// from copies a column. An infinite limit becomes null.
func from(column int) cell {
	return func(r []float64) float64 {
		if math.IsInf(r[column], 0) {
			return math.NaN()
		}
		return r[column]
	}
}

func constant(x float64) cell { return func([]float64) float64 { return x } }

func always([]float64) bool { return true }

func positive(column int) func([]float64) bool {
	return func(r []float64) bool { return r[column] > 0 }
}
