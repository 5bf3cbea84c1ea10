package grammar

import (
	"os"
	"strings"
	"testing"
)

func TestChineseReadings(t *testing.T) {
	data, err := os.ReadFile("testdata/chinese.txt")
	if err != nil {
		t.Fatal(err)
	}
	var asks []Ask
	var edits []Edit
	for line := range strings.Lines(string(data)) {
		question, want, found := strings.Cut(strings.TrimSpace(line), " => ")
		if !found {
			continue
		} else if line[0] != ' ' {
			asks, edits = nil, nil
		}
		study, problem := Parse(question, asks, edits...)
		if got := sketchStudy(study, problem); got != want {
			t.Errorf("%s\n got %s\nwant %s", question, got, want)
		}
		asks, edits = nil, nil
		for i := 0; study != nil && i < len(study.Steps); i++ {
			if step := study.Steps[i]; step.Edit != nil {
				edits = append(edits, *step.Edit)
			} else if step.Ask != nil {
				asks = append(asks, *step.Ask)
			}
		}
	}
}
