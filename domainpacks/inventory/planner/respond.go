package planner

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"capstone/authorities/inventory/protocol"
	"capstone/kernel/claim"
)

// shownRows keeps a list readable; the answer says when there are more.
const shownRows = 50

// respond makes the calls for a query whose names are explained, and writes the answer.
func (a *answer) respond() error {
	if a.clash {
		return a.refuse("I cannot combine that with the earlier condition. Please ask it in full.", "无法与之前的条件合并，请完整提问。")
	} else if a.has(number) && !a.has(order) && !a.has(verb) {
		return a.refuse("I could not tell what %s stands for.", "无法理解 %s 的含义。", a.numberAsWritten())
	}
	if a.filter.Search != "" {
		matches, err := a.list(protocol.List{Filter: protocol.Filter{Search: a.filter.Search}, Limit: 10})
		switch {
		case err != nil:
			return err
		case matches.TotalCount == 0:
			return a.unknown(a.filter.Search)
		case matches.TotalCount == 1 && a.fits(matches.Assets[0]):
			a.found = a.last.Slot("/assets/0/asset_id")
			return a.oneAsset(matches.Assets[0].ID)
		case matches.TotalCount > 1 && a.has(verb):
			return a.refuse("Several assets fit that name, such as %s. Give the id of one.", "有多个资产符合该名称，例如 %s。请给出其中一个的编号。", a.last.Slot("/assets/*/asset_id"))
		}
	}
	switch asked := a.parts[field]; {
	case a.has(verb):
		return a.refuse("Which asset should be adjusted?", "请指明要调整的资产。")
	case a.has(order) && (asked != "" && asked != "quantity" || a.has(measure)), (asked == "locations" || asked == "categories") && (a.filter != protocol.Filter{} || a.has(measure)),
		a.parts[measure] == "total" && asked != "" && asked != "quantity":
		return a.refuse("I cannot answer that kind of question. %s", "无法回答这类问题。%s", a.abilities())
	case asked == "locations" || asked == "categories":
		a.draft.Text = a.atOpen.Slot("/"+asked) + a.say(".", "。")
		if len(a.opened.Locations) == protocol.MaxPage || len(a.opened.Categories) == protocol.MaxPage {
			a.draft.Text += a.say(" A longer list is cut short.", "过长的列表已截断。")
		}
		return nil
	case a.has(order):
		return a.rank()
	case a.parts[measure] == "count" && a.filter.Search == "" && asked == "":
		_, err := a.list(protocol.List{Filter: a.filter, Limit: 1})
		a.draft.Text = a.say("Number of assets%s: %s.", "%s资产数量：%s。", a.condition(), a.last.Slot("/total_count"))
		return err
	case a.has(measure) || asked == "quantity" && a.filter.Search == "" && a.filter.Stock == "" && a.has(subject) && !a.has(again):
		return a.summarize()
	}
	return a.listAll()
}

func (a *answer) numberAsWritten() string {
	if strings.Contains(strings.ReplaceAll(a.turn.Question, ",", ""), a.parts[number]) {
		return a.parts[number]
	}
	return a.say("the number", "该数字")
}

// fits reports whether the asset is in the category and location that were named.
func (a *answer) fits(asset protocol.Asset) bool {
	return cmp.Or(a.filter.Category, asset.Category) == asset.Category && cmp.Or(a.filter.Location, asset.Location) == asset.Location
}

func (a *answer) condition() string {
	switch a.filter.Stock {
	case "reorder":
		return a.say(" that need reordering", "需要补货的")
	case "below":
		return a.say(" below their reorder level", "低于补货点的")
	case "sufficient":
		return a.say(" that need no reordering", "无需补货的")
	case "out":
		return a.say(" that are out of stock", "缺货的")
	}
	return ""
}

func (a *answer) listAll() error {
	page, err := a.list(protocol.List{Filter: a.filter, Limit: shownRows})
	if err != nil {
		return err
	}
	listed := a.last
	a.table(page.Count)
	switch {
	case page.Count == 0:
		a.draft.Text = a.say("Number of assets%s: %s.", "%s资产数量：%s。", a.condition(), listed.Slot("/total_count"))
	case page.Count < page.TotalCount:
		a.draft.Text = a.say("There are %[2]s assets%[1]s. The first %[3]s by id are below.", "%s资产共 %s 项，以下按编号列出前 %s 项。", a.condition(), listed.Slot("/total_count"), listed.Slot("/count"))
	default:
		a.draft.Text = a.say("Assets%s: %s (%s in all).", "%s资产：%s（共 %s 项）。", a.condition(), listed.Slot("/assets/*/asset_id"), listed.Slot("/total_count"))
	}
	if a.yesOrNo {
		return a.leadWithVerdict("gt", listed.Operand("/total_count"), "")
	}
	return nil
}

// leadWithVerdict starts the answer with the outcome of a comparison. An empty
// right side is zero: the left less itself, since the kernel takes no number
// that the user did not write.
func (a *answer) leadWithVerdict(comparison, left, right string) error {
	calculate := func(operation, right string) error {
		return a.call("core.calculate", map[string]any{"operation": operation, "operands": []map[string]string{{"ref": left}, {"ref": right}}}, nil)
	}
	if right == "" {
		if err := calculate("difference", left); err != nil {
			return err
		}
		right = a.last.Operand("/value")
	}
	err := calculate(comparison, right)
	a.draft.Text = a.last.Slot("/value") + a.say(". ", "。") + a.draft.Text
	return err
}

// table shows the first rows of the last call's page.
func (a *answer) table(rows int) {
	fields := []string{"asset_id", "name", "location", "quantity_on_hand", "reorder_level"}
	table := claim.Table{Header: strings.Split(a.say("asset,name,location,on hand,reorder level", "资产,名称,位置,现有数量,补货点"), ",")}
	if extra, ok := map[string]string{"category": "category", "updated": "updated_at"}[a.parts[field]]; ok {
		fields, table.Header = append(fields, extra), append(table.Header, a.parts[field])
	}
	for i := range rows {
		var row []string
		for _, field := range fields {
			row = append(row, a.last.Slot(fmt.Sprintf("/assets/%d/%s", i, field)))
		}
		table.Rows = append(table.Rows, row)
	}
	if rows > 0 {
		a.draft.Tables = []claim.Table{table}
	}
}

func (a *answer) rank() error {
	wanted, _ := strconv.Atoi(cmp.Or(a.parts[number], "1"))
	if wanted < 1 || wanted >= protocol.MaxPage {
		return a.refuse("I cannot rank that many assets.", "无法排列这么多资产。")
	}
	page, err := a.list(protocol.List{Filter: a.filter, Sort: "quantity_on_hand", Descending: a.parts[order] == "descending", Limit: wanted + 1})
	if err != nil || page.Count == 0 {
		return cmp.Or(err, error(a.refuse("No asset fits.", "没有符合条件的资产。")))
	}
	shown := min(wanted, page.Count)
	var ids, names []string
	for i := range shown {
		ids = append(ids, a.last.Slot(fmt.Sprintf("/assets/%d/asset_id", i)))
		names = append(names, fmt.Sprintf("%s (%s)", ids[i], a.last.Slot(fmt.Sprintf("/assets/%d/quantity_on_hand", i))))
	}
	a.draft.Text = strings.Join(names, ", ") + a.say(".", "。")
	if page.Count > shown && page.Assets[shown].Quantity == page.Assets[shown-1].Quantity {
		a.draft.Text += a.say(" The last is tied with %s.", "最后一项与 %s 并列。", a.last.Slot(fmt.Sprintf("/assets/%d/asset_id", shown)))
	}
	if a.table(shown); shown == 1 { // "it" is now this asset
		a.next = page.Assets[0].ID
	}
	return nil
}

func (a *answer) summarize() error {
	err := a.call(protocol.SummaryID, protocol.Summarize{InContext: a.in(), Filter: a.filter}, nil)
	total, assets, reorder := a.last.Slot("/total_quantity_on_hand"), a.last.Slot("/asset_count"), a.last.Slot("/reorder_candidate_count")
	if a.parts[measure] == "summary" {
		a.draft.Text = a.say("Assets: %s. Total quantity on hand, whatever the unit: %s. To reorder: %s.", "资产 %s 项，总数量（不区分单位）%s，需要补货 %s 项。", assets, total, reorder)
	} else {
		a.draft.Text = a.say("The total quantity on hand is %s, whatever the units. Assets counted: %s.", "总数量为 %s（%s 项资产，不区分单位）。", total, assets)
	}
	return err
}

func (a *answer) oneAsset(id string) error {
	var detail protocol.Detail
	if err := a.call(protocol.GetID, protocol.Get{InContext: a.in(), AssetID: id}, &detail); err != nil {
		return err
	}
	if a.has(verb) {
		return a.adjust(detail)
	}
	got := a.last
	of := func(field string) string { return got.Slot("/asset/" + field) }
	who := fmt.Sprintf("%s (%s)", of("name"), of("asset_id"))
	standing := a.say("%s on hand, against a reorder level of %s: %s, in %s.", "现有 %s，补货点 %s：%s，位于 %s。", of("quantity_on_hand"), of("reorder_level"), who, of("location"))
	if detail.Asset.Location == "" {
		standing = a.say("%s on hand, against a reorder level of %s: %s.", "现有 %s，补货点 %s：%s。", of("quantity_on_hand"), of("reorder_level"), who)
	}
	asked, condition := a.parts[field], a.filter.Stock
	a.filter.Stock = ""
	switch {
	case asked == "level":
		a.draft.Text = a.say("%s is the reorder level of %s.", "%s（%s 的补货点）。", of("reorder_level"), who)
	case asked == "location" && detail.Asset.Location == "", asked == "category" && detail.Asset.Category == "":
		return a.refuse("The catalog does not give that for %s.", "目录中没有 %s 的这项信息。", who)
	case asked == "location":
		a.draft.Text = a.say("%s is the location of %s.", "%s（%s 的位置）。", of("location"), who)
	case asked == "category":
		a.draft.Text = a.say("%s is the category of %s.", "%s（%s 的类别）。", of("category"), who)
	case asked == "updated":
		a.draft.Text = a.say("%s is the last update of %s.", "%s（%s 的最后更新时间）。", of("updated_at"), who)
	case a.has(stock) && (a.has(measure) || asked == "quantity"):
		return a.refuse("The catalog holds no order quantities. %s", "目录中没有订货量。%s", standing)
	case condition == "reorder" && a.has(stock):
		a.draft.Text = got.Slot("/needs_reorder") + a.say(". ", "。") + standing
	default:
		a.draft.Text = standing
		quantity := got.Operand("/asset/quantity_on_hand")
		if a.parts[stock] == "below" {
			return a.leadWithVerdict("lt", quantity, got.Operand("/asset/reorder_level"))
		} else if a.parts[stock] == "out" {
			return a.leadWithVerdict("eq", quantity, "")
		} else if a.yesOrNo && !a.has(stock) && a.filter.Location+a.filter.Category == "" {
			return a.leadWithVerdict("gt", quantity, "")
		}
	}
	return nil
}

func (a *answer) adjust(detail protocol.Detail) error {
	change, err := strconv.ParseInt(a.parts[number], 10, 64)
	signed := strings.ContainsAny(a.parts[number], "+-")
	switch {
	case err != nil || signed != (a.parts[verb] == "adjust"):
		return a.refuse("Say how many to add or to remove, as a whole number.", "请用整数说明入库或出库的数量。")
	case !a.command || a.has(stock) || a.has(order) || a.has(measure) || cmp.Or(a.parts[field], "quantity") != "quantity":
		return a.refuse("To change the stock, say only what to add or remove, and of which asset.", "如需变更库存，请只说明资产和入库或出库的数量。")
	case a.parts[verb] == "remove":
		change = -change
	}
	movement := protocol.Movement{AssetID: detail.Asset.ID, Change: change, Reference: a.reference}
	// A retry that the catalog already shows needs nobody's approval.
	at := slices.IndexFunc(detail.Adjustments, func(made protocol.Adjustment) bool { return made.Movement == movement })
	made := fmt.Sprint("/adjustments/", at)
	var outcome protocol.Adjusted
	if at < 0 {
		if err := a.call(protocol.AdjustID, protocol.Adjust{Open: protocol.Open{CatalogID: a.catalog}, Movement: movement}, &outcome); err != nil {
			return err
		}
		made = "/adjustment"
	}
	quantity, asset := a.last.Slot("/asset/quantity_on_hand"), a.last.Slot("/asset/asset_id")
	if outcome.Applied {
		a.draft.Text = a.say("%s of %s on hand now, after a change of %s.", "现有 %s（%s），本次变动 %s。", quantity, asset, a.last.Slot(made+"/change"))
	} else {
		a.draft.Text = a.say("%s of %s on hand. This adjustment was already applied, at %s, so nothing has changed. To make it again, end the request with a new reference, as in \"reference DN-X\".",
			"现有 %s（%s）。该调整已于 %s 执行，本次未作变更。如需再次执行，请在末尾加上新的单号，例如“reference DN-X”。", quantity, asset, a.last.Slot(made+"/applied_at"))
	}
	return nil
}
