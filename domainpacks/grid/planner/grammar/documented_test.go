package grammar

import (
	"os"
	"strings"
	"testing"
)

func TestTheManualsExamplesAreRead(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/questions.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(page), "| Kind | Examples |\n|---|---|\n")
	table, _, _ = strings.Cut(table, "\n\n")
	if table == "" {
		t.Fatal("the page has no table of examples")
	}
	for row := range strings.Lines(table) {
		cells := strings.Split(row, "|")
		if topic := strings.TrimSpace(cells[1]); topic == "Ideas" { // the guides answer those
			continue
		}
		for example := range strings.SplitSeq(strings.TrimSpace(cells[2]), "; ") {
			if got := sketch(example); strings.HasPrefix(got, "!") && !strings.Contains(example, "…") && !strings.Contains(example, ".csv") {
				t.Errorf("%s: %s", example, got)
			}
		}
	}
}
