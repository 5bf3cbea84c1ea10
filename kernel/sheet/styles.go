package sheet

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"capstone/kernel/xmlscan"
)

// display is how a cell's format changes the meaning of the number that it stores.
type display uint8

const (
	asNumber  display = iota
	asPercent         // 0.12 shows as 12%
	asDate            // a count of days shows as a date
	asTime            // a fraction of days shows as hours and minutes
)

// The formats that a workbook uses without defining them (ECMA-376 part 1, 18.8.30).
var (
	percentFormats = []string{"9", "10"}
	timeFormats    = []string{"18", "19", "20", "21", "46"}
	dateFormats    = []string{"14", "15", "16", "17", "22", "27", "28", "29", "30", "31", "36", "50", "51", "54", "57", "58"}
)

// readStyles notes the cell styles that are not plain numbers.
func (w *workbook) readStyles(part string) error {
	literals := regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]`)
	codes, style, ofCells := map[string]string{}, 0, false
	return w.scan(part, func(t *xmlscan.Tag) error {
		switch {
		case t.Name == "numFmt" && t.Opens:
			codes[t.Attribute("numFmtId")] = literals.ReplaceAllString(t.Attribute("formatCode"), "")
		case t.Name == "cellXfs":
			ofCells = !t.Closes
		case t.Name == "xf" && t.Opens && ofCells:
			if id := t.Attribute("numFmtId"); slices.Contains(percentFormats, id) || strings.Contains(codes[id], "%") {
				w.styles[strconv.Itoa(style)] = asPercent
			} else if slices.Contains(dateFormats, id) || strings.ContainsAny(codes[id], "dyDY") {
				w.styles[strconv.Itoa(style)] = asDate
			} else if slices.Contains(timeFormats, id) || strings.Contains(strings.ToLower(codes[id]), ":mm") {
				w.styles[strconv.Itoa(style)] = asTime
			}
			style++
		}
		return nil
	})
}

// mostTimeDays tells a duration from a date of which only the time is shown.
const mostTimeDays = 20000

// shown returns a stored number as what its reader sees.
func (w *workbook) shown(stored string, as display) string {
	x, err := strconv.ParseFloat(strings.TrimSpace(stored), 64)
	if err == nil && as == asPercent {
		return strconv.FormatFloat(100*x, 'g', 15, 64) + "%"
	} else if err == nil && as == asTime && x >= 0 && x < mostTimeDays {
		seconds := int(math.Round(x * 24 * 3600))
		return fmt.Sprintf("%02d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	} else if err == nil && as == asDate && x >= 1 && x < maxSerial {
		if moment, err := excelize.ExcelDateToTime(x, w.date1904); err == nil {
			return moment.Round(time.Second).Format(time.RFC3339)
		}
	}
	return stored
}
