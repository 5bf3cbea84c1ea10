package claim

import (
	"math"
	"strconv"
	"strings"
)

type words struct{ yes, no, missing, none, separator, fromEvidence, noEvidence, quoted, note string }

func wordsFor(language string) words {
	if strings.HasPrefix(language, "zh") {
		return words{"是", "否", "无数据", "无", "、",
			"证据中的数值：", "本回答没有任何数值来自记录系统。", "引自问题或指南，并非计算所得：", "- 注："}
	}
	return words{"Yes", "No", "not available", "none", ", ",
		"From the evidence:", "No value in this answer comes from the system of record.", "Quoted from a question or a guide, not computed: ", "- Note: "}
}

func (w words) show(fact Fact) string {
	switch value := fact.Value.(type) {
	case bool:
		if value {
			return w.yes
		}
		return w.no
	case string:
		return value
	case float64:
		number := FormatNumber(withoutNoise(value), fact.Exact)
		switch fact.Unit {
		case "":
			return number
		case "percent":
			return number + "%"
		case "degree":
			return number + "°"
		}
		return number + " " + fact.Unit
	}
	return w.missing
}

// withoutNoise makes 0.3 of the 0.30000000000000004 that binary arithmetic gives
// for 0.1 + 0.2. It moves a value only past its 15th digit, to one of at most 12.
func withoutNoise(value float64) float64 {
	if short := rounded(value, 12); math.Abs(value) < 1e10 && short == rounded(value, 15) {
		return short
	}
	return value
}

func rounded(value float64, digits int) float64 {
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'e', digits-1, 64), 64) // it was a number
	return value
}

// FormatNumber writes a measurement to six significant digits. Whole numbers
// and exact values keep all of theirs.
func FormatNumber(value float64, exact bool) string {
	if !exact && value != math.Trunc(value) {
		value = rounded(value, 6)
	}
	if size := math.Abs(value); size == 0 {
		return "0"
	} else if size < 1e-6 || size >= 1e21 {
		return strconv.FormatFloat(value, 'g', -1, 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// Show returns the claim's value and unit, with all the digits of the evidence.
func (c Claim) Show(language string) string { return wordsFor(language).show(Fact{c, true}) }
