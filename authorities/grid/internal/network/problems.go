package network

import (
	"fmt"
	"strings"

	"capstone/kernel/table"
)

// Problem is one thing wrong with a network's data.
type Problem struct {
	Table   string `json:"table"`
	Index   int    `json:"index"`
	Field   string `json:"field"`
	Message string `json:"message"`
}

func (p Problem) String() string {
	return fmt.Sprintf("%s: %s", strings.TrimSpace(fmt.Sprintf("%s %d %s", p.Table, p.Index, p.Field)), p.Message)
}

// Problems is an error that reports all of a network's bad data together.
type Problems []Problem

// Add notes a problem with one field of a row, or with the whole row if field is empty.
func (p *Problems) Add(t *table.Table, row int, field, format string, args ...any) {
	*p = append(*p, Problem{t.Name, t.Index[row], field, fmt.Sprintf(format, args...)})
}

// Err returns nil if there are no problems.
func (p Problems) Err() error {
	if len(p) == 0 {
		return nil
	}
	return p
}

func (p Problems) Error() string {
	const shown = 10
	var lines []string
	for _, problem := range p[:min(len(p), shown)] {
		lines = append(lines, problem.String())
	}
	if len(p) > shown {
		lines = append(lines, fmt.Sprintf("and %d more", len(p)-shown))
	}
	return strings.Join(lines, "; ")
}
