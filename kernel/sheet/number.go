package sheet

import (
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

// Number reads a finite number, with a decimal point or comma and any usual
// grouping. "1,234" takes its meaning from the table's other numbers, and is
// refused if they do not settle it. An empty cell is an error: test Text first.
// So is a percentage; see Percent and Factor.
func (r Row) Number(column int) (float64, error) { return r.number(column, r.Text(column), false) }

// Percent is Number for a column in percent, where 12 and 12% are both 12.
func (r Row) Percent(column int) (float64, error) {
	text, _ := cutPercent(r.Text(column))
	return r.number(column, text, false)
}

// Factor is Number for a ratio, where 0.8 and 80% are both 0.8.
func (r Row) Factor(column int) (float64, error) {
	text, isPercent := cutPercent(r.Text(column))
	value, err := r.number(column, text, false)
	if isPercent {
		value /= 100
	}
	return value, err
}

func cutPercent(text string) (number string, found bool) {
	if number, found = strings.CutSuffix(text, "%"); found {
		number = strings.TrimSpace(number)
	}
	return number, found
}

// Integer reads a whole number, such as 12, 12.0, 1.2E+3 or 1,200.
func (r Row) Integer(column int) (int64, error) {
	if n, err := strconv.ParseInt(r.Text(column), 10, 54); err == nil {
		return n, nil
	}
	value, err := r.number(column, r.Text(column), true)
	if err == nil && (value != math.Trunc(value) || math.Abs(value) >= 1<<53) {
		err = r.refuse(column, "a whole number of at most 15 digits")
	}
	return int64(value), err
}

func (r Row) number(column int, text string, whole bool) (float64, error) {
	if value, mayGroup, ok := plainDecimal(text); ok && (!mayGroup || r.table.pointIsDecimal(whole)) {
		return value, nil
	}
	text = plainDigits(text)
	byPoint, pointFits := parseNumber(text, '.', ",' ")
	byComma, commaFits := parseNumber(text, ',', ".' ")
	switch {
	case !pointFits && !commaFits:
		return 0, r.refuse(column, "a number")
	case !pointFits:
		return byComma, nil
	case !commaFits || byPoint == byComma:
		return byPoint, nil
	}
	t, hasPoint := r.table, strings.Contains(text, ".")
	if t.separator == 0 && hasPoint && (!whole || !strings.HasSuffix(text, "0")) { // how a workbook stores every number
		return byPoint, nil
	}
	switch seen := t.learn(); {
	case seen.decimalComma && !seen.decimalPoint:
		return byComma, nil
	case seen.onlyPoints():
		return byPoint, nil
	case whole && hasPoint && !seen.decimalPoint && (byPoint != math.Trunc(byPoint) || seen.unpadded[column]):
		if t.separator != ',' { // where commas separate, points seldom group
			return byComma, nil
		}
	case t.separator != ';' && !seen.decimalComma && (hasPoint || whole):
		return byPoint, nil
	}
	return 0, r.Errorf(column, "%q may be %v or %v; write it without a thousands mark, or with four decimals", r.Text(column), byPoint, byComma)
}

// pointIsDecimal reports whether a text table's 1.234 is surely not 1234.
func (t *Table) pointIsDecimal(whole bool) bool {
	if !whole && t.separator == ',' && !t.quoted {
		return true // no cell can hold the decimal comma that would say otherwise
	}
	return t.separator != 0 && t.learn().onlyPoints()
}

// plainDecimal quickly reads the commonest form, such as -12.5, and says whether
// its point could be a thousands mark. Both operands of its division are exact.
func plainDecimal(text string) (value float64, mayGroup, ok bool) {
	digits, negative := strings.CutPrefix(text, "-")
	mantissa, point := uint64(0), len(digits)-1
	for i := range len(digits) {
		if c := digits[i]; c >= '0' && c <= '9' {
			mantissa = 10*mantissa + uint64(c-'0')
		} else if c == '.' && point == len(digits)-1 && i > 0 && i < point {
			point = i
		} else {
			return 0, false, false
		}
	}
	if digits == "" || len(digits) > 15 {
		value, err := strconv.ParseFloat(text, 64)
		return value, false, err == nil
	}
	decimals := len(digits) - 1 - point
	if value = float64(mantissa) / math.Pow10(decimals); negative {
		value = -value
	}
	return value, decimals == 3 && point <= 3 && digits[0] != '0', true
}

func (h habits) onlyPoints() bool { return h.decimalPoint && !h.decimalComma }

// plainDigits turns full-width digits and the ways of writing a minus into ASCII.
func plainDigits(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
		text = strings.NewReplacer("−", "-", "–", "-", "’", "'", "\u2009", " ").Replace(width.Narrow.String(text))
	}
	if n := len(text); n > 2 && text[0] == '(' && text[n-1] == ')' {
		return "-" + text[1:n-1]
	} else if n > 1 && text[n-1] == '-' {
		return "-" + text[:n-1]
	}
	return text
}

// parseNumber reads text with this decimal mark, and digits grouped in threes by one of groupMarks.
func parseNumber(text string, decimal byte, groupMarks string) (float64, bool) {
	integer, fraction, hasFraction := strings.Cut(text, string(decimal))
	if strings.ContainsAny(fraction, groupMarks) || strings.ContainsAny(text, "_xX") {
		return 0, false
	}
	if at := strings.IndexAny(integer, groupMarks); at >= 0 {
		mark, lead := integer[at:at+1], strings.TrimLeft(integer[:at], "+-")
		if len(lead) < 1 || len(lead) > 3 || lead[0] == '0' {
			return 0, false
		}
		for group := range strings.SplitSeq(integer[at+1:], mark) {
			if len(group) != 3 || strings.Trim(group, "0123456789") != "" {
				return 0, false
			}
		}
		integer = strings.ReplaceAll(integer, mark, "")
	}
	if hasFraction {
		integer += "." + fraction
	}
	value, err := strconv.ParseFloat(integer, 64)
	return value, err == nil && !math.IsNaN(value) && !math.IsInf(value, 0)
}

func (h *habits) noteNumber(column int, cell string) {
	if !strings.ContainsAny(cell, ".,") {
		h.unpadded[column] = true
		return
	}
	_, pointFits := parseNumber(cell, '.', ",' ")
	_, commaFits := parseNumber(cell, ',', ".' ")
	h.decimalPoint = h.decimalPoint || pointFits && !commaFits
	h.decimalComma = h.decimalComma || commaFits && !pointFits
}
