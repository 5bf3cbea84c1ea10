package planner

import (
	"fmt"
	"strings"

	"capstone/domainpacks/grid/planner/grammar"
)

// offer says what can be asked instead.
func (s *session) offer() string {
	return s.say(`I can look up network data and run power flows, what-if edits, N-1, OPF and short circuits: for example, "the five most loaded lines of case39". Ask "what can you do?" for the rest.`,
		"我可以查询网络数据，并计算潮流、假设修改、N-1、最优潮流和短路，例如“case39 负载率最高的五条线路”。问“你能做什么”可查看全部功能。")
}

var outOfScope = map[string][2]string{
	"dynamics":    {"needs a dynamic simulation, and I do steady-state analysis only", "需要动态仿真，而我只做稳态分析"},
	"other_study": {"is not a study that I can run", "不在我能做的分析之内"},
	"history":     {"needs records or forecasts, and I have only network models", "需要历史记录或预测，而我只有网络模型"},
	"records":     {"needs asset or field records, and I have only electrical models", "需要设备台账或现场记录，而我只有电气模型"},
	"control":     {"would act on a real grid or write a file, and I only calculate on models", "需要操作实际电网或写入文件，而我只在模型上计算"},
	"computer":    {"is about the computer, and I only study networks", "涉及计算机操作，而我只分析电网"},
}

// explain declines a question that could not be read.
func (s *session) explain(p *grammar.Problem) {
	s.missFile()
	text := echo(p.Text)
	switch p.Reason {
	case grammar.Outside:
		why := outOfScope[p.Hints[0]]
		s.decline(`"%s" %s. %s`, "“%s”%s。%s", text, s.own(why), s.offer())
	case grammar.UnknownNetwork:
		if len(p.Hints) == 0 {
			s.decline(`I have no model of "%s". Ask "which networks are available?" for those that I have, or give your own with --file FILE.`,
				"我没有“%s”的模型。可以问“有哪些网络”，或用 --file FILE 提供自己的网络。", text)
		}
		s.decline(`"%s" does not name one registered network. The nearest are %s. Give a network of your own with --file FILE.`,
			"“%s”不能确定为某个已注册的网络。最接近的有 %s。自己的网络可用 --file FILE 提供。", text, s.series(p.Hints))
	case grammar.NoSize:
		s.decline(`By how much? "%s" gives no size. State a percentage, or a value with its unit.`, "改变多少？“%s”没有给出大小。请给出百分比，或带单位的数值。", text)
	case grammar.NoSign:
		s.decline(`In which direction? "%s" can be read either way. Say up or down, or the new value; for a shunt, say capacitor or reactor.`,
			"朝哪个方向？“%s”有两种理解。请说明增加还是减少，或给出新值；并联补偿请说明是电容器还是电抗器。", text)
	case grammar.NoTarget:
		s.decline(`Which element does "%s" apply to? Give its kind and its index or name.`, "“%s”针对哪个元件？请给出类型，以及索引或名称。", text)
	case grammar.NoPlace:
		s.decline(`At which bus? "%s" names none.`, "接在哪个母线？“%s”没有指明。", text)
	case grammar.NoValue:
		s.decline("What is the %s of the %s? The description needs it.", "描述中还缺少%[2]s的%[1]s，请补充。", s.quantity(p.Hints[1]), s.kind(p.Hints[0]))
	case grammar.Several:
		s.decline(`"%s" holds several studies, and I cannot tell which part goes with which. Ask them one at a time.`, "“%s”包含多个研究，无法确定各部分的对应关系。请逐个提问。", text)
	case grammar.PartlyUndone:
		s.decline(`"%s" is not all that the last turn changed. Say "undo" for the last edits, "reset" for all of them, or state the reverse edit.`,
			"“%s”不是上一轮的全部修改。可以说“撤销”（最近一轮的修改）、“重置”（全部修改），或直接给出相反的修改。", text)
	case grammar.NoVerdict:
		s.decline(`I found nothing in "%s" to test for a yes or no. Ask for a value, or name a limit to test it against.`, "无法对“%s”给出是或否的判断。请询问具体数值，或给出用于判断的限值。", text)
	case grammar.TooLong:
		s.decline("The question is too long to read. Split it into several turns.", "问题太长，请分成几轮提问。")
	case grammar.NoAsk:
		s.decline("What would you like to know? I found no quantity or study in the question. %s", "想了解什么？问题中没有找到要求的量或分析。%s", s.offer())
	case grammar.Unknown:
		s.decline(`I could not read "%s", and will not guess at it. %s`, "无法理解“%s”，因此不作猜测。%s", text, s.offer())
	}
	s.decline(`I could not tell how "%s" fits the rest of the question. %s`, "无法确定“%s”在问题中的含义。%s", text, s.offer())
}

// refuse declines with the reason that a call was refused.
func (s *session) refuse(r reply) {
	details := r.at("details")
	switch code := r.fault.Code; {
	case r.Handle == "":
		panic(halt{err: fmt.Errorf("the gateway refused a call: %w", r.fault)})
	case strings.HasSuffix(code, "non_converged"):
		s.diverged(details)
	case code == "field_unavailable":
		s.decline("This network does not have that data (%s).", "该网络没有这项数据（%s）。", details.at("fields"))
	case code == "analysis_prerequisite_missing":
		s.lacking = true
		s.decline("Data that this study needs is missing: %s.%s", "缺少该分析所需的数据：%s。%s", r.at("message"), s.remedy(r.fault.Message))
	}
	s.decline("That cannot be done: %s.", "无法完成：%s。", r.at("message"))
}

func (s *session) divergence(details fact) (text string) {
	if buses := details.at("worst_mismatch_buses"); len(buses.items()) > 0 {
		text = s.say(" The mismatch is worst at buses %s.", "功率不平衡量最大的母线为 %s。", buses)
	}
	if reached := details.at("solvable_loading_percent"); reached.known() {
		text += s.say(" It still solves at %s of this loading.", "负荷水平降到 %s 时仍有解。", reached)
	}
	if cause := details.at("likely_cause"); cause.known() {
		text += s.say(" Likely cause: %s.", "可能的原因：%s。", cause)
	}
	return text
}

func (s *session) remedy(message string) string {
	switch {
	case strings.Contains(message, "typical"):
		return s.say(` Give the values, or add "with typical values" to the question.`, "请给出这些数据，或在问题中加上“采用典型值”。")
	case strings.Contains(message, "measurement"):
		return s.say(` To try it on made-up data, add "with simulated measurements" to the question.`, "如要用模拟数据试算，请在问题中加上“使用模拟量测”。")
	}
	return ""
}

// missing declines an element that the network does not have.
func (s *session) missing(kind string, ref grammar.Ref, r reply) {
	details, what := r.at("details"), s.given(kind, ref)
	if ref.Name == "" && !s.asked.Asked(float64(ref.Index)) {
		s.refuse(r)
	}
	switch {
	case details.at("candidates").known():
		s.decline("Several elements are %s: those with the indices %s. Which do you mean?", "有多个元件是%s，索引为 %s。请指明索引。", what, details.at("candidates"))
	case details.at("min_index").known():
		lowest, highest := details.at("min_index"), details.at("max_index")
		gaps := ifElse(highest.integer()-lowest.integer() >= details.at("count").integer(), s.say(", with gaps", "，不连续"), "")
		s.decline("This network has no %s. The indices of its %s run from %s to %s%s.", "该网络中没有%s。%s的索引范围是 %s 到 %s%s。", what, s.kinds(kind), lowest, highest, gaps)
	case len(details.at("nearest").items()) > 0:
		s.decline("This network has no %s. The nearest names are %s.", "该网络中没有%s。最接近的名称有 %s。", what, details.at("nearest"))
	}
	s.hasNo(what)
}

func (s *session) hasNo(what string) {
	s.decline("This network has no %s.", "该网络中没有%s。", what)
}

func (s *session) diverged(details fact) {
	s.decline("The calculation does not converge, so there are no values.%s", "计算不收敛，因此没有结果。%s", s.divergence(details))
}
