package guides

import (
	"slices"
	"strings"
	"testing"

	"capstone/domainpacks/grid/planner/grammar"
)

func TestEveryTopicHasBothLanguages(t *testing.T) {
	data, _ := files.ReadFile("topics.yaml")
	for _, guide := range All() {
		_, topic, _ := strings.Cut(guide.ID, "/")
		if Get("en/"+topic).Text == "" || Get("zh/"+topic).Text == "" || !strings.Contains(string(data), "\n  "+topic+": ") {
			t.Errorf("%s lacks a language or its entry in topics.yaml", topic)
		}
	}
	for _, clash := range topics().Clashes() {
		t.Error(clash)
	}
}

func readable(question string) bool {
	_, problem := grammar.Parse(question, nil)
	return problem == nil
}

func TestMatch(t *testing.T) {
	for question, want := range map[string]string{
		"What is the slack bus for?":                       "slack-bus",
		"Why can a power flow fail to converge?":           "convergence",
		"What does N-1 check?":                             "contingency",
		"What is PTDF?":                                    "sensitivities",
		"What is the voltage factor c in IEC 60909?":       "fault-cases",
		"PQ节点和PV节点的区别":                                     "bus-types",
		"PQ bus - what's known and what's solved for?":     "bus-types",
		"Does DC power flow include losses?":               "dc-power-flow",
		"What happens to voltage when load increases?":     "voltage-drop",
		"“功率因数”这个词是什么意思？":                                  "power-factor",
		"What is the slack bus?":                           "slack-bus",
		"Is ip an RMS value?":                              "short-circuit",
		"What does it mean when a line is loaded at 120%?": "loading",
		"Tell me the losses.":                              "",
		"What happens to the losses if load rises 10%?":    "",
		"Why is the sky blue?":                             "",
		"How do I install pandapower to run a power flow?": "",
		"网损怎么样？":                                           "",
		"What are the losses?":                             "",
		"Why are the losses of case39 so high?":            "",
		"Is a line overloaded?":                            "",
		"Why is line 3 overloaded?":                        "",
		"How are the losses in the Texas grid?":            "",
		"What is transient stability?":                     "",
		"华北电网的网损是什么水平":                                     "",
	} {
		if found, _ := Match(question, readable(question)); want == "" && found != nil || want != "" && slices.Index(found, want) != 0 {
			t.Errorf("%s: got %v, want %q", question, found, want)
		}
	}
}
