package planner

import (
	"slices"
	"strings"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
)

// catalog says what can be asked, from what the authority publishes.
func (s *session) catalog(form grammar.Form) {
	if form == grammar.Catalog {
		s.sentences = []string{s.say("The registered networks are %s. Give one of your own with --file FILE.", "已注册的网络有 %s。自己的网络可用 --file FILE 提供。",
			s.call("model.list", protocol.None{}).Slot("/models/*/model"))}
		return
	}
	var studies []string
	for _, operation := range s.call("analysis.operation.list", protocol.None{}).at("operations").items() {
		for _, analysis := range s.words.Analyses {
			if strings.ReplaceAll(analysis.Operation, "{method}", "ac") == operation.at("id").text() {
				once(&studies, s.name(analysis.Name))
			}
		}
	}
	slices.Sort(studies)
	s.sentences = []string{s.say(`I can look up a network's data and topology, edit it for what-if studies, check limits, compare before and after, and run these studies: %s. Name a network, such as case14, or give your own with --file FILE. Ask "which networks are available?" for the list, or ask what a term means.`,
		"我可以查询网络的数据和拓扑，对网络做假设修改，检查越限，比较修改前后的结果，并进行这些分析：%s。请指定网络（如 case14），或用 --file FILE 提供自己的网络。可以问“有哪些网络”，也可以问某个术语的含义。", s.list(studies))}
}
