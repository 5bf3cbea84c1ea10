package main

import (
	stdjson "encoding/json"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"

	"capstone/kernel/evidence"
	"capstone/kernel/model"
)

// object is a JSON object that holds fields which the SDKs' types do not.
type object = map[string]any

// jsonOf encodes values that were decoded from JSON, which cannot fail.
func jsonOf(value any) []byte {
	data, _ := evidence.Marshal(value)
	return data
}

// verbatim passes an object through an SDK as it is. That keeps the fields which
// the SDK does not know, and spares it decoding a schema only to encode it again.
func verbatim(fields object) stdjson.RawMessage { return jsonOf(fields) }

// replayed returns the items of an earlier reply in their order. Its calls are
// written anew, with the ids and the valid arguments that the loop settled on.
// A reply by another model has no items, and is given as its text and its calls.
func replayed(message model.Message, callType string, text func(string) object, call func(model.Call) object) (items []object) {
	var original []object
	if json.Unmarshal(message.Replay, &original) != nil && message.Text != "" {
		items = append(items, text(message.Text))
	}
	calls := message.Calls
	for _, item := range original {
		if item["type"] == callType && len(calls) > 0 {
			item, calls = call(calls[0]), calls[1:]
		}
		items = append(items, item)
	}
	for _, rest := range calls {
		items = append(items, call(rest))
	}
	return items
}

func validArguments(call model.Call) []byte {
	arguments, _ := call.Object()
	return arguments
}

// Some chat templates write the opening tag themselves, and a cut reply lacks the closing one.
var thinking = regexp.MustCompile(`(?s)^.*</think(?:ing)?>|<think(?:ing)?>.*$`)

// withoutThinking drops the reasoning that some models put into their text.
func withoutThinking(text string) string {
	return strings.TrimSpace(thinking.ReplaceAllString(text, ""))
}
