package planner

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"capstone/domainpacks/grid/planner/grammar"
	"capstone/domainpacks/grid/planner/vocabulary"
)

// kindNames gives the singular, the plural and the Chinese.
var kindNames = map[string][3]string{
	"bus": {"bus", "buses", "母线"}, "line": {"line", "lines", "线路"}, "trafo": {"transformer", "transformers", "变压器"},
	"trafo3w": {"three-winding transformer", "three-winding transformers", "三绕组变压器"},
	"branch":  {"branch", "lines and transformers", "线路和变压器"}, "load": {"load", "loads", "负荷"},
	"gen": {"generator", "generators", "发电机"}, "sgen": {"static generator", "static generators", "静态发电机"},
	"ext_grid": {"external grid", "external grids", "外部电网（平衡机）"}, "shunt": {"shunt", "shunts", "并联补偿"},
	"switch": {"switch", "switches", "开关"}, "storage": {"storage unit", "storage units", "储能"},
	"impedance": {"impedance", "impedances", "阻抗元件"}, "motor": {"motor", "motors", "电动机"},
	"dcline": {"DC line", "DC lines", "直流线路"}, "asymmetric_load": {"asymmetric load", "asymmetric loads", "不对称负荷"},
	"ward": {"ward equivalent", "ward equivalents", "Ward 等值"}, "xward": {"extended ward equivalent", "extended ward equivalents", "扩展 Ward 等值"},
	"generation": {"generator", "generators and static generators", "发电机和静态发电机"},
	"all":        {"element", "branches and generators", "支路和发电机"}, "": {"element", "elements", "元件"},
}

func (s *session) kind(kind string) string { return s.kindName(kind, 0) }

func (s *session) kinds(kind string) string { return s.kindName(kind, 1) }

func (s *session) kindName(kind string, form int) string {
	names, known := kindNames[kind]
	switch {
	case !known:
		return kind
	case s.chinese:
		return names[2]
	}
	return names[form]
}

func (s *session) name(t vocabulary.Text) string { return s.say("%[1]s", "%[2]s", t.En, t.Zh) }

func (s *session) quantity(id string) string { return s.name(s.words.Quantities[id].Name) }

func (s *session) list(items []string) string { return strings.Join(items, s.say(", ", "、")) }

// series joins items as a sentence would: "a, b and c".
func (s *session) series(items []string) string {
	if n := len(items); n > 1 && !s.chinese {
		return s.list(items[:n-1]) + " and " + items[n-1]
	}
	return s.list(items)
}

func capital(text string) string {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// echo makes a piece of the question safe to repeat: it cannot form a slot or grow long.
func echo(text string) string {
	const longest = 80
	text = strings.Map(func(r rune) rune {
		if r == '{' || r == '}' || unicode.IsControl(r) || unicode.IsNumber(r) && r > unicode.MaxASCII {
			return ' '
		}
		return r
	}, text)
	if runes := []rune(text); len(runes) > longest {
		return strings.TrimRight(string(runes[:longest]), "0123456789.eE+-") + "…"
	}
	return text
}

// identify words an element by a row that has its index and name. What the question
// gave is repeated, and what was found is a slot.
func (s *session) identify(kind string, index, name fact, byName bool) string {
	named := informative(kind, index, name) || byName && name.text() != "" && name.text() != strconv.Itoa(index.integer())
	switch {
	case named && byName:
		return s.say("the %s named %s (index %s)", "名称为 %[2]s 的%[1]s（索引 %[3]s）", s.kind(kind), name, index)
	case named:
		return s.say("%s %s (named %s)", "%s %s（名称 %s）", s.kind(kind), index, name)
	}
	return s.kind(kind) + " " + index.String()
}

// informative reports whether a name says more than the index does, as "Bus 3" does not.
func informative(kind string, index, name fact) bool {
	bare := strings.TrimSpace(strings.TrimPrefix(strings.ToLower(name.text()), kind))
	return name.text() != "" && bare != strconv.Itoa(index.integer())
}

// given words an element as the question named it.
func (s *session) given(kind string, ref grammar.Ref) string {
	if ref.Name != "" {
		return s.say("%s \"%s\"", "%s“%s”", s.kind(kind), echo(ref.Name))
	}
	return fmt.Sprintf("%s %d", s.kind(kind), ref.Index)
}

var comparisons = map[string][2]string{
	"gt": {"above %s", "高于 %s"}, "gte": {"at or above %s", "不低于 %s"}, "lt": {"below %s", "低于 %s"}, "lte": {"at or below %s", "不高于 %s"},
	"eq": {"of %s", "等于 %s"}, "within": {"between %s and %s", "在 %s 与 %s 之间"}, "outside": {"outside %s to %s", "在 %s 至 %s 之外"},
}

// impliedTests words the filters that a state stands for, by the end of their quantity's name and their comparison.
var impliedTests = map[string][2]string{
	"loading lte": {"a loading within the rating", "负载率不超过额定值"}, "loading gt": {"a loading above the rating", "负载率超过额定值"},
	"loading gte": {"a loading at or above the rating", "负载率达到额定值"}, "count within": {"only one neighbour", "只有一个相邻母线"},
	"count gt":  {"another circuit in parallel", "有并联回路"},
	"margin lt": {"POWER beyond a limit", "POWER越限"}, "margin gte": {"POWER within the limits", "POWER在限值以内"}, "margin lte": {"POWER at or beyond a limit", "POWER达到或超出限值"},
	"headroom lt": {"POWER above the maximum", "POWER超过上限"}, "headroom lte": {"POWER at or above the maximum", "POWER达到或超过上限"},
	"footroom lt": {"POWER below the minimum", "POWER低于下限"}, "footroom lte": {"POWER at or below the minimum", "POWER达到或低于下限"},
}

// test words a filter: "loading above 80%".
func (s *session) test(f *grammar.Filter) string {
	power, margin, _ := strings.Cut(f.Quantity, "_")
	if words, ok := impliedTests[cmp.Or(margin, power)+" "+f.Op]; ok && f.Value.Text == "" {
		return strings.ReplaceAll(s.own(words), "POWER", s.quantity(power))
	}
	words, values := comparisons[f.Op], []any{echo(f.Value.Text)}
	if f.Value.Value == 0 && !strings.Contains(f.Value.Text, "0") {
		values[0] = s.say("zero", "零")
	}
	if f.High.Text != "" {
		values = append(values, echo(f.High.Text))
	}
	return s.quantity(f.Quantity) + s.say(" ", "") + s.say(words[0], words[1], values...)
}

func (s *session) extreme(descending bool) string {
	if descending {
		return s.say("highest", "最高")
	}
	return s.say("lowest", "最低")
}

// once adds a line that is not there yet.
func once(lines *[]string, line string) {
	if line != "" && !slices.Contains(*lines, line) {
		*lines = append(*lines, line)
	}
}

// hasSaid reports whether the answer already holds a sentence.
func (s *session) hasSaid(text string) bool {
	return slices.ContainsFunc(s.sentences, func(said string) bool { return strings.Contains(said, text) })
}

func (s *session) caveat(text string) { replace(&s.caveats, text) }

// replace adds a line, in place of any that says the same of an earlier result.
func replace(lines *[]string, text string) {
	form := func(text string) (parts string) {
		for piece := range strings.SplitSeq(text, "}}") {
			words, _, _ := strings.Cut(piece, "{{")
			parts += words
		}
		return parts
	}
	*lines = append(slices.DeleteFunc(slices.Clone(*lines), func(old string) bool { return form(old) == form(text) }), text)
}

// reading says how the question was understood.
func (s *session) reading() string {
	if s.Network == "" || len(s.calls) == 0 {
		return ""
	}
	parts := slices.Concat([]string{s.Title}, s.editsInWords(12), s.conditions, s.runs, s.identities)
	return s.say("Reading: %s.", "理解为：%s。", strings.Join(parts, s.say("; ", "；")))
}

// own returns the English or the Chinese of a pair, as the question was.
func (s *session) own(pair [2]string) string {
	return s.name(vocabulary.Text{En: pair[0], Zh: pair[1]})
}

// ordinal words a place in a ranking. It has no figures, since no evidence would back them.
func (s *session) ordinal(n int) string {
	english := strings.Fields("second third fourth fifth sixth seventh eighth ninth tenth")
	if n < 2 {
		return ""
	} else if n-2 >= len(english) {
		s.decline("Ask for the top few instead of one place so far down.", "名次太靠后，请改问前几名。")
	}
	return s.own([2]string{english[n-2] + " ", "第" + string([]rune("二三四五六七八九十")[n-2])})
}
