package authority

import (
	"capstone/kernel/evidence"
	"capstone/kernel/view"
)

// Show adds tables, charts or graphs of the result to the call's record, for
// the workbench and reports. views runs only if the caller keeps a record.
func (c *Call) Show(views func() []view.View) {
	if c.recorded {
		c.views = append(c.views, views()...)
	}
}

// RanOn says which state of the system of record the result is about.
// Naming the same state again keeps what was said of its making.
func (c *Call) RanOn(state evidence.State) {
	if c.state == nil || c.state.Ref != state.Ref || state.Parent != "" {
		c.state = &state
	}
}
