package protocol

import "capstone/kernel/evidence"

// Filter keeps the rows whose field compares so with the value.
type Filter struct {
	Field    string `json:"field"`
	Operator string `json:"operator" jsonschema:"enum=eq,enum=ne,enum=gt,enum=gte,enum=lt,enum=lte,enum=in"`
	Value    any    `json:"value"`
}

// Sort orders rows by one field. Nulls come last, and ties keep the table's order.
type Sort struct {
	Field     string `json:"field"`
	Direction string `json:"direction,omitzero" jsonschema:"enum=ascending,enum=descending,default=ascending"`
}

// Selection picks rows of a dataset.
type Selection struct {
	Dataset string         `json:"dataset" doc:"Such as network.load or result.res_bus."`
	Where   map[string]any `json:"where,omitzero" doc:"Fields and the values that they must have."`
	Filters []Filter       `json:"filters,omitzero" jsonschema:"maxItems=20"`
}

// Query picks rows and fields of a dataset.
type Query struct {
	Selection
	Select []string `json:"select" jsonschema:"minItems=1,maxItems=64"`
	Sort   *Sort    `json:"sort,omitzero"`
	Offset int      `json:"offset,omitzero" jsonschema:"minimum=0"`
}

// ModelQuery is the arguments of model.dataset.query.
type ModelQuery struct {
	InContext
	Query
	Limit int `json:"limit,omitzero" jsonschema:"minimum=1,maximum=200,default=100" doc:"A page holds at most 50 rows."`
}

// ResultQuery is the arguments of result.dataset.query.
type ResultQuery struct {
	OfResult
	Query
	Limit int `json:"limit,omitzero" jsonschema:"minimum=1,maximum=100,default=100"`
}

// DatasetInfo names a dataset.
type DatasetInfo struct {
	Dataset     string       `json:"dataset"`
	DatasetRef  evidence.Ref `json:"dataset_ref"`
	SourceTable string       `json:"source_table"`
	RowCount    int          `json:"row_count"`
}

// Page is some of the rows that a query matched. Its RowCount counts them all.
type Page struct {
	DatasetInfo
	ReturnedRowCount int   `json:"returned_row_count"`
	Offset           int   `json:"offset"`
	NextOffset       *int  `json:"next_offset" jsonschema:"nullable"`
	Rows             []Row `json:"rows"`
}

// ModelPage is the result of model.dataset.query.
type ModelPage struct {
	Origin
	Page
	ArtifactRef evidence.Ref `json:"artifact_ref,omitzero" doc:"All the matching rows, stored when there are more than 50."`
}

// ResultPage is the result of result.dataset.query.
type ResultPage struct {
	ResultOrigin
	Page
}

// ModelDatasets is the result of model.dataset.list.
type ModelDatasets struct {
	Origin
	Datasets []DatasetInfo `json:"datasets"`
}

// ResultDatasets is the result of result.dataset.list.
type ResultDatasets struct {
	ResultOrigin
	Operation string        `json:"operation"`
	Datasets  []DatasetInfo `json:"datasets"`
}

// ModelDataset is the arguments of model.dataset.describe.
type ModelDataset struct {
	InContext
	Dataset string `json:"dataset"`
}

// ResultDataset is the arguments of result.dataset.describe.
type ResultDataset struct {
	OfResult
	Dataset string `json:"dataset"`
}

// Field describes one field of a dataset.
type Field struct {
	Name       string  `json:"name"`
	Type       string  `json:"type"`
	Unit       *string `json:"unit" jsonschema:"nullable"`
	Meaning    string  `json:"meaning"`
	Provenance string  `json:"provenance"`
	Nullable   bool    `json:"nullable"`
}

// Description is a dataset with its fields.
type Description struct {
	DatasetInfo
	Fields []Field `json:"fields"`
}

// ModelDescription is the result of model.dataset.describe.
type ModelDescription struct {
	Origin
	Description
}

// ResultDescription is the result of result.dataset.describe.
type ResultDescription struct {
	ResultOrigin
	Description
}

// Metric is one figure to compute over rows. All but count skip nulls.
type Metric struct {
	Field     string `json:"field"`
	Operation string `json:"operation" jsonschema:"enum=count,enum=sum,enum=min,enum=max,enum=avg,enum=median"`
	Alias     string `json:"alias" jsonschema:"minLength=1,maxLength=64"`
}

// Aggregation computes figures over the selected rows, or over each group of them.
type Aggregation struct {
	Selection
	Metrics []Metric `json:"metrics" jsonschema:"minItems=1,maxItems=20"`
	GroupBy []string `json:"group_by,omitzero" jsonschema:"maxItems=3"`
	Limit   int      `json:"limit,omitzero" jsonschema:"minimum=1,maximum=100,default=100"`
}

// ModelAggregation is the arguments of model.aggregate.
type ModelAggregation struct {
	InContext
	Aggregation
}

// ResultAggregation is the arguments of result.aggregate.
type ResultAggregation struct {
	OfResult
	Aggregation
}

// Groups is the figures of an aggregation.
type Groups struct {
	Dataset            string   `json:"dataset"`
	GroupBy            []string `json:"group_by"`
	GroupCount         int      `json:"group_count"`
	ReturnedGroupCount int      `json:"returned_group_count"`
	Rows               []Row    `json:"rows"`
}

// ModelGroups is the result of model.aggregate.
type ModelGroups struct {
	Origin
	Groups
}

// ResultGroups is the result of result.aggregate.
type ResultGroups struct {
	ResultOrigin
	Groups
}

// ArtifactQuery is the arguments of artifact.get.
type ArtifactQuery struct {
	ArtifactRef evidence.Ref `json:"artifact_ref"`
	Table       string       `json:"table,omitzero" doc:"The first, unless given."`
	Offset      int          `json:"offset,omitzero" jsonschema:"minimum=0"`
	Limit       int          `json:"limit,omitzero" jsonschema:"minimum=1,maximum=100,default=100"`
}

// Artifact is the result of artifact.get.
type Artifact struct {
	ArtifactRef evidence.Ref `json:"artifact_ref"`
	Tables      []string     `json:"tables"`
	Page        *Page        `json:"page,omitzero"`
}
