package sheet

import (
	"math/rand/v2"
	"reflect"
	"testing"
)

func TestUnquotedTextSplitsAsCSVDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	pieces := []string{",", ";", "\t", "|", "\n", "\n", " ", "1.5", "a", "e\u0301", "\u00a0", "\x00", "```"}
	for range 5000 {
		var text []byte
		for range rng.IntN(20) {
			text = append(text, pieces[rng.IntN(len(pieces))]...)
		}
		for _, separator := range "\t;|," {
			got, _ := source{records: splitUnquoted(text, byte(separator))}.head()
			want, _ := source{records: splitText(text, separator)}.head()
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("%q under %q\n got %#v\nwant %#v", text, separator, got, want)
			}
		}
	}
}
