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
func (c *Call) RanOn(state evidence.State) { c.state = &state }
