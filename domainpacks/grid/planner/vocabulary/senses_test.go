package vocabulary

import "testing"

func TestSensesAreSoundAndUseKnownWords(t *testing.T) {
	for subject, load := range senses() {
		for _, clash := range load().Clashes() {
			t.Errorf("%s: %s", subject, clash)
		}
		for _, e := range load().entries {
			for _, token := range Builtin().sense(e.meaning) {
				if token.Class == ClassUnknown && token.Text != "" {
					t.Errorf("%s: %q has the unknown word %q", subject, e.meaning, token.Text)
				}
			}
		}
	}
}
