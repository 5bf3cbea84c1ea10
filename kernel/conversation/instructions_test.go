package conversation

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestFilesAsPeopleSaveThemGiveTheSameTurns(t *testing.T) {
	const clean = "Count the crates.\n列出库存\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, file := range []string{
		clean, wide, "\ufeff" + clean, "Count the crates.\r\n列出库存", "Count the crates.\r列出库存\r",
		"\n\n  Count the crates. \t\n\u00a0\n\u3000列出库存\u200b\n\n",
		"1. Count the crates.\n2. 列出库存\n3.\n", "1) Count the crates.\n（2）列出库存", "1.Count the crates.\n２、列出库存",
		"- Count the crates.\n* 列出库存", "- [ ] Count the crates.\n• 列出库存", "Q1: Count the crates.\n二、列出库存", "01\tCount the crates.\n②列出库存",
	} {
		if got, err := ReadInstructions(strings.NewReader(file)); err != nil || !slices.Equal(got, []string{"Count the crates.", "列出库存"}) {
			t.Errorf("%q gave %q, %v", file, got, err)
		}
	}
}

func TestNumbersThatAreNoMarkersStay(t *testing.T) {
	for _, line := range []string{"1.05 is the limit", "-5 crates at A", "5 crates more", "10:30 delivery", "2、3号仓库的库存", "Q1 sales"} {
		if got, _ := ReadInstructions(strings.NewReader(line)); !slices.Equal(got, []string{line}) {
			t.Errorf("%q gave %q", line, got)
		}
	}
}

func TestUnusableFilesSayWhy(t *testing.T) {
	for want, file := range map[string]string{
		"no instructions":     "\ufeff\r\n \n",
		"line 2 is not UTF-8": "fine\n\xc1\xd0\xb3\xf6",
		"larger than":         strings.Repeat("a", MaxFileBytes+1),
	} {
		if _, err := ReadInstructions(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func FuzzReadInstructions(f *testing.F) {
	f.Add("\ufeff1. one\r\n\r\n- two")
	f.Fuzz(func(t *testing.T, file string) {
		instructions, _ := ReadInstructions(strings.NewReader(file))
		for _, line := range instructions {
			if line == "" || line != strings.TrimSpace(line) || strings.ContainsAny(line, "\r\n") {
				t.Errorf("%q gave %q", file, line)
			}
		}
	})
}
