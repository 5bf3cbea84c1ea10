package yamlfile

import (
	"fmt"
	"strings"
	"testing"
)

func TestLimitsFromBothSides(t *testing.T) {
	padding := "# " + strings.Repeat("x", 2000) + "\n"
	lines := func(count int, line func(int) string) string {
		var text strings.Builder
		for i := range count {
			text.WriteString(line(i) + "\n")
		}
		return text.String()
	}
	for _, c := range []struct {
		limit   int
		refusal string
		text    func(int) string
	}{
		{maxDepth, "nested more than", func(n int) string { return strings.Repeat("[", n) + strings.Repeat("]", n) }},
		{maxDepth, "nested more than", func(n int) string { return strings.Repeat("- ", n) + "a" }},
		{maxDepth, "nested more than", func(n int) string { return lines(n, func(i int) string { return strings.Repeat(" ", i) + "a:" }) }},
		{maxKeys, "more than 5000 keys", func(n int) string { return lines(n, func(i int) string { return fmt.Sprint("k", i, ":\n- a: [1]") }) }},
		{maxBytes, "larger than 4 MiB", func(n int) string { return "#" + strings.Repeat("x", n-len(padding)-1) }},
	} {
		if _, err := Decode("f", []byte(padding+c.text(c.limit)), new(any)); err != nil {
			t.Error(err)
		}
		if _, err := Decode("f", []byte(padding+c.text(c.limit+1)), new(any)); err == nil || !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("got %v, want %s", err, c.refusal)
		}
	}
	if err := screen("f", []byte(strings.Repeat("- a: 1\n  b: 2\n", maxKeys))); err != nil {
		t.Error("the keys of a list's items were counted together:", err)
	}
}

func TestATagIsRefused(t *testing.T) {
	var target struct{ Names []string }
	if _, err := Decode("f.yaml", []byte("# list\nnames: ! "), &target); err == nil || !strings.HasPrefix(err.Error(), "f.yaml:2: tags") {
		t.Errorf("got %v", err)
	}
	if _, err := Decode("f.yaml", []byte("names: ['!a', b!]"), &target); err != nil {
		t.Error(err)
	}
}
