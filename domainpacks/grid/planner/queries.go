package planner

import (
	"cmp"

	"capstone/authorities/grid/protocol"
	"capstone/domainpacks/grid/planner/grammar"
)

// pageRows is the most rows that an answer lists.
const pageRows = 50

// query returns a page of a source's dataset.
func (s *session) query(at state, c source, fields []string, filters []protocol.Filter, sort *protocol.Sort, limit int) reply {
	query := protocol.Query{Selection: protocol.Selection{Dataset: c.dataset, Filters: filters}, Select: fields, Sort: sort}
	if c.solution == nil {
		return s.call("model.dataset.query", protocol.ModelQuery{InContext: s.context(at), Query: query, Limit: limit})
	}
	return s.call("result.dataset.query", protocol.ResultQuery{OfResult: c.solution.of(), Query: query, Limit: limit})
}

// maxListed is the most elements that are read out of the model to narrow a query.
const maxListed = 2500

// modelRows returns every row of a table that passes the filters.
func (s *session) modelRows(at state, kind string, fields []string, filters ...protocol.Filter) (rows []fact) {
	query := protocol.ModelQuery{InContext: s.context(at)}
	query.Dataset, query.Filters, query.Select = "network."+kind, filters, fields
	for {
		page := s.call("model.dataset.query", query)
		if page.at("row_count").integer() > maxListed {
			s.tooMany(kind)
		}
		if rows = append(rows, page.at("rows").items()...); !page.at("next_offset").known() {
			return rows
		}
		query.Offset = page.at("next_offset").integer()
	}
}

func (s *session) tooMany(kind string) {
	s.decline("That takes in too many %s to go through. Narrow the question.", "涉及的%s太多，请缩小范围。", s.kinds(kind))
}

// count returns the number of rows of a table that pass the filters.
func (s *session) count(at state, kind string, filters ...protocol.Filter) fact {
	query := protocol.ModelQuery{InContext: s.context(at), Limit: 1}
	query.Dataset, query.Filters, query.Select = "network."+kind, filters, []string{"index"}
	return s.call("model.dataset.query", query).at("row_count")
}

// aggregate returns the sum or the mean of a column.
func (s *session) aggregate(at state, c source, filters []protocol.Filter, operation string) fact {
	in := protocol.Aggregation{Selection: protocol.Selection{Dataset: c.dataset, Filters: filters}, Metrics: []protocol.Metric{{Field: c.field, Operation: operation, Alias: "value"}}}
	if c.solution == nil {
		return s.call("model.aggregate", protocol.ModelAggregation{InContext: s.context(at), Aggregation: in}).at("rows", 0, "value")
	}
	return s.call("result.aggregate", protocol.ResultAggregation{OfResult: c.solution.of(), Aggregation: in}).at("rows", 0, "value")
}

func column(rows []fact, field string) (values []int) {
	for _, row := range rows {
		values = append(values, row.at(field).integer())
	}
	return values
}

func among(field string, values []int) protocol.Filter {
	return protocol.Filter{Field: field, Operator: "in", Value: append([]int{}, values...)}
}

func equals(field string, value any) protocol.Filter {
	return protocol.Filter{Field: field, Operator: "eq", Value: value}
}

func sortBy(field string, descending bool) *protocol.Sort {
	return &protocol.Sort{Field: field, Direction: ifElse(descending, "descending", "ascending")}
}

// listLimit returns how many rows an ask wants listed.
func listLimit(a grammar.Ask) int {
	if rank := a.Of.Rank; rank != nil {
		return min(cmp.Or(rank.Count, ifElse(rank.Many, 10, 1)), pageRows)
	}
	return pageRows
}
