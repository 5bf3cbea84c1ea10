package margin

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/dataset"
	"capstone/authorities/grid/internal/lanes"
	"capstone/authorities/grid/internal/study"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// Transfer is the operation margin.transfer.
var Transfer = study.Define(study.Spec{ID: protocol.TransferCapability, Title: "Transfer capability"}, runTransfer)

// runTransfer finds the further power that can go from some buses to others.
func runTransfer(job *study.Job, options protocol.TransferOptions) (_ *study.Outcome, err error) {
	var m *batch.Model
	switch {
	case options.Method != "ac" && options.HasVoltage():
		err = study.BadOptions("min_vm_pu and max_vm_pu need the method ac")
	case options.Method != "ac":
		m, err = batch.OpenDC(job.Net, options.DCSettings, options.EquipmentModels)
	case options.NMinusOne:
		err = study.BadOptions("n_minus_one needs the method dc")
	default:
		m, err = batch.OpenAC(job.Net, options.ACSettings)
	}
	if err != nil {
		return nil, err
	}
	pattern, err := transferPattern(m, options)
	if err != nil {
		return nil, err
	}
	if unsolved := m.Unsolved(); unsolved != nil {
		return unsolved, nil
	}
	e, err := newEnvelope(m, options.Limits, nil)
	if err != nil {
		return nil, err
	}
	o, end := &study.Outcome{Status: study.Succeeded, Summary: map[string]any{}}, probe{}
	o.Assumptions = append(e.assumptions, "the transfer is on top of the present flows, and generators' own limits do not bound it")
	if m.Linear != nil {
		if end, err = e.linearTransfer(job, m, pattern, options.NMinusOne, o); err != nil {
			return nil, err
		}
	} else {
		const ceiling = 1e7
		found, err := e.search(job, m, [][]lanes.Injection{pattern}, ceiling)
		if err != nil {
			return nil, err
		}
		end = found[0]
	}
	if o.Summary["transfer_capability_mw"], o.Summary["limited_by"] = end.mw, end.by; end.by == byCeiling {
		o.Summary["transfer_capability_mw"], o.Summary["limited_by"] = nil, nil
	}
	kind, index := m.Measured(end.row)
	batch.Name(o.Summary, "limiting_element", kind, index)
	return o, nil
}

func transferPattern(m *batch.Model, options protocol.TransferOptions) (pattern []lanes.Injection, err error) {
	for _, bus := range options.FromBuses {
		if slices.Contains(options.ToBuses, bus) {
			return nil, study.BadOptions("bus %d is in both from_buses and to_buses", bus)
		}
	}
	islands := m.Circuit.Islands()
	for side, indices := range [][]int{options.FromBuses, options.ToBuses} {
		rows, err := m.SuppliedBuses([]string{"from_buses", "to_buses"}[side], indices)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			pattern = append(pattern, lanes.Injection{Node: m.NodeOf[row], S: complex(float64(1-2*side)/float64(len(rows)), 0)})
			if islands[m.NodeOf[row]] != islands[pattern[0].Node] {
				return nil, study.Missing("no path joins bus %d to bus %d", options.FromBuses[0], m.Net.Table("bus").Index[row])
			}
		}
	}
	return pattern, nil
}

// bound is the transfer at which one branch reaches its limit, in the state that leaves it least. All is per unit.
type bound struct {
	transfer, flow, limit, share float64
	branch, outage               int
}

const negligibleShare = 1e-7

// tighten takes a state if it leaves less, or as little and comes first.
func (b *bound) tighten(flow, share float64, outage int) {
	// A branch that is already past its limit allows no transfer of which it takes a material share.
	const material = 0.03
	if math.Abs(share) < negligibleShare {
		return
	}
	left := b.limit - flow*math.Copysign(1, share)
	if left < 0 && math.Abs(share) >= material {
		left = 0
	} else if left < 0 {
		left = grace * b.limit
	}
	if transfer := left / math.Abs(share); transfer <= b.transfer*(1+1e-6) &&
		cmp.Or(cmp.Compare(dataset.RankKey(transfer), dataset.RankKey(b.transfer)), outage-b.outage) < 0 {
		b.transfer, b.flow, b.share, b.outage = transfer, flow, share, outage
	}
}

// linearTransfer adds the table of bounds to an outcome, and returns the nearest.
func (e *envelope) linearTransfer(job *study.Job, m *batch.Model, pattern []lanes.Injection, withOutages bool, o *study.Outcome) (probe, error) {
	var shares []float64
	err := m.Respond(job.Quiet(), 1, false, func(int) batch.Scenario { return batch.Scenario{Power: pattern} },
		func(_ int, change []float64) { shares = slices.Clone(change) })
	if err != nil {
		return probe{}, err
	}
	flows, bounds := m.Linear.Flows, make([]bound, len(shares))
	var outages []int32
	for branch, weight := range m.Weights() {
		bounds[branch] = bound{transfer: math.Inf(1), limit: e.rooms[m.BranchRow(branch)].limit / weight, branch: branch}
		bounds[branch].tighten(flows[branch], shares[branch], -1)
		if withOutages && branch < m.Sections[batch.Trafos].End && m.Branches[branch].Active && !m.Islands().IsBridge(int32(branch)) {
			outages = append(outages, int32(branch))
		}
	}
	var mu sync.Mutex
	err = m.Respond(job, len(outages), true, func(i int) batch.Scenario { return batch.Scenario{Branches: outages[i : i+1]} }, func(i int, lodf []float64) {
		mu.Lock()
		defer mu.Unlock()
		lostFlow, lostShare := flows[outages[i]], shares[outages[i]]
		for branch, x := range lodf {
			b, flow, share := &bounds[branch], flows[branch]+x*lostFlow, shares[branch]+x*lostShare
			// Nearly every state has room for more than the bound so far, whichever way its flow runs.
			if size := math.Abs(share); size >= negligibleShare && !(b.limit-math.Abs(flow) > b.transfer*size*(1+1e-5)) {
				b.tighten(flow, share, int(outages[i]))
			}
		}
	})
	if err != nil {
		return probe{}, err
	}
	bounds = slices.DeleteFunc(bounds, func(b bound) bool { return math.IsInf(b.transfer, 1) })
	slices.SortStableFunc(bounds, func(a, b bound) int { return cmp.Compare(dataset.RankKey(a.transfer), dataset.RankKey(b.transfer)) })
	if o.Tables = append(o.Tables, boundTable(m, bounds)); len(bounds) == 0 {
		return probe{by: byCeiling, row: -1}, nil
	}
	if withOutages {
		kind, index := m.Measured(bounds[0].outage)
		batch.Name(o.Summary, "limiting_outage", kind, index)
		o.Assumptions = append(o.Assumptions, "the normal limits hold after the outage of any line or two-winding transformer that does not split the network")
	}
	if math.Abs(bounds[0].flow) > bounds[0].limit {
		o.Assumptions = append(o.Assumptions, "the limiting branch is past its limit before any transfer")
	}
	return probe{mw: bounds[0].transfer * m.BaseMVA, by: byLoading, row: m.BranchRow(bounds[0].branch)}, nil
}

func boundTable(m *batch.Model, bounds []bound) *table.Table {
	t := table.New("res_transfer", table.Sequence(len(bounds)))
	element, flow, limit, share := batch.AddElements(t, "element"), t.AddNumbers("base_flow_mw"), t.AddNumbers("limit_mw"), t.AddNumbers("ptdf")
	transfer, outage := t.AddNumbers("transfer_capability_mw"), batch.AddElements(t, "outage")
	for row, b := range bounds {
		kind, index := m.Measured(m.BranchRow(b.branch))
		element.Set(row, kind, index)
		kind, index = m.Measured(b.outage)
		outage.Set(row, kind, index)
		flow[row], limit[row], share[row], transfer[row] = b.flow*m.BaseMVA, b.limit*m.BaseMVA, b.share, b.transfer*m.BaseMVA
	}
	return t
}
