package service

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"capstone/authorities/remote/internal/source"
	"capstone/kernel/authority"
	"capstone/kernel/evidence"
	"capstone/kernel/policy"
)

// Result is what every capability of a remote source returns.
type Result struct {
	Data     jsontext.Value `json:"data"`
	Count    *int           `json:"count,omitzero"`
	Complete *bool          `json:"complete,omitzero"`
}

// The schema is open, since the source decides what lies under data and policy may redact any of it.
const resultSchema = `{"type":"object","required":["data"],"properties":{` +
	`"data":{"description":"What the source replied."},` +
	`"count":{"type":"integer","description":"The number of items, if data is a whole list."},` +
	`"complete":{"type":"boolean","description":"For a reply in pages: whether data has them all."}}}`

// outputSchema names a query's columns, so that a policy which misspells one is refused.
func outputSchema(operation *source.Operation) jsontext.Value {
	var declared struct{ Columns []struct{ Name, Type string } }
	_ = json.Unmarshal(operation.Declares, &declared, json.MatchCaseInsensitiveNames(true)) // only a query has columns
	fields := []string{"data", "count", "complete"}
	for _, column := range declared.Columns {
		if strings.Contains(column.Type, "json") { // which may hold any field
			return jsontext.Value(resultSchema)
		}
		fields = append(fields, column.Name)
	}
	if declared.Columns == nil {
		return jsontext.Value(resultSchema)
	}
	return fmt.Appendf(nil, `{"x-fields":%s,%s`, source.Encode(fields), resultSchema[1:])
}

// present makes the result of a reply, and labels it.
func (b *Binding) present(call *authority.Call, exchange *source.Exchange) (result Result, err error) {
	if len(exchange.Data) > b.Settings.Limits().Bytes {
		return result, b.Settings.Oversized()
	}
	l := &labeller{call: call, values: exchange.Values, seen: map[string]bool{}}
	if result.Data, err = clean(exchange.Data, b.Settings.Secrets.Scrub, l); err != nil {
		return result, source.Faultf(source.BadReply, "the reply is not valid JSON: %s", b.Settings.Excerpt(err.Error()))
	}
	subject := exchange.Title
	for _, name := range slices.Sorted(maps.Keys(exchange.Arguments)) {
		subject += fmt.Sprintf(", %s %.60s", name, source.Text(exchange.Arguments[name]))
	}
	if result.Complete = exchange.Complete; result.Complete != nil && !*result.Complete {
		subject += " (only some pages)"
	} else if result.Data.Kind() == '[' {
		result.Count = &l.items
		call.Label("/count", evidence.Label{Text: "number of items"})
	}
	call.Label("", evidence.Label{Text: subject})
	return result, nil
}

// clean copies JSON without secrets. A whole number that would lose digits as
// a float becomes text. If there is a labeller, it is shown each token.
func clean(data jsontext.Value, scrub func(string) string, l *labeller) (jsontext.Value, error) {
	var out bytes.Buffer
	decoder, encoder := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true)), jsontext.NewEncoder(&out)
	for {
		token, err := decoder.ReadToken()
		if errors.Is(err, io.EOF) {
			return bytes.TrimSpace(out.Bytes()), nil
		} else if err != nil {
			return nil, err
		} else if decoder.StackDepth() > maxDepth {
			return nil, fmt.Errorf("it is nested more than %d deep", maxDepth)
		}
		if kind := token.Kind(); kind == '"' || kind == '0' {
			text := token.String()
			if hidden := scrub(text); hidden != text || kind == '0' && losesDigits(text) {
				token = jsontext.String(hidden)
			}
		}
		if l != nil {
			l.read(token)
		}
		if err := encoder.WriteToken(token); err != nil {
			return nil, err
		}
	}
}

const maxDepth = 100

func losesDigits(number string) bool {
	value, err := strconv.ParseFloat(number, 64)
	return err != nil || math.Abs(value) > source.MaxInteger && !strings.ContainsAny(number, "eE")
}

// labeller labels a reply's values as its tokens pass.
type labeller struct {
	call   *authority.Call
	values map[string]source.Value
	seen   map[string]bool
	path   []level
	items  int // of the outermost list
	named  int
}

// level is an open object or list.
type level struct {
	list  bool
	index int    // of the current item
	name  string // of the current field
	value bool   // the next token of an object is a value
	// caption is the text that best names an object, and rank how well.
	caption string
	rank    int
}

// maxNamed bounds the items that get a label of their own.
const maxNamed = 2000

func (l *labeller) read(token jsontext.Token) {
	kind := token.Kind()
	var open *level
	if len(l.path) > 0 {
		open = &l.path[len(l.path)-1]
	}
	switch {
	case kind == '}' || kind == ']':
		closed := *open
		if l.path = l.path[:len(l.path)-1]; closed.caption != "" && len(l.path) > 0 && l.path[len(l.path)-1].list && l.named < maxNamed {
			l.named++
			l.call.Label(l.pointer(false), evidence.Label{Text: closed.caption})
		} else if len(l.path) == 0 {
			l.items = closed.index
		}
	case open != nil && !open.list && !open.value:
		open.name, open.value = token.String(), true
		return
	case kind == '{' || kind == '[':
		l.path = append(l.path, level{list: kind == '['})
		return
	default:
		l.label(token)
		if kind == '"' && open != nil && !open.list {
			open.consider(token.String())
		}
	}
	if len(l.path) > 0 {
		open = &l.path[len(l.path)-1]
		open.index, open.value = open.index+1, false
	}
}

// consider takes a field as the object's caption if it is the best so far: a
// name, a title, an id, or else the first text. Redaction would miss a very short one.
func (o *level) consider(text string) {
	rank := 2 + slices.Index([]string{"id", "title", "name"}, strings.ToLower(o.name))
	if rank > o.rank && len(text) >= policy.MinScrubbed && len(text) <= 80 {
		o.caption, o.rank = text, rank
	}
}

// label gives a value the label and unit that its field was declared with. No
// number is rounded unless it is declared so, since any might be money.
func (l *labeller) label(token jsontext.Token) {
	field := "data"
	for _, open := range l.path {
		if !open.list {
			field = open.name
		}
	}
	value, declared := l.values[field]
	if !declared && (token.Kind() != '0' || !strings.ContainsAny(token.String(), ".eE")) {
		return
	}
	if pointer := l.pointer(true); !l.seen[pointer] {
		l.seen[pointer] = true
		l.call.Label(pointer, evidence.Label{Text: value.Label, Unit: value.Unit, Exact: !value.Rounded})
	}
}

func (l *labeller) pointer(anyIndex bool) string {
	pointer := jsontext.Pointer("/data")
	for _, open := range l.path {
		switch {
		case !open.list:
			pointer = pointer.AppendToken(open.name)
		case anyIndex:
			pointer += "/*"
		default:
			pointer = pointer.AppendToken(strconv.Itoa(open.index))
		}
	}
	return string(pointer)
}
