package schema

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
)

func TestValuesAreCountedOutsideStrings(t *testing.T) {
	for text, want := range map[string]int{`1`: 0, `[1,2,3]`: 3, `{"a":[1,2],"b":{}}`: 5, `["a,[{\",","\\",1]`: 3, `[[[`: 3} {
		if got := CountValues([]byte(text)); got != want {
			t.Errorf("%s has %d values, want %d", text, got, want)
		}
	}
}

func TestOnlyAResultMayHoldMoreValuesThanTheLimit(t *testing.T) {
	checker := NewChecker(func() jsontext.Value { return jsontext.Value(`{"type":"array"}`) })
	full := "[" + strings.Repeat("null,", MaxValues-1) + "null"
	if err := CheckSize([]byte(full + "]")); err != nil {
		t.Error(err)
	}
	over := jsontext.Value(full + ",null]")
	if err := checker.Check(over); err == nil || !strings.Contains(err.Error(), "2 million values") {
		t.Error(err)
	}
	if err := checker.CheckResult(over); err != nil {
		t.Error(err)
	}
}

func TestALongListIsRefusedAtItsFirstWrongItem(t *testing.T) {
	checker := NewChecker(func() jsontext.Value {
		return jsontext.Value(`{"properties":{"few":{"maxItems":2},"rows":{"items":{"properties":{"cells":{"items":{"type":"string"}}}}}}}`)
	})
	numbers := strings.Repeat("0,", screenedBytes) + "0"
	for text, want := range map[string]string{
		`{"rows":[{},{"cells":["a",` + numbers + `]}]}`:        "rows/1/cells/1: expected string, but got number",
		`{"few":[` + numbers + `]}`:                            "few: maximum 2 items required, but found 262145 items",
		`{"rows":[{"cells":["a"]}],"other":[` + numbers + `]}`: "<nil>",
	} {
		if got := fmt.Sprint(checker.Check(jsontext.Value(text))); got != want {
			t.Errorf("got %.200s, want %s", got, want)
		}
	}
}
