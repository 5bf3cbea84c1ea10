package toolbox

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/kernel/evidence"
)

// View is as much of a record as fits a limit.
type View struct {
	Handle  string         `json:"handle"`
	Pointer string         `json:"pointer,omitempty"`
	Offset  int            `json:"offset,omitzero"`
	Result  jsontext.Value `json:"result,omitzero"`
	Error   jsontext.Value `json:"error,omitzero"`
	// Units is keyed by the last name in a value's pointer.
	Units map[string]string `json:"units,omitempty"`
	// More lists what was left out, as arguments for read_result.
	More []Cut `json:"more_with_read_result,omitempty"`
}

// Cut is the place where a list, an object or a text was cut short.
type Cut struct {
	Pointer string `json:"pointer"`
	Offset  int    `json:"offset"`
	Total   int    `json:"total"`
}

// Page returns the part of a record at a pointer, from an offset, in about limit bytes.
func Page(handle string, record *evidence.Record, pointer string, offset, limit int) (View, error) {
	view := View{Handle: handle, Pointer: pointer, Offset: offset, Units: units(record)}
	body, _ := record.Body()
	if pointer != "" || offset > 0 || len(body) > limit {
		node, err := descend(body, jsontext.Pointer(pointer))
		if err != nil {
			return View{}, err
		}
		for items := 256; ; items = items * 2 / 3 {
			cutter := cutter{items: items, letters: limit / 4}
			if body, err = evidence.Marshal(cutter.cut(node, jsontext.Pointer(pointer), offset, 0)); err != nil {
				return View{}, err
			}
			if view.More = cutter.cuts[:min(len(cutter.cuts), 8)]; len(body) <= limit || items == 0 {
				break
			}
		}
	}
	if record.Error != nil {
		view.Error = body
	} else {
		view.Result = body
	}
	if record.Failure != "" {
		view.Error, _ = evidence.Marshal(map[string]string{"code": "result_failed", "message": record.Failure}) // any text can be written
	}
	return view, nil
}

func units(record *evidence.Record) map[string]string {
	const most = 40
	found, mixed := map[string]string{}, map[string]bool{}
	for _, pointer := range slices.Sorted(maps.Keys(record.Labels)) {
		if unit := record.Labels[pointer].Unit; unit != "" && len(found) < most {
			name := jsontext.Pointer(strings.TrimSuffix(pointer, "/*")).LastToken()
			mixed[name] = mixed[name] || found[name] != "" && found[name] != unit
			found[name] = unit
		}
	}
	maps.DeleteFunc(found, func(name, _ string) bool { return mixed[name] })
	return found
}

func descend(body jsontext.Value, pointer jsontext.Pointer) (node any, err error) {
	if !pointer.IsValid() {
		return nil, fmt.Errorf("%q is not a JSON Pointer such as /rows", pointer)
	}
	if err := json.Unmarshal(body, &node); err != nil {
		return nil, err
	}
	for token := range pointer.Tokens() {
		found := false
		switch parent := node.(type) {
		case map[string]any:
			node, found = parent[token]
		case []any:
			if i, err := strconv.Atoi(token); err == nil && i >= 0 && i < len(parent) {
				node, found = parent[i], true
			}
		}
		if !found {
			return nil, fmt.Errorf("the result has nothing at %s", pointer)
		}
	}
	return node, nil
}

// cutter shortens lists first. Objects lose fields only when they are very
// wide, or when lists of one item still do not fit.
type cutter struct {
	items, letters int
	cuts           []Cut
}

func (c *cutter) cut(node any, at jsontext.Pointer, offset, depth int) any {
	const usualFields = 48
	span := func(total, most int) (from, to int) {
		from = min(offset, total)
		if to = min(from+most, total); to < total {
			c.cuts = append(c.cuts, Cut{string(at), to, total})
		}
		return from, to
	}
	switch node := node.(type) {
	case string:
		letters := []rune(node)
		from, to := span(len(letters), c.letters)
		return string(letters[from:to])
	case []any:
		var kept []any
		for i, to := span(len(node), max(c.items, 1-depth)); i < to; i++ {
			kept = append(kept, c.cut(node[i], at.AppendToken(strconv.Itoa(i)), 0, depth+1))
		}
		return kept
	case map[string]any:
		kept, keys, most := map[string]any{}, slices.Sorted(maps.Keys(node)), max(c.items, usualFields)
		if c.items == 0 && depth > 0 {
			most = 0
		}
		for i, to := span(len(keys), most); i < to; i++ {
			value := node[keys[i]]
			if text, ok := value.(string); ok && c.items == 0 && len(text) > 200 {
				c.cuts = append(c.cuts, Cut{string(at.AppendToken(keys[i])), 0, len([]rune(text))})
				continue
			}
			kept[keys[i]] = c.cut(value, at.AppendToken(keys[i]), 0, depth+1)
		}
		return kept
	}
	return node
}
