package claim

import (
	"slices"
	"strings"
)

// maxCited limits the values that the reading of a model's answer lists.
const maxCited = 20

// FromModel returns the draft for a model's text. It mends what is harmless,
// such as a unit repeated after a slot, and adds a reading that gives each
// value its label from the evidence, so that a value given for the wrong thing shows.
// The reading also has the caveats of the results used, which a model may pass over.
func FromModel(status Status, language, text string, sources Sources) Draft {
	draft := Draft{Status: status, Language: language, Text: strings.TrimSpace(text), ByModel: true}
	if tooLong(draft.Text) {
		return draft
	}
	draft.Text = tidy(draft.Text, sources)
	words := wordsFor(language)
	var lines, handles []string
	targets := Slots(draft.Text)
	for _, target := range targets {
		if facts, _ := sources.Resolve(target); len(facts) > 0 && len(lines) < maxCited {
			lines = append(lines, Cite(target))
		}
		handle, _, _ := strings.Cut(target, ":")
		handles = append(handles, handle)
	}
	caveats := sources.Caveats(sources.basis(handles), language, func(target string) bool { return slices.Contains(targets, target) })
	lines = append(lines, caveats[:min(len(caveats), maxCited)]...)
	if len(lines) > 0 {
		draft.Reading = words.fromEvidence + "\n" + strings.Join(lines, "\n")
	} else if status == Answered && len(targets) == 0 {
		draft.Reading = words.noEvidence
	}
	return draft
}

var emphasisEnd = lazy("^[*`]*")

func tidy(text string, sources Sources) string {
	var out strings.Builder
	for {
		at := slotPattern.FindStringIndex(text)
		if at == nil {
			return out.String() + text
		}
		slot := text[at[0]:at[1]]
		target, cited := targetOf(slot)
		facts, err := sources.Resolve(target)
		for _, root := range []string{":/result/", ":/error/"} { // the envelope that the model saw
			if inner := strings.Replace(target, root, ":/", 1); err != nil && !cited {
				if facts, err = sources.Resolve(inner); err == nil {
					slot = "{{" + inner + "}}"
				}
			}
		}
		closing := emphasisEnd().FindString(text[at[1]:])
		out.WriteString(text[:at[0]] + slot + closing)
		text = text[at[1]+len(closing):]
		if len(facts) > 0 && facts[0].Unit != "" {
			text = withoutUnit(text, facts[0].Unit, sources)
		}
	}
}

// withoutUnit drops a unit, typed or in a slot, from the start of text.
func withoutUnit(text, unit string, sources Sources) string {
	if found, length := unitAt(text); length > 0 && SameUnit(found, unit) {
		return text[length:]
	}
	rest := strings.TrimPrefix(text, " ")
	if after, ok := strings.CutPrefix(rest, unit); ok && !lettersAfter.in(after) {
		return after
	}
	if at := slotPattern.FindStringIndex(rest); at != nil && at[0] == 0 {
		target, _ := targetOf(rest[:at[1]])
		if facts, _ := sources.Resolve(target); slices.ContainsFunc(facts, func(f Fact) bool { return f.Value == unit }) {
			return rest[at[1]:]
		}
	}
	return text
}
