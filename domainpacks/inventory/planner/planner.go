// Package planner answers inventory questions without a model. It accounts for
// every word of a question, by its vocabulary or by the catalog, or declines.
package planner

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"capstone/authorities/inventory/protocol"
	"capstone/kernel/capability"
	"capstone/kernel/claim"
	"capstone/kernel/pack"
)

// Planner is the inventory pack's offline planner.
type Planner struct{ Guides []capability.Guide }

// memory is what one turn leaves for the next.
type memory struct {
	Catalog string            `json:"catalog_id"`
	Filter  protocol.Filter   `json:"filter"`
	Asked   map[string]string `json:"asked"`
}

// answer is a draft in the making.
type answer struct {
	query
	turn    *pack.Turn
	draft   claim.Draft
	last    pack.Result
	catalog string
	opened  protocol.Opened
	atOpen  pack.Result
	filter  protocol.Filter
	clash   bool   // the follow-up cannot be joined to the question before
	found   string // the slot of the one asset that the search found
	next    string // the asset that a follow-up means, if the answer picked one
}

// refusal ends a plan with a declined answer.
type refusal string

func (r refusal) Error() string { return string(r) }

func isChinese(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) })
}

// Plan implements pack.Planner.
func (p Planner) Plan(turn *pack.Turn) (claim.Draft, error) {
	a := &answer{turn: turn, draft: claim.Draft{Status: claim.Answered, Language: "en"}}
	if isChinese(turn.Question) {
		a.draft.Language = "zh"
	} else if guide, ok := p.guideFor(turn.Question); ok {
		turn.Quote(guide.ID)
		a.draft.Text = guide.Text
		return a.draft, nil
	}
	err := a.plan()
	reason, refused := errors.AsType[refusal](err)
	if _, faulted := errors.AsType[*capability.Fault](err); faulted && a.last.Handle != "" {
		reason, refused = a.refuse("No answer: %s.", "无法回答：%s。", a.last.Slot("/message")), true
	} else if faulted {
		reason, refused = a.refuse("No answer: the question holds a value that is out of range.", "无法回答：问题中的数值超出范围。"), true
	}
	if refused {
		return claim.Draft{Status: claim.Declined, Language: a.draft.Language, Text: string(reason)}, nil
	}
	return a.draft, err
}

func (p Planner) guideFor(question string) (capability.Guide, bool) {
	asked := regexp.MustCompile(`(?i)^\s*(?:what (?:is|does) an?|explain(?: an?| the)?|how do(?:es)?) (?:stock )?(reorder|adjustment)\w*(?: level| point)?(?: mean| work)?\W*$`).FindStringSubmatch(question)
	for _, guide := range p.Guides {
		if asked != nil && strings.HasPrefix(guide.ID, strings.ToLower(asked[1])) {
			return guide, true
		}
	}
	return capability.Guide{}, false
}

func (a *answer) plan() error {
	var before memory
	if err := a.turn.Recall(&before); err != nil {
		return err
	}
	question, named := a.takeCatalog(a.turn.Question)
	a.query, a.catalog = read(question), cmp.Or(named, before.Catalog, a.ownFile(), protocol.Builtin)
	followUp := a.has(again) && before.Catalog != ""
	// A bare name counts only with a word of this domain, so that other packs' questions are left to them.
	ours := named != "" || followUp || a.has(subject) || a.has(stock) || a.has(field) || a.has(verb) || a.has(measure) || slices.ContainsFunc(a.names, isAssetID)
	switch {
	case a.unread != "":
		return a.refuse("I could not read %q. %s", "无法理解“%s”。%s", quotable(a.unread), a.abilities())
	case !ours || len(a.names) > 3:
		return a.refuse("I could not read the question. %s", "无法理解该问题。%s", a.abilities())
	case a.has(again) && !followUp && len(a.names) == 0 && !a.has(subject) && named == "":
		return a.refuse("There is no earlier answer to refer to. Which assets do you mean?", "没有可参照的上一个回答。请指明资产。")
	}
	if err := a.call(protocol.OpenID, protocol.Open{CatalogID: a.catalog}, &a.opened); err != nil {
		return err
	}
	a.atOpen = a.last
	if err := a.explainNames(); err != nil {
		return err
	}
	if followUp {
		a.inherit(before)
	}
	if err := a.respond(); err != nil {
		return err
	}
	if a.opened.Unapplied > 0 {
		a.draft.Text += a.say(" Earlier adjustments are not applied (%s in all): they were made to another version of this catalog, or from a folder above this working folder.",
			"此前的调整未计入（共 %s 项）：它们针对的是该目录的其他版本，或是在上级文件夹中执行的。", a.atOpen.Slot("/unapplied_adjustments"))
	}
	a.draft.Reading = a.reading()
	if a.next != "" {
		a.filter = protocol.Filter{Search: a.next}
		delete(a.parts, order)
	}
	return a.turn.Remember(memory{a.catalog, a.filter, a.parts})
}

func isAssetID(name string) bool { return strings.HasPrefix(strings.ToLower(name), "asset-") }

// ownFile returns the catalog id of the first file that the user gave and that may be one.
func (a *answer) ownFile() string {
	for _, input := range a.turn.Inputs {
		if slices.Contains([]string{".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls"}, strings.ToLower(path.Ext(input))) {
			return protocol.FilePrefix + input
		}
	}
	if len(a.turn.Inputs) > 0 { // it must not be passed over in silence for the built-in catalog
		return protocol.FilePrefix + a.turn.Inputs[0]
	}
	return ""
}

// takeCatalog returns the question without the catalog that it names, and that catalog's id.
func (a *answer) takeCatalog(question string) (rest, id string) {
	for _, input := range a.turn.Inputs {
		if named := regexp.MustCompile(`(?i)` + regexp.QuoteMeta(strings.ToValidUTF8(input, ""))); named.MatchString(question) {
			return named.ReplaceAllString(question, " catalog "), protocol.FilePrefix + input
		}
	}
	at := regexp.MustCompile(`\b(?i:warehouse[-_]\w[\w-]*)|\b(?i:warehouse) (?:[A-Z0-9]\b|[a-z]\W*$)`).FindStringIndex(question)
	if at == nil {
		return question, ""
	}
	id = protocol.Slug(question[at[0]:at[1]])
	for _, input := range a.turn.Inputs {
		if protocol.Slug(strings.TrimSuffix(input, path.Ext(input))) == id {
			id = protocol.FilePrefix + input
		}
	}
	return question[:at[0]] + " catalog " + question[at[1]:], id
}

// explainNames makes each name a category or a location of the catalog, or else the asset to search for.
func (a *answer) explainNames() error {
	for _, text := range a.names {
		for chinese, english := range inChinese {
			if !slices.Contains(a.opened.Categories, protocol.Slug(text)) && strings.TrimSuffix(text, "类") == chinese {
				text = english
			}
		}
		switch s := protocol.Slug(text); {
		case s == a.opened.CatalogID:
		case a.filter.Category == "" && slices.Contains(a.opened.Categories, s):
			a.filter.Category = s
		case a.filter.Location == "" && slices.Contains(a.opened.Locations, s):
			a.filter.Location = s
		case a.filter.Location == "" && len(a.opened.Locations) == protocol.MaxPage && a.isLocation(s):
			a.filter.Location = s
		case a.filter.Search == "":
			a.filter.Search = text
		default:
			return a.unknown(a.filter.Search + " … " + text)
		}
	}
	a.filter.Stock = a.parts[stock]
	return nil
}

// isLocation asks about a location that catalog.open had no room to list.
func (a *answer) isLocation(location string) bool {
	page, _ := a.list(protocol.List{Filter: protocol.Filter{Location: location}, Limit: 1}) // a failure shows in the next call
	return page.TotalCount > 0
}

// inherit fills in what a follow-up leaves unsaid.
func (a *answer) inherit(before memory) {
	was, now := before.Filter, &a.filter
	if a.parts[again] == "swap" {
		if !a.has(field) && !a.has(measure) && !a.has(order) && !a.has(stock) {
			for _, part := range []string{field, measure, order, stock} {
				if value, ok := before.Asked[part]; ok {
					a.parts[part] = value
				}
			}
			now.Stock = was.Stock
		}
		if len(a.names) > 0 && now.Search+was.Search != "" {
			return // "what about X" puts X in place of what was asked about
		}
	}
	if a.catalog == before.Catalog || a.parts[again] == "swap" {
		*now = protocol.Filter{Category: cmp.Or(now.Category, was.Category), Location: cmp.Or(now.Location, was.Location),
			Search: cmp.Or(now.Search, was.Search), Stock: cmp.Or(now.Stock, was.Stock)}
	}
	// "Those" narrows the earlier answer, and no one filter holds a ranking or two values of a field.
	differs := func(was, now string) bool { return was != "" && was != now }
	a.clash = a.parts[again] == "these" && (before.Asked[order] != "" || differs(was.Category, now.Category) ||
		differs(was.Location, now.Location) || differs(was.Stock, now.Stock) && (was.Stock != "reorder" || now.Stock == "sufficient"))
}

func (a *answer) reading() string {
	parts := []string{a.atOpen.Slot("/catalog_id")}
	for _, part := range [][3]string{{"category", "类别", a.filter.Category}, {"location", "位置", a.filter.Location}, {"asset", "资产", a.filter.Search}} {
		if part[2] != "" {
			parts = append(parts, a.say("%[1]s %[3]s", "%[2]s %[3]s", part[0], part[1], a.cite(part[2])))
		}
	}
	switch a.filter.Stock {
	case "reorder":
		parts = append(parts, a.say("quantity at or below the reorder level", "数量不高于补货点"))
	case "below":
		parts = append(parts, a.say("quantity strictly below the reorder level", "数量低于补货点"))
	case "sufficient":
		parts = append(parts, a.say("quantity above the reorder level", "数量高于补货点"))
	case "out":
		parts = append(parts, a.say("none on hand", "无库存"))
	}
	return a.say("Reading: catalog %s", "理解为：目录 %s", strings.Join(parts, "; "))
}

// cite returns a filter's value as the reading shows it.
func (a *answer) cite(value string) string {
	if a.found != "" && value == a.filter.Search {
		return a.found
	}
	return quotable(value)
}

// quotable keeps the user's own text from being read as a slot.
func quotable(text string) string { return strings.NewReplacer("{", "(", "}", ")").Replace(text) }

func (a *answer) say(english, chinese string, args ...any) string {
	if a.draft.Language == "zh" {
		return fmt.Sprintf(chinese, args...)
	}
	return fmt.Sprintf(english, args...)
}

func (a *answer) refuse(english, chinese string, args ...any) refusal {
	return refusal(a.say(english, chinese, args...))
}

func (a *answer) abilities() string {
	return a.say("I can list, count and rank a catalog's assets by category, location and need to reorder, look one up, and add or remove stock.",
		"可以按类别、位置和是否需要补货列出、统计资产，查询单个资产，或办理入库、出库。")
}

func (a *answer) unknown(text string) error {
	return a.refuse("%s has no asset, category or location %q. Its categories are: %s. Its locations are: %s.", "%s 中没有名为“%s”的资产、类别或位置。类别：%s。位置：%s。",
		a.atOpen.Slot("/catalog_id"), quotable(text), a.atOpen.Slot("/categories"), a.atOpen.Slot("/locations"))
}

func (a *answer) call(id string, arguments, out any) (err error) {
	a.last, err = a.turn.Call(id, arguments, out)
	return err
}

func (a *answer) in() protocol.InContext { return protocol.InContext{ContextRef: a.opened.ContextRef} }

func (a *answer) list(arguments protocol.List) (page protocol.Page, err error) {
	arguments.InContext = a.in()
	err = a.call(protocol.ListID, arguments, &page)
	return page, err
}
