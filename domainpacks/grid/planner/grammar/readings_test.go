package grammar

import (
	_ "embed"
	"math/rand/v2"
	"strings"
	"testing"
)

var (
	//go:embed testdata/english.txt
	englishReadings string
	//go:embed testdata/chinese.txt
	chineseReadings string
)

func TestListedReadings(t *testing.T) {
	var asks []Ask
	var edits []Edit
	for line := range strings.Lines(englishReadings + chineseReadings) {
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

// Patterns move tokens about, and the halves of two questions make them meet in new ways.
func TestSplicedChineseIsReadOrDeclined(t *testing.T) {
	var questions [][]rune
	for line := range strings.Lines(chineseReadings) {
		if question, _, found := strings.Cut(line, " => "); found {
			questions = append(questions, []rune(question))
		}
	}
	random := rand.New(rand.NewPCG(7, 8))
	for range 1500 {
		a, b := questions[random.IntN(len(questions))], questions[random.IntN(len(questions))]
		checkParse(t, string(a[:random.IntN(len(a))])+string(b[random.IntN(len(b)):]), nil)
	}
}
