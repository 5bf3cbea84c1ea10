package claim

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// remarkFields are the lists in which a result qualifies itself.
var remarkFields = []string{"notes", "warnings"}

// IsRemark reports whether Caveats states a field of a result.
func IsRemark(field string) bool { return slices.Contains(remarkFields, field) }

// Caveats returns lines that state what some results say against themselves: their
// remarks, and a status that is not a success with the assumptions that explain it.
// It leaves out the targets that are shown already.
func (find Sources) Caveats(handles []string, language string, shown func(target string) bool) (lines []string) {
	said := map[any]bool{}
	for _, handle := range handles {
		fields := remarkFields
		if facts, _ := find.Resolve(handle + ":/status"); len(facts) == 1 && facts[0].Value != "succeeded" && facts[0].Value != "ok" && facts[0].Value != nil {
			if fields = append([]string{"assumptions"}, fields...); !shown(handle + ":/status") {
				lines = append(lines, Cite(handle+":/status"))
			}
		}
		for _, field := range fields {
			for _, pointer := range []string{"/" + field + "/*", "/" + field + "/*/message"} {
				facts, _ := find.Resolve(handle + ":" + pointer) // one form at most fits
				for _, fact := range facts {
					if pointer := strings.TrimPrefix(fact.Path, "/result"); !shown(handle+":"+pointer) && !said[fact.Value] {
						lines, said[fact.Value] = append(lines, wordsFor(language).note+Slot(handle, pointer)), true
					}
				}
			}
		}
	}
	return lines
}

var digestUse = lazy(`sha256:[0-9a-f]{64}`)

// basis returns these results, and those that gave them their references or operands.
func (find Sources) basis(handles []string) (all []string) {
	for ; len(handles) > 0; handles = handles[1:] {
		source, err := find(handles[0])
		if err != nil || slices.Contains(all, handles[0]) {
			continue
		}
		all = append(all, handles[0])
		for _, use := range handleUse().FindAllSubmatch(source.Record.Arguments, -1) {
			handles = append(handles, string(use[1]))
		}
		for _, digest := range digestUse().FindAll(source.Record.Arguments, maxCited) {
			handles = append(handles, find.firstWith(digest))
		}
	}
	return all
}

// firstWith returns the handle of the first result that holds a text, or "".
func (find Sources) firstWith(text []byte) string {
	for number := 1; ; number++ {
		handle := fmt.Sprint("r", number)
		if source, err := find(handle); err != nil {
			return ""
		} else if bytes.Contains(source.Record.Result, text) {
			return handle
		}
	}
}
