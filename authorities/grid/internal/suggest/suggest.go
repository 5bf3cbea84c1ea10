// Package suggest words the lists in messages: the first few of many, and the valid names nearest to one that is not.
package suggest

import (
	"fmt"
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

// Few lists the first values, as in "0, 1, 2 and 40 more".
func Few[T any](values []T, shown int) string {
	var words []string
	for _, value := range values[:min(len(values), shown)] {
		words = append(words, fmt.Sprint(value))
	}
	if len(values) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(words, ", "), len(values)-shown)
	}
	return strings.Join(words, ", ")
}
