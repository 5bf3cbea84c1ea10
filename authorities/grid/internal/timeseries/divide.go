package timeseries

import "capstone/authorities/grid/internal/batch"

// code writes what solving a step found to a job's part, or reads it back.
func (s *series) code(c *batch.Coder, i int, recorder recorder) {
	step := &s.steps[i]
	step.Code(c)
	c.Bool(&step.solved)
	c.Ints(&step.overloads, &step.voltages)
	if k, ok := recorder.(kept); ok { // a job cannot stream to a file
		for _, column := range k.Columns {
			c.Floats(&column.Floats[i])
		}
	}
}
