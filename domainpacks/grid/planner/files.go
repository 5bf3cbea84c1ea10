package planner

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
)

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// isNetwork tells a network's file from a profile or a list of outages.
func isNetwork(name string) bool { return !hasExtension(name, ".csv", ".con") }

var (
	// tableWords finds "profile" or "measurements" next to a NUL, which stands for a file's name.
	tableWords = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(profile|measurements?|曲线|量测|数据)( from| in| the| file|文件)* *\x00|\x00 *((as )?(the )?(profile|measurement)|[中里]?的?(负荷)?(曲线|量测))`)
	})
	fileName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)[\w./-]+\.(?:csv|xlsx|con|json|raw|mat)\b`)
	})
)

// takeFileName removes the names of the user's files from a question, and notes them.
func (s *session) takeFileName(question string) string {
	longestFirst := func(a, b string) int { return len(b) - len(a) }
	for _, name := range slices.SortedFunc(slices.Values(slices.Concat(s.turn.Inputs, s.inFolder(question))), longestFirst) {
		// The name may have its folders before it, and quotes around it.
		written, err := regexp.Compile(`(?i)(^|[^\w.-])["'“]?(?:[\w.:~-]*[/\\])*` + regexp.QuoteMeta(path.Base(name)) + `["'”]?($|[^\w-])`)
		if err != nil || path.Ext(name) == "" || !written.MatchString(question) {
			continue
		}
		noted := &s.file
		// A workbook can hold either, so the words next to its name decide.
		if near := written.ReplaceAllString(question, "$1\x00$2"); !isNetwork(name) || hasExtension(name, ".xlsx") && s.table == "" && tableWords().MatchString(near) {
			noted = &s.table
		}
		if *noted == "" {
			*noted, question = name, written.ReplaceAllString(question, "$1 file $2")
		}
	}
	return question
}

// inFolder returns where the files would be that a question names and that were not given
// themselves: in the folder that it names, or else the newest. The authority says if one is not there.
func (s *session) inFolder(question string) (paths []string) {
	folders := slices.DeleteFunc(slices.Clone(s.turn.Inputs), func(name string) bool { return path.Ext(name) != "" })
	for _, written := range fileName().FindAllString(question, -1) {
		if len(folders) == 0 || s.wasGiven(path.Base(written)) {
			continue
		}
		steps := strings.Split(written, "/")
		if i := slices.IndexFunc(steps, func(step string) bool { return slices.Contains(folders, step) }); i >= 0 {
			paths = append(paths, path.Join(steps[i:]...))
		} else {
			paths = append(paths, path.Join(folders[len(folders)-1], written))
		}
	}
	return paths
}

func (s *session) wasGiven(name string) bool {
	return slices.ContainsFunc(s.turn.Inputs, func(input string) bool { return strings.EqualFold(input, name) })
}

// missFile declines a question that names a file which the run does not have.
func (s *session) missFile() {
	name := fileName().FindString(s.question)
	if name != "" && !s.wasGiven(path.Base(name)) {
		s.decline(`I was not given the file "%s". Add it with --file, or upload it.`, "没有收到文件“%s”。请用 --file 提供，或先上传。", echo(name))
	}
}

// useTable hands a study the file that the question names. A time series or an estimation
// that has no other data takes the newest CSV file.
func (s *session) useTable(run grammar.Run, options map[string]any) (words []string) {
	name, option := s.table, ""
	switch {
	case hasExtension(name, ".con"):
		if run.Analysis == "contingency" && run.Outages == nil {
			option = "outages_file"
		}
	case isSeries(run.Analysis):
		option = "profile"
	case optionRules["simulated"].fits(run.Analysis):
		option = "measurements_file"
	}
	if name != "" && option == "" {
		s.decline("A file can give a time series its profile, an estimation its measurements, or an N-1 its outages. This study (%s) does not take that one.",
			"文件可用作时序曲线、量测数据或 N-1 故障集，该分析（%s）不使用这个文件。", s.analysisName(run))
	}
	if options["load_scaling"] == nil && options["generation_scaling"] == nil && options["simulate_seed"] == nil {
		name = cmp.Or(name, s.newestTable())
	}
	if name == "" || option == "" {
		if option == "profile" && options["load_scaling"] == nil && options["generation_scaling"] == nil {
			s.decline("Over which profile? List the load factors, one for each step, or give a file with --file.", "请给出各时段的负荷系数，或用 --file 提供曲线文件。")
		}
		return nil
	}
	if options[option] = name; s.table == "" { // its name may hold digits that the question lacks
		return []string{s.say("data from your newest CSV file", "数据取自最新的 CSV 文件")}
	}
	return []string{s.say("data from %s", "数据取自 %s", echo(path.Base(name)))}
}

func (s *session) newestTable() string {
	for _, name := range slices.Backward(s.turn.Inputs) {
		if hasExtension(name, ".csv") {
			return name
		}
	}
	return ""
}

// preferFile returns the network that a turn is about: the file that it names, the user's
// own copy of a registered network that it names, or a file that is new since the last turn.
func (s *session) preferFile(id string) string {
	if s.file != "" && id != "" && !s.isCopyOf(s.file, id) {
		s.decline("The question names both a file and another network. Ask about one at a time.", "问题中同时提到了文件和另一个网络，请逐个提问。")
	}
	if s.file != "" {
		if id = protocol.FilePrefix + s.file; id == s.Network {
			return ""
		}
		return id
	}
	for i, name := range slices.Backward(s.turn.Inputs) {
		if isNetwork(name) && name != s.table && (id == "" && (i >= s.Files || s.Network == "") || id != "" && s.isCopyOf(name, id)) {
			return protocol.FilePrefix + name
		}
	}
	if id == "" && s.Network == "" && len(s.turn.Inputs) > 0 && s.table == "" { // the authority says what a lone table lacks
		return protocol.FilePrefix + s.turn.Inputs[0]
	}
	return id
}

// isUsers reports whether the conversation's network is a file of the user's.
func (s *session) isUsers() bool { return strings.HasPrefix(s.Network, protocol.FilePrefix) }

// isCopyOf reports whether a file is named after a registered network.
func (s *session) isCopyOf(name, id string) bool {
	stem := s.words.Lex(strings.TrimSuffix(name, path.Ext(name)))
	return len(stem) == 1 && stem[0].Meaning == id
}

// blameBaseVoltage declines a quantity that has no value because the user's file is only in per unit.
func (s *session) blameBaseVoltage(quantity string) {
	if !s.isUsers() || !slices.Contains([]string{"kV", "kA", "ohm", "ohm/km"}, s.words.Quantities[quantity].Unit) {
		return
	}
	for _, note := range s.call("context.get", s.context(unedited)).at("notes").items() {
		if note.at("code").text() == protocol.NoBaseVoltage {
			s.decline("There is no %s: %s.", "没有%s：%s。", s.quantity(quantity), note.at("message"))
		}
	}
}
