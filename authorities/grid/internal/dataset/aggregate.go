package dataset

import (
	"math"
	"slices"

	"capstone/authorities/grid/protocol"
	"capstone/kernel/capability"
)

// Aggregate computes the metrics for each group, in the order of the groups' values.
func (d *Dataset) Aggregate(a protocol.Aggregation) (protocol.Groups, error) {
	if err := d.checkMetrics(a); err != nil {
		return protocol.Groups{}, err
	}
	rows, err := d.Select(a.Selection)
	if err != nil {
		return protocol.Groups{}, err
	}
	groups := d.group(rows, a.GroupBy)
	result := protocol.Groups{Dataset: d.Name, GroupBy: a.GroupBy, GroupCount: len(groups), ReturnedGroupCount: min(len(groups), a.Limit)}
	for _, members := range groups[:result.ReturnedGroupCount] {
		row := protocol.Row{}
		if len(a.GroupBy) > 0 {
			row = d.Row(members[0], a.GroupBy)
		}
		for _, metric := range a.Metrics {
			row[metric.Alias] = d.Field(metric.Field).reduce(metric.Operation, members)
		}
		result.Rows = append(result.Rows, row)
	}
	return result, nil
}

func (d *Dataset) checkMetrics(a protocol.Aggregation) error {
	fields, taken := slices.Clone(a.GroupBy), slices.Clone(a.GroupBy)
	for _, metric := range a.Metrics {
		fields = append(fields, metric.Field)
	}
	if err := d.require("field_unavailable", "allowed_fields", fields...); err != nil {
		return err
	}
	for _, metric := range a.Metrics {
		if metric.Operation != "count" && d.Field(metric.Field).Type.IsText() {
			return capability.Faultf(capability.Validate, "result_query_invalid", "%s needs numbers, and %s is text", metric.Operation, metric.Field)
		}
		if slices.Contains(taken, metric.Alias) {
			return capability.Faultf(capability.Validate, "result_query_invalid", "the alias %q is used twice", metric.Alias)
		}
		taken = append(taken, metric.Alias)
	}
	return nil
}

func (d *Dataset) group(rows []int, by []string) [][]int {
	groups := [][]int{rows}
	for _, name := range by {
		f := d.Field(name)
		var finer [][]int
		for _, members := range groups {
			f.Sort(members, false)
			place := map[any]int{}
			for _, row := range members {
				key := f.key(row)
				if _, ok := place[key]; !ok {
					place[key], finer = len(finer), append(finer, nil)
				}
				finer[place[key]] = append(finer[place[key]], row)
			}
		}
		groups = finer
	}
	return groups
}

// reduce returns NaN if there are rows but none has a value: that is unknown, not zero.
func (f *Field) reduce(operation string, rows []int) float64 {
	if operation == "count" || operation == "sum" && len(rows) == 0 {
		return float64(len(rows))
	}
	var values []float64
	sum := 0.0
	for _, row := range rows {
		if !f.IsNull(row) {
			values = append(values, f.Float(row))
			sum += values[len(values)-1]
		}
	}
	switch n := len(values); {
	case n == 0:
		return math.NaN()
	case operation == "median":
		slices.Sort(values)
		return (values[(n-1)/2] + values[n/2]) / 2
	}
	return map[string]float64{"sum": sum, "avg": sum / float64(len(values)), "min": slices.Min(values), "max": slices.Max(values)}[operation]
}
