package contingency

import (
	"capstone/authorities/grid/internal/batch"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// code writes what solving a case found to a job's part, or reads it back.
func (a *analysis) code(c *batch.Coder, i int) {
	r := &a.cases[i]
	r.Code(c)
	c.Bool(&r.solved)
	c.Floats(&r.cut.LoadMW, &r.cut.GenerationMW, &r.risk)
	c.Ints(&r.cut.Buses, &r.violations, &r.fresh, &r.unlisted)
	batch.List(c, &r.listed, func(b *batch.Breach) {
		c.Ints(&b.Row)
		c.Floats(&b.Value, &b.Limit)
	})
}

// List returns the columns of res_outage that name each outage of a selection.
func List(net *network.Network, selection protocol.OutageSelection) (*table.Table, error) {
	outages, err := choose(net, nil, selection)
	t := table.New("res_outage", table.Sequence(len(outages)))
	elements, names := batch.AddElements(t, "element"), t.Add("name", table.String).Texts
	for row, o := range outages {
		elements.Set(row, o.kind, o.index)
		names[row] = o.name
	}
	return t, err
}
