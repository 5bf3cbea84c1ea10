package workbook

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"

	"capstone/authorities/grid/internal/network"
	"capstone/kernel/sheet"
)

// This file decides whether a column that is not read may be left out.

// states lists the words, beside true and false, by which people say whether equipment is in use.
var states = strings.Fields("open opened closed on off in out inactive active disconnected connected nc")

func isState(row sheet.Row, at int) bool {
	_, notBool := row.Bool(at)
	first, _, _ := strings.Cut(strings.ToLower(row.Text(at)), " ")
	return notBool == nil || slices.Contains(states, first)
}

// looksLikeData tells a quantity or a state from a remark.
func looksLikeData(row sheet.Row, at int) bool {
	return isState(row, at) || strings.IndexAny(strings.TrimLeft(row.Text(at), "+-.,"), "0123456789") == 0
}

var (
	offOrPower = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(?:open(?:ed)?|off|out|inactive|disconnected|[-+]?[\d.,]+ ?[kM](?:W|var)|k(?:W|var|VA)|ft|miles?)$`)
	})
	aboutService = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:outofservice|outage|disabled|offline|disconnected|open)$`)
	})
)

// changesResult reports whether a cell of an unknown column switches equipment off, or gives it a power or another unit.
func changesResult(title, cell string) bool {
	key := sheet.Key(title)
	return title != "" && !strings.HasPrefix(key, "note") && (offOrPower().MatchString(cell) || aboutService().MatchString(key) || strings.HasPrefix(key, "unit") && (cell == "m" || cell == "W"))
}

// checkUnknown notes in unknown each filled column that is not read, and whether any of its cells
// looks like data. It refuses one that may be meant as a known column, which would take its default.
func checkUnknown(kind string, t *sheet.Table, columns []column, row sheet.Row, unknown map[int]bool) error {
	for at, title := range t.Header {
		isData, seen := unknown[at]
		if row.Text(at) == "" || slices.ContainsFunc(columns, func(c column) bool { return c.at == at }) {
			continue
		} else if changesResult(title, row.Text(at)) {
			return row.Errorf(at, "%s has no such column, and to leave out %q could change the results; give it pandapower's name, %s", kind, row.Text(at), orRemark)
		} else if isData {
			continue
		}
		meant := ""
		if !seen {
			meant = slipFor(kind, t, title)
		}
		if unknown[at] = title != "" && looksLikeData(row, at); unknown[at] && meant == "" {
			meant = standsFor(kind, columns, title, row, at)
		}
		if meant != "" {
			return row.Errorf(at, "%s has no such column; name it %s, %s", kind, meant, orRemark)
		}
	}
	return nil
}

const orRemark = `or start its name with "note" if it is only a remark`

// slipFor returns the column, absent from the table, whose name is one letter off a title or is that with a unit.
func slipFor(kind string, t *sheet.Table, title string) string {
	key := sheet.Key(title)
	for _, name := range slices.Sorted(maps.Keys(fieldsOf(kind))) {
		bare := name[:max(strings.LastIndexByte(name, '_'), 0)]
		slip := len(key) > 3 && levenshtein.ComputeDistance(key, sheet.Key(name)) == 1 || network.Unit(name) != "" && key == sheet.Key(bare)
		if slip && t.Index(name) < 0 {
			return name
		}
	}
	return ""
}

// hints gives, for each optional column that changes a power flow, the words by which a title may mean it.
var hints = sync.OnceValue(func() map[string]*regexp.Regexp {
	return map[string]*regexp.Regexp{
		"q_mvar":   regexp.MustCompile(`var$|reactive|blind|tanphi|无功`),
		"vm_pu":    regexp.MustCompile(`kv$|pu$|volt|spannung|setpoint|电压`),
		"tap_pos":  regexp.MustCompile(`^tap|stufe|分接`),
		"parallel": regexp.MustCompile(`parallel|circuits|^count$|^qty$|^quantity$|并联`),
		"scaling":  regexp.MustCompile(`scal|diversity|coincidence|simultan|gleichzeitig|同时`),
	}
})

// standsFor returns the column, absent from the table, that an unknown one with this cell of data may be meant as.
func standsFor(kind string, columns []column, title string, row sheet.Row, at int) string {
	fields, key := fieldsOf(kind), sheet.Key(title)
	lacks := func(name string) bool {
		_, known := fields[name]
		return known && !has(columns, name) && !has(columns, derivedFrom[name])
	}
	if strings.HasPrefix(key, "note") {
		return ""
	} else if isState(row, at) && lacks("closed") {
		return "closed"
	}
	for _, name := range slices.Sorted(maps.Keys(hints())) {
		if hints()[name].MatchString(key) && lacks(name) {
			return name
		}
	}
	return ""
}
