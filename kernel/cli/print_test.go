package cli

import (
	"strings"
	"testing"
)

func TestACellStaysOnItsRow(t *testing.T) {
	var out strings.Builder
	err := PrintTable(&out, "", [][]string{{"a\r\nb\tc", "1"}, {"d", "2"}})
	if want := "a b c  1\nd      2\n"; err != nil || out.String() != want {
		t.Errorf("got %q, %v", out.String(), err)
	}
}
