package toolbox

import (
	"slices"
	"strings"
	"unicode"

	"capstone/kernel/capability"
)

// Match is a tool or a guide that a search found.
type Match struct {
	Tool    string `json:"tool,omitempty"`
	Guide   string `json:"guide,omitempty"`
	Summary string `json:"summary"`
	score   int
}

// Search returns the tools and guides that share most words with the query.
// A word counts for more in a name or a title. Tools from outside the catalog
// are searched with the rest.
func (c *Catalog) Search(query string, limit int, outside ...Match) (matches []Match) {
	words := stems(query)
	consider := func(match Match, title, body string) {
		title, body = strings.ToLower(title), strings.ToLower(body)
		for _, word := range words {
			if mentions(title, word) {
				match.score += 3
			} else if mentions(body, word) {
				match.score++
			}
		}
		if match.score > 0 || len(words) == 0 {
			matches = append(matches, match)
		}
	}
	for _, entry := range c.Entries {
		consider(Match{Tool: entry.Name, Summary: entry.Description}, entry.Name+" "+entry.Title, entry.Description+string(entry.Input))
	}
	for _, tool := range outside {
		consider(tool, tool.Tool, tool.Summary)
	}
	for _, guide := range c.Guides {
		consider(Match{Guide: guide.ID, Summary: guide.Title}, guide.ID+" "+guide.Title, guide.Text)
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return b.score - a.score })
	return matches[:min(len(matches), limit)]
}

// mentions reports whether text holds a stem. One of a letter or two is inside
// nearly any text, so it must stand alone.
func mentions(text, stem string) bool {
	if len(stem) > 2 {
		return strings.Contains(text, stem)
	}
	return slices.Contains(strings.FieldsFunc(text, partsWords), stem)
}

func partsWords(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// stems returns the starts of a query's words, and each pair of Han characters.
func stems(query string) (stems []string) {
	const length, most = 5, 32
	for _, word := range strings.FieldsFunc(strings.ToLower(query), partsWords) {
		letters := []rune(word)
		if !unicode.Is(unicode.Han, letters[0]) {
			if len(letters) > 3 {
				letters = []rune(strings.TrimSuffix(word, "s"))
			}
			stems = append(stems, string(letters[:min(len(letters), length)]))
			continue
		}
		for i := range max(1, len(letters)-1) {
			stems = append(stems, string(letters[i:min(i+2, len(letters))]))
		}
	}
	return stems[:min(len(stems), most)]
}

// Unknown says that there is no such tool, and which come closest.
func (c *Catalog) Unknown(name string) *capability.Fault {
	fault := capability.Faultf(capability.Validate, capability.Unsupported, "there is no tool %q; search with find_tools", name)
	for _, match := range c.Search(name, 3) {
		if match.Tool != "" {
			fault = fault.Hint("try " + match.Tool)
		}
	}
	return fault
}
