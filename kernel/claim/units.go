package claim

import (
	"cmp"
	"strings"
	"sync"
)

const percent = "percent"

// unitSymbols gives the symbol for each spelling of a common unit of measure.
var unitSymbols = sync.OnceValue(func() map[string]string {
	symbols := map[string]string{}
	spell := func(symbol, spellings string) {
		symbols[symbol] = symbol
		for spelling := range strings.FieldsSeq(spellings) {
			symbols[spelling] = symbol
		}
	}
	for symbol, spellings := range map[string]string{
		percent: "% pct 个百分点", "‰": "permille", "p.u.": "pu p.u 标幺值 标幺", "degree": "° deg degrees 度", "rad": "radian radians",
		"h": "hour hours 小时", "min": "minute minutes 分钟", "s": "seconds 秒", "ms": "milliseconds 毫秒", "day": "days 天",
		"USD": "$ dollar dollars 美元", "EUR": "€ euro euros 欧元", "GBP": "£", "CNY": "¥ yuan 元", "cent": "cents", "hp": "horsepower", "kW": "瓩",
	} {
		spell(symbol, spellings)
	}
	prefixes := [][3]string{{}, {"k", "kilo", "千"}, {"M", "mega", "兆"}, {"G", "giga", "吉"}, {"T", "tera", "太"}, {"m", "milli", "毫"}, {"μ", "micro", "微"}}
	bases := [][3]string{
		{"W", "watt", "瓦 瓦特"}, {"Wh", "", "瓦时"}, {"V", "volt", "伏 伏特"}, {"VA", "", "伏安"}, {"var", "var", "乏"}, {"A", "ampere amp", "安 安培"},
		{"ohm", "ohm", "欧 欧姆"}, {"Hz", "hertz", "赫 赫兹"}, {"J", "joule", "焦耳"}, {"m", "metre meter", "米"}, {"g", "gram", "克"},
	}
	for _, prefix := range prefixes {
		for _, base := range bases {
			symbol, spellings := prefix[0]+base[0], ""
			for name := range strings.FieldsSeq(base[1]) {
				spellings += " " + prefix[1] + name + " " + prefix[1] + name + "s"
			}
			for name := range strings.FieldsSeq(base[2]) {
				spellings += " " + prefix[2] + name
			}
			// People type "mw" for MW, but "mm" is not Mm.
			if (prefix[0] == "k" || prefix[0] == "M" || prefix[0] == "G") && base[0] != "m" && base[0] != "g" {
				spellings += " " + strings.ToLower(symbol) + " " + symbol + "s"
			}
			spell(symbol, spellings)
		}
		symbols[prefix[0]+"Ω"] = prefix[0] + "ohm"
	}
	return symbols
})

var (
	unitWord = lazy(`^[ -]?(?:p\.u\.?|[%‰°$€£¥]|[A-Za-zμΩ]+)`)
	hanWord  = lazy(`^ ?\p{Han}{1,4}`)
)

func unitSymbol(spelling string) string {
	symbols := unitSymbols()
	if len(spelling) == 1 {
		return symbols[spelling]
	}
	return cmp.Or(symbols[spelling], symbols[strings.ToLower(spelling)])
}

// unitAt returns the unit that text starts with, and how many bytes it takes.
func unitAt(text string) (symbol string, length int) {
	if word := unitWord().FindString(text); word != "" {
		if symbol = unitSymbol(strings.TrimLeft(word, " -")); symbol != "" {
			return symbol, len(word)
		}
		return "", 0
	}
	word := hanWord().FindString(text)
	letters := []rune(strings.TrimSpace(word))
	for count := len(letters); count > 0; count-- {
		// One character that others follow is more often the start of a word.
		if symbol = unitSymbols()[string(letters[:count])]; symbol != "" && (count > 1 || len(letters) == 1 || strings.ContainsRune("的和左以", letters[1])) {
			return symbol, len(word) - len(string(letters[count:]))
		}
	}
	return "", 0
}

// SameUnit reports whether two spellings name one unit.
func SameUnit(a, b string) bool { return cmp.Or(unitSymbol(a), a) == cmp.Or(unitSymbol(b), b) }
