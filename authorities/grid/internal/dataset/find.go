package dataset

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"capstone/authorities/grid/internal/suggest"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
	"capstone/kernel/table"
)

// Find returns the element that an identifier names. If there is none, the
// fault has the given code and says what would have been valid.
func (m Model) Find(kind, namespace, identifier, code string) (Element, error) {
	t := m.Table(kind)
	if t == nil {
		return Element{}, capability.Faultf(capability.Resolve, "unknown_element_kind", "%q is not a kind of element", kind).With("kinds", m.TableNames())
	}
	fault := capability.Faultf(capability.Resolve, code, "there is no %s %s", kind, identifier).With("count", t.Len())
	switch namespace {
	case "name":
		return findByName(t, identifier, fault)
	case "asset_ref":
		refKind, digest, _ := evidence.Ref(identifier).Parse()
		for row := range t.Index {
			if e := (Element{t, row}); refKind == "asset:"+kind && m.assetDigest(e) == digest {
				return e, nil
			}
		}
		return Element{}, fault.Hint("an asset reference belongs to one revision; look the element up again by index")
	case "alias":
		var ok bool
		if identifier, ok = strings.CutPrefix(identifier, "pandapower:"+kind+":"); !ok {
			return Element{}, fault
		}
	}
	index, err := strconv.Atoi(identifier)
	if row, ok := t.Row(index); ok && err == nil {
		return Element{t, row}, nil
	}
	if t.Len() > 0 {
		lowest, highest := slices.Min(t.Index), slices.Max(t.Index)
		fault.Message += "; indices run from " + strconv.Itoa(lowest) + " to " + strconv.Itoa(highest)
		fault = fault.With("min_index", lowest).With("max_index", highest)
		if highest-lowest >= t.Len() {
			fault.Message += ", with gaps"
		}
	}
	return Element{}, fault
}

// findByName prefers an exact match to one in another letter case.
func findByName(t *table.Table, name string, fault *capability.Fault) (Element, error) {
	var exact, folded []int
	names := make([]string, t.Len())
	for row := range names {
		if names[row] = (Element{t, row}).Name(); names[row] == name {
			exact = append(exact, row)
		} else if strings.EqualFold(names[row], name) {
			folded = append(folded, row)
		}
	}
	if exact == nil {
		exact = folded
	}
	switch len(exact) {
	case 1:
		return Element{t, exact[0]}, nil
	case 0:
		nearest := suggest.Nearest(name, names)
		fault.Message = "no " + t.Name + " is named " + strconv.Quote(name) + suggest.Clause(nearest)
		return Element{}, fault.With("nearest", nearest)
	}
	var candidates []int
	for _, row := range exact[:min(len(exact), 20)] {
		candidates = append(candidates, t.Index[row])
	}
	fault.Message = fmt.Sprintf("%d rows of %s are named %q; give an index, such as one of %v", len(exact), t.Name, name, candidates)
	return Element{}, fault.With("candidates", candidates)
}
