package skill

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"capstone/kernel/claim"
	"capstone/kernel/evidence"
)

// leaf is one plain value of a result.
type leaf struct {
	pointer, pattern string
	value            any
}

func (c *past) leaves() []leaf {
	if c.values == nil {
		for pointer, fact := range c.source.Facts() {
			c.values = append(c.values, leaf{pointer, patternOf(pointer), fact.Value})
		}
	}
	return c.values
}

// patternOf puts * in the place of each index.
func patternOf(pointer string) string {
	tokens := strings.Split(pointer, "/")
	for i, token := range tokens {
		if isIndex(token) {
			tokens[i] = "*"
		}
	}
	return strings.Join(tokens, "/")
}

// eachField returns a copy of an object with each field passed through fn. In
// a condition such as {field: age, value: 40}, the value goes by the field's name.
func eachField(object map[string]any, fn func(name string, value any) any) map[string]any {
	fields := map[string]any{}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		name := key
		if field, ok := object["field"].(string); ok && key == "value" {
			name = field
		}
		fields[key] = fn(name, object[key])
	}
	return fields
}

// trace puts a slot in the place of each argument that came from an earlier result.
func (v *saving) trace(earlier []*past, call *past, name string, value any) any {
	switch value := value.(type) {
	case map[string]any:
		return eachField(value, func(name string, field any) any { return v.trace(earlier, call, name, field) })
	case []any:
		if slot := originOfList(earlier, call, name, value); slot != "" {
			return slot
		}
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = v.trace(earlier, call, name, item)
		}
		return v.widen(items)
	case bool, nil:
		return value
	}
	if text := textOf(value); reference().MatchString(text) { // an operand of a calculation
		if handle, pointer, _ := strings.Cut(text, ":"); v.call(handle) != nil && !startsList(text, nil) {
			v.warnOfPosition(v.call(handle), pointer)
		}
		return value
	} else if !evidence.IsRef(value) && mentions(call.question, text) {
		return value
	}
	for _, source := range earlier {
		if !evidence.IsRef(value) && mentions(string(source.source.Record.Arguments), textOf(value)) {
			continue // it only repeats what it was given
		}
		for _, l := range source.leaves() {
			if l.value == value && (distinctive(value) || related(name, l.pattern) || isName(value) && strings.HasSuffix(l.pattern, "/"+name)) {
				if !evidence.IsRef(value) && !startsList(l.pointer, nil) {
					v.warnOfPosition(source, l.pointer)
				}
				return claim.Slot(source.Handle, l.pointer)
			}
		}
	}
	return value
}

// widen makes a list that holds the only item of an earlier list hold all its items, since there may be several next time.
func (v *saving) widen(items []any) any {
	if len(items) != 1 || len(claim.Slots(textOf(items[0]))) != 1 {
		return items
	}
	handle, pointer, _ := strings.Cut(claim.Slots(textOf(items[0]))[0], ":")
	source, pattern := v.call(handle), patternOf(pointer)
	if source == nil || items[0] != claim.Slot(handle, pointer) || pattern == pointer ||
		slices.ContainsFunc(source.leaves(), func(l leaf) bool { return l.pattern == pattern && l.pointer != pointer }) {
		return items
	}
	return claim.Slot(handle, pattern)
}

// originOfList returns the slot for a list that holds one field of every item of an earlier result.
func originOfList(earlier []*past, call *past, name string, items []any) string {
	if len(items) < 2 || !slices.ContainsFunc(items, func(item any) bool { return !mentions(call.question, textOf(item)) }) {
		return ""
	}
	for _, source := range earlier {
		columns := map[string][]any{}
		for _, l := range source.leaves() {
			columns[l.pattern] = append(columns[l.pattern], l.value)
		}
		for _, pattern := range slices.Sorted(maps.Keys(columns)) {
			if _, isText := items[0].(string); reflect.DeepEqual(columns[pattern], items) && (!isText || distinctive(items[0]) || related(name, pattern)) &&
				!strings.Contains(string(source.source.Record.Arguments), textOf(items)) {
				return claim.Slot(source.Handle, pattern)
			}
		}
	}
	return ""
}

// mentions reports whether a text holds a value as a whole word or number.
func mentions(text, value string) bool {
	return value != "" && len(value) < 1000 && regexp.MustCompile(`(?i)(^|[^\w.])`+regexp.QuoteMeta(value)+`($|[^\w.]|\.\D|\.$)`).MatchString(text)
}

// isName tells a text that names a thing from one of a schema's own words, which are plain lowercase.
func isName(value any) bool {
	text, _ := value.(string)
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsDigit(r) || unicode.IsUpper(r) || r == '@' || r > unicode.MaxASCII })
}

// distinctive reports whether a value is unlikely to be in a result by chance.
func distinctive(value any) bool {
	if text, ok := value.(string); ok {
		return len(text) > 3 && isName(text)
	}
	return len(strings.Trim(textOf(value), "-0.")) > 5
}

// related reports whether an argument and a result's field name the same thing: an identity, or the same words.
func related(argument, pattern string) bool {
	field := strings.TrimSuffix(pattern, "/*")
	field = strings.ToLower(field[strings.LastIndex(field, "/")+1:])
	argument = strings.TrimSuffix(strings.Replace(strings.ToLower(argument), "indices", "index", 1), "s")
	isIdentity := func(name string) bool {
		return regexp.MustCompile(`(^|_)(id|index|identifier|key|name)$`).MatchString(name)
	}
	if !strings.HasSuffix(field, argument) && !strings.HasSuffix(argument, field) {
		return false
	}
	return isIdentity(field) || isIdentity(argument)
}

// parameterise makes parameters of a call's inputs: its numbers, the names that
// the question gave, and every text of a call that builds on no other.
func (v *saving) parameterise(call *past) map[string]any {
	opening := true
	evidence.MapStrings(call.arguments, func(text string) any {
		opening = opening && !reference().MatchString(text)
		return text
	})
	var visit func(name string, value any, top bool) any
	visit = func(name string, value any, top bool) any {
		switch value := value.(type) {
		case map[string]any:
			return eachField(value, func(name string, field any) any { return visit(name, field, false) })
		case []any:
			if len(value) > 0 && !slices.ContainsFunc(value, func(item any) bool { _, number := item.(float64); return !number }) {
				return v.parameter(name, value)
			}
			items := make([]any, len(value))
			for i, item := range value {
				items[i] = visit(name, item, false)
			}
			return items
		case float64:
			return v.parameter(name, value)
		case string:
			named := name != "unit" && mentions(call.question, value) && isName(value)
			if reference().MatchString(value) {
				return value
			} else if top && opening || named || placeholder().MatchString(value) { // braces in a value must not be read as a parameter
				return v.parameter(name, value)
			}
		}
		return value
	}
	return eachField(call.arguments, func(name string, field any) any { return visit(name, field, true) })
}

// parameter returns the placeholder for an input. Equal values under one name share it.
func (v *saving) parameter(name string, value any) string {
	name = regexp.MustCompile(`\W`).ReplaceAllString(name, "_")
	kind := strings.Replace(typeOf(value), "integer", "number", 1) // the capability knows whether it takes fractions
	for base, n := name, 2; ; name, n = fmt.Sprintf("%s_%d", base, n), n+1 {
		if existing, taken := v.Parameters[name]; !taken || reflect.DeepEqual(existing.Default, value) {
			v.Parameters[name] = Parameter{kind, value}
			return "{" + name + "}"
		}
	}
}

// Expose gives a parameter a new name, or makes one of each argument that has this text.
func (s *Skill) Expose(name, old string) error {
	if _, taken := s.Parameters[name]; taken || !regexp.MustCompile(`^\w+$`).MatchString(name) {
		return fmt.Errorf("the name %q is taken, or is not letters, digits and '_'", name)
	}
	replaced := map[string]bool{old: true}
	for _, existing := range slices.Sorted(maps.Keys(s.Parameters)) {
		if parameter := s.Parameters[existing]; existing == old || textOf(parameter.Default) == old {
			delete(s.Parameters, existing)
			replaced["{"+existing+"}"], s.Parameters[name] = true, parameter
		}
	}
	if _, renamed := s.Parameters[name]; renamed && textOf(s.Parameters[name].Default) != old {
		delete(replaced, old)
	}
	for i, step := range s.Steps {
		s.Steps[i].Arguments = evidence.MapStrings(step.Arguments, func(text string) any {
			if !replaced[text] {
				return text
			} else if _, declared := s.Parameters[name]; !declared {
				s.Parameters[name] = Parameter{"string", old}
			}
			return "{" + name + "}"
		}).(map[string]any)
	}
	if _, found := s.Parameters[name]; !found {
		values, _ := s.Values(nil) // each has the run's value as its default
		return fmt.Errorf("no parameter or argument of the run is %q; its parameters are: %s", old, Settings(values))
	}
	return nil
}
