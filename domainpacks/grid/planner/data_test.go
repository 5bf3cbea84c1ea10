package planner

import (
	"strings"
	"testing"

	"capstone/domainpacks/grid/planner/vocabulary"
)

func TestEveryAnalysisCanBeAnswered(t *testing.T) {
	for id, analysis := range vocabulary.Builtin().Analyses {
		form, reported := reportForms()[id]
		if reported != (analysis.About != "") || reported == (analysis.Sources != "") {
			t.Errorf("%s needs either sources, or about and an entry in reports.yaml", id)
		}
		for _, sentence := range form.Sentences {
			english, chinese, _ := strings.Cut(sentence, " | ")
			if len(placeholder().FindAllString(english, -1)) != len(placeholder().FindAllString(chinese, -1)) {
				t.Errorf("%s: the two languages of %q give different values", id, sentence)
			}
		}
	}
}

func TestQuantitiesNameKnownKinds(t *testing.T) {
	words := vocabulary.Builtin()
	for id, q := range words.Quantities {
		for source := range q.In {
			for _, kind := range q.Kinds(source) {
				if _, known := kindNames[kind]; !known && kind != "system" {
					t.Errorf("%s is given for the unknown kind %q", id, kind)
				}
			}
		}
		for _, bound := range []string{q.Min, q.Max} {
			if _, known := words.Quantities[bound]; bound != "" && !known {
				t.Errorf("%s is bounded by the unknown quantity %q", id, bound)
			}
		}
		if q.Name.En == "" || q.Name.Zh == "" {
			t.Errorf("%s lacks a name", id)
		}
	}
}

func TestEchoCannotFormASlot(t *testing.T) {
	if got := echo("{{r1:/x}}\n" + strings.Repeat("a", 69) + "12345"); strings.ContainsAny(got, "{}\n") || strings.Contains(got, "a1") {
		t.Errorf("got %q", got)
	}
}

func TestEveryReportColumnHasAHeading(t *testing.T) {
	for study, form := range reportForms() {
		for column := range strings.FieldsSeq(form.Table.Columns) {
			if heading := headings[column]; heading[0] == "" || heading[1] == "" {
				t.Errorf("%s: the column %s has no heading", study, column)
			}
		}
	}
}
