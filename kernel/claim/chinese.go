package claim

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	chineseDigits = "零〇一壹幺二两兩俩贰貳三叁參仨四肆五伍六陆陸七柒八捌九玖"
	chinesePowers = "十拾廿卅百佰千仟万萬亿億"
)

var (
	chineseNumeral  = lazy(`[` + chineseDigits + chinesePowers + `]+(?:[点點][` + chineseDigits + `]+)?`)
	chineseMultiple = lazy(`一半|减半|半数|过半|翻倍|加倍|翻番|翻了?一番`)
	// Words that are written with a numeral and count nothing.
	chineseIdiom = lazy(`百分之|百分[比数点率]|十分[^之钟]|万一|一一|千万[不别]|四舍五入|标幺|[之唯统同每逐任另单下上这那哪某专]一|进一步|第[一二三](?:[,、:。;步]|$)|一部分|[一两二三四](?:点(?::|说明|注意|建议)|个?方面|[个项处](?:原因|假设|建议|注意|修改|改动|调整))|` +
		`一[般些致下定样起直旦种端侧切律共并同系]|一次[侧性]|[两二][端侧者]|两相|三相|[二两三]绕组|二次[侧规函]|零[序件部售散]|非零`)
	chineseCounter = lazy(`^\s*[个条台座处根项件次倍成只套组位名号类回批份张辆箱分余多几]`)
	chineseCounted = lazy(`(?:[有共只仅为是现在计]|[\pN\p{Co}]|百分之)\s*$`)
	chineseGoesOn  = lazy(`^[^\P{Han}的和与及或是为]`)
)

// chineseNumbers finds the numbers that are written in Chinese characters.
func chineseNumbers(text string) (spans []span) {
	if !chineseNumeral.in(text) && !chineseMultiple.in(text) {
		return nil
	}
	blank := func(found string) string { return strings.Repeat("#", len(found)) }
	for _, at := range chineseMultiple().FindAllStringIndex(text, -1) {
		factor := 2.0
		if strings.Contains(text[at[0]:at[1]], "半") {
			factor = 0.5
		}
		spans = append(spans, span{at[0], at[1], factor, multiple})
	}
	plain := chineseIdiom().ReplaceAllStringFunc(chineseMultiple().ReplaceAllStringFunc(text, blank), blank)
	for _, at := range chineseNumeral().FindAllStringIndex(plain, -1) {
		start, end := at[0], at[1]
		// In "十千瓦" the last numeral is the unit's prefix.
		if _, length := unitAt(text[end-len("千"):]); length > 0 {
			end -= len("千")
		}
		before, after := window(text, start, end)
		if written := text[start:end]; written != "" && (utf8.RuneCountInString(written) > 1 || counts(written, before, after)) {
			spans = append(spans, span{start: start, end: end, value: readChinese(written)})
		}
	}
	return spans
}

// counts reports whether a lone numeral is a number, and not part of a word.
func counts(numeral, before, after string) bool {
	_, unit := unitAt(after)
	switch {
	case unit > 0 || !chineseGoesOn.in(after):
		return true
	case numeral == "一": // also the indefinite article
		return chineseCounted.in(before) && !strings.HasSuffix(before, "是") || strings.HasPrefix(after, "倍") || strings.HasPrefix(after, "号")
	}
	return chineseCounter.in(after) || chineseCounted.in(before) || !strings.Contains("陆陸伍參拾肆零", numeral)
}

func readChinese(written string) float64 {
	digit := func(r rune) float64 {
		return float64(slices.IndexFunc([]string{"零〇", "一壹幺", "二两兩俩贰貳", "三叁參仨", "四肆", "五伍", "六陆陸", "七柒", "八捌", "九玖"},
			func(forms string) bool { return strings.ContainsRune(forms, r) }))
	}
	powers := map[rune]float64{'十': 10, '拾': 10, '廿': 20, '卅': 30, '百': 100, '佰': 100, '千': 1e3, '仟': 1e3, '万': 1e4, '萬': 1e4, '亿': 1e8, '億': 1e8}
	whole, decimals, _ := strings.Cut(strings.ReplaceAll(written, "點", "点"), "点")
	var total, group, last float64
	for _, r := range whole {
		switch power := powers[r]; {
		case power == 0:
			last = 10*last + digit(r)
		case power >= 1e4:
			total, group, last = total+max(group+last, 1)*power, 0, 0
		default:
			group, last = group+max(last, 1)*power, 0
		}
	}
	value := total + group + last
	for _, r := range decimals {
		value = 10*value + digit(r)
	}
	return value / math.Pow10(utf8.RuneCountInString(decimals))
}
