package sheet

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

var (
	plainDates = []string{"2006-1-2", "2006/1/2", "2006.1.2", "2.1.2006", "20060102", "2-Jan-2006", "2 Jan 2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006", "2006年1月2日"}
	dayFirst   = []string{"2/1/2006", "2-1-2006", "2/1/06"}
	monthFirst = []string{"1/2/2006", "1-2-2006", "1/2/06"}
	clocks     = []string{"", " 15:04:05", " 15:04", " 15:04:05Z07:00", " 15:04Z07:00", " 15:04:05Z0700", " 15:04:05Z07", " 15:04:05 Z07:00", " 15:04:05 Z0700", " 15:04:05 UTC", " 3:04:05 PM", " 3:04 PM"}
)

// maxSerial is the count of days at the end of the year 9999.
const maxSerial = 2958466

// Time reads a date with an optional time, as UTC unless it gives an offset.
// 01/02/2026 takes its order from the table's other dates, and is refused if
// they do not settle it.
func (r Row) Time(column int) (time.Time, error) {
	text := r.Text(column)
	if moment, err := time.Parse(time.RFC3339, text); err == nil {
		return moment.UTC(), nil
	}
	// A spreadsheet counts days. In text, only the counts from 1954 to 2119 are taken for that.
	book := r.table.file.book
	if serial, err := strconv.ParseFloat(text, 64); err == nil && (book != nil && serial >= 0 && serial < maxSerial || serial >= 20000 && serial < 80000) {
		moment, err := excelize.ExcelDateToTime(serial, book != nil && book.date1904)
		return moment.Round(time.Second), err
	}
	if len(text) > 10 && text[10] == 'T' {
		text = text[:10] + " " + text[11:]
	}
	if moment, ok := parseTime(text, plainDates); ok {
		return moment, nil
	}
	byDay, dayFits := parseTime(text, dayFirst)
	byMonth, monthFits := parseTime(text, monthFirst)
	switch {
	case !dayFits && !monthFits:
		return time.Time{}, r.refuse(column, "a date such as 2026-03-14 or 2026-03-14 09:30")
	case !monthFits || byDay.Equal(byMonth):
		return byDay, nil
	case !dayFits:
		return byMonth, nil
	}
	switch seen := r.table.learn(); {
	case seen.dayFirst && !seen.monthFirst:
		return byDay, nil
	case seen.monthFirst && !seen.dayFirst:
		return byMonth, nil
	}
	return time.Time{}, r.Errorf(column, "%q may be %s or %s; write the year first", text, byDay.Format(time.DateOnly), byMonth.Format(time.DateOnly))
}

func parseTime(text string, dates []string) (time.Time, bool) {
	for _, date := range dates {
		_, err := time.Parse(date, text)
		if failure, ok := errors.AsType[*time.ParseError](err); ok && failure.LayoutElem != "" {
			continue // it is the date that does not fit, whatever the clock
		}
		for _, clock := range clocks {
			if moment, err := time.Parse(date+clock, text); err == nil {
				return moment.UTC(), true
			}
		}
	}
	return time.Time{}, false
}

func (h *habits) noteDate(cell string) {
	if at := strings.IndexAny(cell, "/-"); at < 1 || at > 2 {
		return
	}
	_, dayFits := parseTime(cell, dayFirst)
	_, monthFits := parseTime(cell, monthFirst)
	h.dayFirst = h.dayFirst || dayFits && !monthFits
	h.monthFirst = h.monthFirst || monthFits && !dayFits
}
