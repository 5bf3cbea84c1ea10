// Package limits says which voltage and loading limits apply to each element,
// and which values break them. It assumes no limit that nobody gave.
package limits

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/table"
)

// Who gave a limit.
const (
	fromModel = "model"
	fromUser  = "user"
	fromBoth  = "model_and_user"
)

// Band is the limits of one table's elements.
type Band struct {
	Table          *table.Table
	Quantity, Unit string
	// Lower and Upper are by row, with NaN for none. Do not change them.
	Lower, Upper []float64
	// Source has no Kind if the table has no limits.
	Source protocol.ConstraintSource
}

// Set is a network's bands, in the order that violations are listed: line, trafo, trafo3w, bus.
type Set []*Band

// Of returns the model's limits, with the user's own in their place where given.
func Of(net *network.Network, user protocol.Limits) (Set, error) {
	if user.MinVmPU != nil && user.MaxVmPU != nil && *user.MinVmPU > *user.MaxVmPU {
		return nil, capability.Faultf(capability.Validate, capability.InvalidArguments,
			"limits: min_vm_pu %v is above max_vm_pu %v", *user.MinVmPU, *user.MaxVmPU)
	}
	loading := func(name string, own *float64) *Band {
		b := &Band{Table: net.Table(name), Quantity: protocol.BranchLoading, Unit: "percent"}
		b.Lower, b.Upper = b.Table.Floats(""), b.bound("max_loading_percent", cmp.Or(own, user.MaxLoadingPercent))
		return b
	}
	buses := &Band{Table: net.Table("bus"), Quantity: protocol.BusVoltage, Unit: "p.u."}
	buses.Lower, buses.Upper = buses.bound("min_vm_pu", user.MinVmPU), buses.bound("max_vm_pu", user.MaxVmPU)
	return Set{loading("line", user.MaxLineLoadingPercent), loading("trafo", user.MaxTrafoLoadingPercent),
		loading("trafo3w", user.MaxTrafoLoadingPercent), buses}, nil
}

// Column returns one of the model's columns of limits, with NaN for none. As in
// pandapower's optimal power flow, a loading limit of zero is none. Do not change it.
func (b *Band) Column(name string) []float64 {
	values := b.Table.Floats(name)
	if b.Quantity == protocol.BranchLoading && slices.Contains(values, 0) {
		values = slices.Clone(values)
		for row, percent := range values {
			values[row] = cmp.Or(percent, math.NaN())
		}
	}
	return values
}

// bound returns one side of the band, and notes who gave it.
func (b *Band) bound(column string, own *float64) []float64 {
	values, kind := b.Column(column), fromModel
	if own != nil {
		values, kind = slices.Repeat([]float64{*own}, b.Table.Len()), fromUser
	}
	if slices.ContainsFunc(values, finite) {
		b.Source = protocol.ConstraintSource{Kind: joinSources(b.Source.Kind, kind), Table: b.Table.Name, Fields: append(b.Source.Fields, column)}
	}
	return values
}

func joinSources(a, b string) string {
	if a == "" || b == "" || a == b {
		return cmp.Or(a, b)
	}
	return fromBoth
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// Band returns the band of a table, or nil.
func (s Set) Band(name string) *Band {
	if i := slices.IndexFunc(s, func(b *Band) bool { return b.Table.Name == name }); i >= 0 {
		return s[i]
	}
	return nil
}

// Only returns the bands of the named tables, or all if none is named.
func (s Set) Only(names []string) Set {
	return slices.DeleteFunc(slices.Clone(s), func(b *Band) bool { return len(names) > 0 && !slices.Contains(names, b.Table.Name) })
}

// Source says who gave the limits: model, user or model_and_user.
func (s Set) Source() (kind string) {
	for _, b := range s {
		kind = joinSources(kind, b.Source.Kind)
	}
	return cmp.Or(kind, fromModel)
}

// Limited reports whether a row has a limit. pandapower gives a bus that has
// none the band from 0 to 2 p.u., which constrains nothing.
func (b *Band) Limited(row int) bool {
	if b.Quantity == protocol.BusVoltage && b.Source.Kind == fromModel {
		return b.Lower[row] > 0 || b.Upper[row] < 2
	}
	return finite(b.Lower[row]) || finite(b.Upper[row])
}

// Margin keeps a value that is held at its limit, and off only by rounding, within it.
const Margin = 1e-9

// Breach returns the kind of violation that a value is and the limit that it breaks, or "".
func (b *Band) Breach(row int, value float64) (kind string, limit float64) {
	switch {
	case value < b.Lower[row]-Margin:
		return protocol.VoltageLow, b.Lower[row]
	case !(value > b.Upper[row]+Margin):
		return "", 0
	case b.Quantity == protocol.BusVoltage:
		return protocol.VoltageHigh, b.Upper[row]
	}
	return protocol.LoadingHigh, b.Upper[row]
}

// Severity returns how much a violation in this band weighs.
func (b *Band) Severity() string {
	if b.Quantity == protocol.BusVoltage {
		return "warning"
	}
	return "critical"
}

// ConstraintRef names the constraint that a row is under, in one revision.
func (b *Band) ConstraintRef(revision evidence.Ref, row int) evidence.Ref {
	text := fmt.Appendf(nil, "%s/%s/%s/%v/%v", revision, b.Table.Name, b.Source.Kind, b.Lower[row], b.Upper[row])
	return evidence.NewRef("constraint", evidence.Sum(text))
}

// Constraints groups each table's elements by their limits, buses first.
func (s Set) Constraints(revision evidence.Ref) (constraints []protocol.Constraint) {
	for _, b := range slices.Concat(s[len(s)-1:], s[:len(s)-1]) {
		place := map[[2]uint64]int{}
		for row := range b.Table.Index {
			if !b.Limited(row) {
				continue
			}
			key := [2]uint64{math.Float64bits(b.Lower[row]), math.Float64bits(b.Upper[row])}
			if _, seen := place[key]; !seen {
				place[key] = len(constraints)
				constraints = append(constraints, protocol.Constraint{ConstraintRef: b.ConstraintRef(revision, row), Quantity: b.Quantity,
					SubjectKind: b.Table.Name, Lower: given(b.Lower[row]), Upper: given(b.Upper[row]), Unit: b.Unit, Source: b.Source})
			}
			constraints[place[key]].AppliesToCount++
		}
	}
	return constraints
}

func given(x float64) *float64 {
	if !finite(x) {
		return nil
	}
	return &x
}
