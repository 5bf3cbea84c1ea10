package views

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"capstone/authorities/grid/internal/suggest"
	"capstone/authorities/grid/protocol"
)

// Changes says in a line each what the patches of a revision did.
func Changes(patches []protocol.Patch, changes []protocol.Change) (lines []string) {
	for i, change := range changes[:min(len(changes), len(patches))] {
		target := fmt.Sprintf("%d rows of %s", change.Count, change.Kind)
		if change.Count <= 5 && len(change.Indices) > 0 {
			target = change.Kind + " " + suggest.Few(change.Indices, change.Count)
		}
		if change.Kind == "" {
			target = "the network"
		}
		lines = append(lines, target+": "+effect(patches[i]))
	}
	return lines
}

func effect(p protocol.Patch) string {
	fields := strings.Join(p.Fields, ", ")
	switch {
	case p.Factor != nil:
		return fmt.Sprintf("%s × %g", fields, *p.Factor)
	case p.Total != nil:
		return fmt.Sprintf("%s scaled to a total of %g", fields, *p.Total)
	case p.Amount != nil:
		return fmt.Sprintf("%s %+g", fields, *p.Amount)
	case p.Value != nil:
		return map[bool]string{true: "put in service", false: "taken out of service"}[*p.Value]
	case p.Closed != nil:
		return map[bool]string{true: "closed", false: "opened"}[*p.Closed]
	}
	return strings.TrimSpace(strings.ReplaceAll(p.Operation, "_", " ") + " " + cmp.Or(p.Case, assignments(p.Values), assignments(p.Arguments)))
}

func assignments(values map[string]any) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		parts = append(parts, fmt.Sprintf("%s = %v", name, values[name]))
	}
	return strings.Join(parts, ", ")
}
