package vocabulary

import (
	"slices"
	"strconv"
	"strings"
)

func isHan(text string) bool { return text >= "一" && text <= "鿿" }

// reading is a token that some atoms could be, and how many atoms it takes.
type reading struct {
	entry
	n int
}

// readings lists the phrases and Chinese numerals that the atoms start with, shortest first.
func (p *Phrases) readings(atoms []atom) (out []reading) {
	var node int32
	for i, a := range atoms {
		var e entry
		if node, e = p.step(node, a.text); node == 0 {
			break
		} else if e.class != "" {
			out = append(out, reading{e, i + 1})
		}
	}
	found := numeral(atoms)
	if asksEither(atoms) {
		found = reading{entry{"ask", "whether"}, 2}
	}
	if at, listed := slices.BinarySearchFunc(out, found.n, func(r reading, n int) int { return r.n - n }); found.n > 0 && !listed {
		out = slices.Insert(out, at, found)
	}
	return out
}

// costs rates the best way to split each tail of the atoms. Chinese has no spaces, and the
// longest phrase is not always right: 在线路 is 在 and 线路, since 在线 would strand 路.
func (p *Phrases) costs(atoms []atom) []int {
	const stranded = 1000
	costs := make([]int, len(atoms)+1)
	if !slices.ContainsFunc(atoms, func(a atom) bool { return isHan(a.text) }) {
		return costs
	}
	for i, a := range slices.Backward(atoms) {
		if costs[i] = costs[i+1] + tokenCost(1); isHan(a.text) {
			costs[i] += stranded
		}
		for _, r := range p.readings(atoms[i:]) {
			costs[i] = min(costs[i], costs[i+r.n]+tokenCost(r.n))
		}
	}
	return costs
}

// tokenCost prefers few tokens, and then few of one character: 整体 上调 rather than 整体上 调.
func tokenCost(atoms int) int {
	if atoms == 1 {
		return 11
	}
	return 10
}

// best returns the longest reading, or a shorter one if the Chinese after it then splits better.
func (p *Phrases) best(atoms []atom, costs []int) (found reading) {
	for _, r := range p.readings(atoms) {
		if found.n == 0 || !isHan(atoms[r.n-1].text) || costs[r.n]+tokenCost(r.n) <= costs[found.n]+tokenCost(found.n) {
			found = r
		}
	}
	return found
}

// asksEither reports whether the atoms start a question such as 过不过载, which is 是否过载.
func asksEither(atoms []atom) bool {
	return len(atoms) > 2 && isHan(atoms[0].text) && atoms[2].text == atoms[0].text && (atoms[1].text == "不" || atoms[1].text == "没")
}

// numeral reads 二十三, 一点零五, 5万, 第三, 三分之一, 两成半 and 八五折.
func numeral(atoms []atom) reading {
	text := func(i int) string {
		if i < len(atoms) {
			return atoms[i].text
		}
		return ""
	}
	write := func(value float64) string { return strconv.FormatFloat(value, 'f', -1, 32) }
	if text(0) == "第" {
		if value, n := cardinal(atoms[1:]); n > 0 {
			return reading{entry{"ordinal", write(value)}, n + 1}
		}
	}
	if digit(text(0)) > 0 && digit(text(1)) > 0 && text(2) == "折" {
		return reading{entry{classRewrite, "scale " + write(digit(text(0))/10+digit(text(1))/100) + " times"}, 3}
	}
	value, n := cardinal(atoms)
	switch {
	case n == 0:
	case text(n) == "分" && text(n+1) == "之" && value > 1:
		if part, more := cardinal(atoms[n+2:]); more > 0 {
			return reading{entry{classRewrite, write(100*part/value) + " %"}, n + 2 + more}
		}
	case text(n) == "折" && value < 10:
		return reading{entry{classRewrite, "scale " + write(value/10) + " times"}, n + 1}
	case text(n) == "成" && value <= 10 && text(n+1) != "本" && text(n+1) != "为":
		if rest := max(digit(strings.Replace(text(n+1), "半", "五", 1)), 0); rest > 0 {
			return reading{entry{classRewrite, write(10*value+rest) + " %"}, n + 2}
		}
		return reading{entry{classRewrite, write(10*value) + " %"}, n + 1}
	case n > 1 || isHan(text(0)) && text(0) != "一": // alone, 一 is more often "a" or "as soon as"
		return reading{entry{ClassNumber, write(value)}, n}
	}
	return reading{}
}

// digit returns the value of a Chinese digit, or -1.
func digit(text string) float64 {
	if at := strings.Index("零一二三四五六七八九", strings.Replace(text, "两", "二", 1)); at >= 0 && len(text) == len("零") {
		return float64(at / len(text))
	}
	return -1
}

// cardinal reads a number in figures or in Chinese, and returns how many atoms it takes.
func cardinal(atoms []atom) (value float64, n int) {
	if len(atoms) > 0 && atoms[0].kind == numberAtom {
		value, _ = strconv.ParseFloat(atoms[0].text, 64) // as split found it
		n = 1
	} else {
		value, n = wholeNumeral(atoms)
		if n > 0 && n+1 < len(atoms) && atoms[n].text == "点" && digit(atoms[n+1].text) >= 0 {
			scale := 1.0
			for n++; n < len(atoms) && digit(atoms[n].text) >= 0; n++ {
				scale /= 10
				value += digit(atoms[n].text) * scale
			}
		}
	}
	if n > 0 && n < len(atoms) && atoms[n].text == "万" {
		return value * 1e4, n + 1
	}
	return value, n
}

// wholeNumeral reads a Chinese number below ten thousand.
func wholeNumeral(atoms []atom) (value float64, n int) {
	pending, last := -1.0, 1e4
scan:
	for ; n < len(atoms); n++ {
		text := atoms[n].text
		place := map[string]float64{"十": 10, "百": 100, "千": 1000}[text]
		prefix := text == "千" && n+1 < len(atoms) && strings.Contains("瓦伏安米乏", atoms[n+1].text)
		switch {
		case text == "零" && value > 0 && pending < 0:
			last = 10
		case digit(text) >= 0 && pending < 0:
			pending = digit(text)
		case place > 0 && place < last && !prefix && (pending > 0 || text == "十"):
			value, pending, last = value+max(pending, 1)*place, -1, place
		default:
			break scan
		}
	}
	if value > 0 && pending > 0 {
		pending *= last / 10 // 一百五 is 150
	}
	return value + max(pending, 0), n
}
