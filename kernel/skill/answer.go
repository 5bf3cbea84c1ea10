package skill

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"capstone/kernel/claim"
	"capstone/kernel/evidence"
)

// maxValues bounds the values that one entry of Show puts in an answer.
const maxValues = 500

// sheet collects an answer's values: the fields of a list's items as a table, and others as lines.
type sheet struct {
	lines []string
	lists []*list
	shown map[string]bool
}

// list holds the HANDLE:POINTER of each shown field of each item.
type list struct {
	place   string
	columns []string
	items   []string
	cells   map[[2]string]string
}

func (p *playing) answer() claim.Draft {
	sources := claim.Sources(p.run.Gateway.Source)
	draft, s := claim.Draft{Status: claim.Answered}, &sheet{shown: map[string]bool{}}
	if p.Answer != "" {
		draft.Text = p.withValues(p.withHandles(p.Answer), func(value any) string { return p.words(textOf(value)) })
		parts, problems := sources.Parts(draft.Text, "")
		parts = slices.DeleteFunc(parts, func(part claim.Part) bool { return part.Claim == nil })
		if len(problems) > 0 {
			return p.decline("the result lacks a value that the answer states (" + problems[0] + ")")
		} else if len(parts) > 0 && len(p.Show) == 0 && !slices.ContainsFunc(parts, func(part claim.Part) bool { return part.Claim.Value != nil }) {
			return p.decline("the source has no value for " + parts[0].Claim.Label)
		}
	}
	show := p.Show
	if len(show) == 0 && p.Answer == "" {
		show = []string{fmt.Sprintf("r%d:", len(p.Steps))}
	}
	var remarks []string
	for _, target := range show {
		target = p.withHandles(target)
		count := s.add(sources, target)
		if _, err := sources.Resolve(target); count > maxValues {
			remarks = append(remarks, p.words("Only the first values of "+target+" are shown; the evidence has them all."))
		} else if count == 0 && err != nil && !strings.HasSuffix(target, ":") {
			draft.Status, remarks = claim.Declined, append(remarks, p.words("The result has no value at "+target+"."))
		}
	}
	for _, l := range s.lists {
		if len(l.columns) > 1 {
			draft.Tables = append(draft.Tables, l.table(p.words))
		} else {
			for _, item := range l.items {
				s.lines = append(s.lines, claim.Cite(l.cells[[2]string{item, l.columns[0]}]))
			}
		}
	}
	if len(s.lines) == 0 && draft.Text == "" && draft.Status == claim.Answered {
		s.lines = []string{"Nothing was found."}
		if len(draft.Tables) > 0 {
			s.lines[0] = "The values are in the table."
		}
	}
	draft.Text = strings.TrimSpace(strings.Join(slices.Concat([]string{draft.Text}, s.lines, remarks, p.caveats(sources, s.shown)), "\n"))
	return draft
}

// add collects the values at or under a target, and returns how many there are.
func (s *sheet) add(sources claim.Sources, target string) (count int) {
	handle, pattern, _ := strings.Cut(target, ":")
	source, err := sources(handle)
	if err != nil {
		return 0
	}
	wanted := strings.Split(pattern, "/")
	for pointer, fact := range source.Facts() {
		tokens := strings.Split(pointer, "/")
		if len(tokens) < len(wanted) || len(tokens) > len(wanted) && evidence.IsRef(fact.Value) || strings.ContainsAny(pointer, "{}") ||
			!slices.EqualFunc(wanted, tokens[:len(wanted)], func(want, token string) bool { return want == token || want == "*" && isIndex(token) }) {
			continue
		}
		found := handle + ":" + pointer
		if count++; count > maxValues {
			break
		} else if s.shown[found] {
			continue
		}
		s.shown[found] = true
		if at := slices.IndexFunc(tokens, isIndex); at >= 0 && at < len(tokens)-1 && !slices.ContainsFunc(tokens[at+1:], isIndex) {
			s.list(handle+":"+strings.Join(tokens[:at], "/")).set(tokens[at], strings.Join(tokens[at+1:], " "), found)
		} else {
			s.lines = append(s.lines, claim.Cite(found))
		}
	}
	return count
}

func (s *sheet) list(place string) *list {
	at := slices.IndexFunc(s.lists, func(l *list) bool { return l.place == place })
	if at < 0 {
		at, s.lists = len(s.lists), append(s.lists, &list{place: place, cells: map[[2]string]string{}})
	}
	return s.lists[at]
}

func (l *list) set(item, column, target string) {
	if !slices.Contains(l.items, item) {
		l.items = append(l.items, item)
	}
	if !slices.Contains(l.columns, column) {
		l.columns = append(l.columns, column)
	}
	l.cells[[2]string{item, column}] = target
}

func (l *list) table(words func(string) string) (table claim.Table) {
	for _, column := range l.columns {
		table.Header = append(table.Header, words(column))
	}
	for _, item := range l.items {
		row := make([]string, len(l.columns))
		for i, column := range l.columns {
			if target := l.cells[[2]string{item, column}]; target != "" {
				row[i] = "{{" + target + "}}"
			}
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// caveats states what the results say against themselves. The run that the
// skill was made from may have had no cause to show that.
func (p *playing) caveats(sources claim.Sources, shown map[string]bool) []string {
	lines := sources.Caveats(p.handles, "", func(target string) bool { return shown[target] })
	for _, handle := range p.handles {
		value := func(pointer string) any {
			facts, _ := sources.Resolve(handle + ":" + pointer) // most results have no such field
			if len(facts) == 0 || shown[handle+":"+pointer] {
				return nil
			}
			return facts[0].Value
		}
		if value("/complete") == false || value("/truncated") == true || cmp.Or(value("/next_offset"), value("/next_cursor")) != nil {
			return append(lines, "More items exist than were read.")
		}
	}
	return lines
}

func isIndex(token string) bool {
	_, err := strconv.ParseUint(token, 10, 31)
	return err == nil
}
