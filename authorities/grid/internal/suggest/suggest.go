// Package suggest finds the valid names nearest to one that is not.
package suggest

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns up to three of the names, nearest first.
func Nearest(given string, names []string) []string {
	given = strings.ToLower(given[:min(len(given), 100)])
	distance := make(map[string]int, len(names))
	var distinct []string
	for _, name := range names {
		if _, seen := distance[name]; !seen {
			distance[name], distinct = levenshtein.ComputeDistance(given, strings.ToLower(name)), append(distinct, name)
		}
	}
	slices.SortStableFunc(distinct, func(a, b string) int { return distance[a] - distance[b] })
	return distinct[:min(len(distinct), 3)]
}

// Clause returns the names as the end of an error message.
func Clause(nearest []string) string {
	if len(nearest) == 0 {
		return ""
	}
	return "; the nearest are " + strings.Join(nearest, ", ")
}
