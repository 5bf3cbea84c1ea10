package assemble

import (
	"fmt"
	"slices"

	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/table"
)

// Report lists what a reader or a writer approximated or left out. Notes that
// say the same are counted, and name the first place that they apply to.
type Report struct {
	notes  []*note
	byText map[string]*note
}

type note struct {
	code, text, first string
	count             int
}

func (n *note) String() string {
	switch {
	case n.first == "":
		return n.text
	case n.count == 1:
		return fmt.Sprintf("%s (%s)", n.text, n.first)
	}
	return fmt.Sprintf("%s (%s and %d more)", n.text, n.first, n.count-1)
}

// Warn notes something that could change an answer. place may be empty.
func (r *Report) Warn(text, place string) { r.add(protocol.ImportApproximated, text, place) }

// Mention notes something that changes no answer.
func (r *Report) Mention(text, place string) { r.add("", text, place) }

// NoBaseVoltage notes a bus whose file gives it only in per unit.
func (r *Report) NoBaseVoltage(bus int) {
	r.add(protocol.NoBaseVoltage, "the file gives no base voltage, so values in kV, kA and ohms are unavailable", fmt.Sprint("bus ", bus))
}

func (r *Report) add(code, text, place string) {
	n := r.byText[text]
	if n == nil {
		if n = (&note{code: code, text: text, first: place}); r.byText == nil {
			r.byText = map[string]*note{}
		}
		r.byText[text], r.notes = n, append(r.notes, n)
	}
	n.count++
}

// Lines returns the notes as sentences.
func (r *Report) Lines() (lines []string) {
	for _, n := range r.notes {
		lines = append(lines, n.String())
	}
	return lines
}

// Attach adds the notes to those that a network already has.
func (r *Report) Attach(net *network.Network) {
	if len(r.notes) == 0 {
		return
	}
	old := net.Table(network.ImportTable)
	t := table.New(old.Name, table.Sequence(old.Len()+len(r.notes)))
	codes, messages, counts := t.Add("code", table.String).Texts, t.Add("message", table.String).Texts, t.Add("count", table.Integer).Floats
	copy(codes, old.Texts("code"))
	copy(messages, old.Texts("message"))
	copy(counts, old.Floats("count"))
	for i, n := range r.notes {
		row := old.Len() + i
		codes[row], messages[row], counts[row] = n.code, n.String(), float64(n.count)
	}
	net.Tables = append(slices.DeleteFunc(net.Tables, func(other *table.Table) bool { return other == old }), t)
}
