package protocol

import "capstone/kernel/evidence"

// CompareID is the capability that sets two results side by side.
const CompareID = "result.compare"

// CompareResults is the arguments of result.compare.
type CompareResults struct {
	BaseResultRef      evidence.Ref   `json:"base_result_ref"`
	CandidateResultRef evidence.Ref   `json:"candidate_result_ref"`
	Dataset            string         `json:"dataset"`
	Fields             []string       `json:"fields" jsonschema:"minItems=1,maxItems=20"`
	KeyFields          []string       `json:"key_fields,omitzero" jsonschema:"minItems=1,maxItems=4,default=index"`
	Where              map[string]any `json:"where,omitzero" doc:"Applies to the base."`
	Order              string         `json:"order,omitzero" jsonschema:"enum=key,enum=largest_change,enum=largest_increase,enum=largest_decrease,default=key" doc:"Changes are those of the first field."`
	Limit              int            `json:"limit,omitzero" jsonschema:"minimum=1,maximum=100,default=100"`
}

// Difference is one value in both results.
type Difference struct {
	Base      any      `json:"base"`
	Candidate any      `json:"candidate"`
	Delta     *float64 `json:"delta" jsonschema:"nullable" doc:"Candidate minus base."`
}

// ComparedRow is one row that both results have.
type ComparedRow struct {
	Key    Row                   `json:"key"`
	Values map[string]Difference `json:"values"`
}

// Comparison is the result of result.compare.
type Comparison struct {
	BaseResultRef         evidence.Ref  `json:"base_result_ref"`
	CandidateResultRef    evidence.Ref  `json:"candidate_result_ref"`
	BaseContextRef        evidence.Ref  `json:"base_context_ref"`
	CandidateContextRef   evidence.Ref  `json:"candidate_context_ref"`
	Dataset               string        `json:"dataset"`
	KeyFields             []string      `json:"key_fields"`
	Fields                []string      `json:"fields"`
	MatchedRowCount       int           `json:"matched_row_count" label:"number of rows in both results"`
	BaseOnlyRowCount      int           `json:"base_only_row_count" label:"number of rows only in the base"`
	CandidateOnlyRowCount int           `json:"candidate_only_row_count" label:"number of rows only in the candidate"`
	Rows                  []ComparedRow `json:"rows"`
}
