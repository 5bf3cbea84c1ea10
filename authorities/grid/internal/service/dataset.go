package service

import (
	"capstone/authorities/grid/internal/dataset"
	"capstone/authorities/grid/internal/workspace"
	"capstone/authorities/grid/protocol"
	"capstone/kernel/authority"
	"capstone/kernel/capability"
	"capstone/kernel/evidence"
)

// modelPageRows is the most rows that a page of a model's dataset holds.
const modelPageRows = 50

func (s *service) publishDatasets() {
	publish(s, riskModel, authority.Spec{ID: "model.dataset.list", Title: "List a network's tables",
		Description: "List the datasets of input data, with their sizes."}, s.listModelDatasets)
	publish(s, riskModel, authority.Spec{ID: "model.dataset.describe", Title: "Describe a network's table",
		Description: "List the fields of a dataset of input data, with types and units."}, s.describeModelDataset)
	publish(s, riskModel, authority.Spec{ID: "model.dataset.query", Title: "Query a network's table",
		Description: "Filter, sort and page input data. For flows and voltages, run an analysis and query its result."}, s.queryModel)
	publish(s, riskModel, authority.Spec{ID: "model.aggregate", Title: "Total a network's table",
		Description: "Count, sum or average input data, or find its extremes. p_mw is as entered; scaled_p_mw applies scaling and service state."}, s.aggregateModel)
	publish(s, riskAnalysis, authority.Spec{ID: "result.dataset.list", Title: "List a result's tables",
		Description: "List the datasets that an analysis computed."}, s.listResultDatasets)
	publish(s, riskAnalysis, authority.Spec{ID: "result.dataset.describe", Title: "Describe a result's table",
		Description: "List the fields of a result's dataset, with types and units."}, s.describeResultDataset)
	publish(s, riskAnalysis, authority.Spec{ID: "result.dataset.query", Title: "Query a result's table",
		Description: "Filter, sort and page a result, such as result.res_bus for voltages. It does not run the analysis again."}, s.queryResult)
	publish(s, riskAnalysis, authority.Spec{ID: "result.aggregate", Title: "Total a result's table",
		Description: "Count, sum or average a result's values, or find their extremes. To learn which element has one, sort a query."}, s.aggregateResult)
	publish(s, riskAnalysis, authority.Spec{ID: protocol.CompareID, Title: "Compare two results",
		Description: "Set a dataset of two results side by side, row by row, with the differences."}, s.compareResults)
}

func (s *service) modelDataset(call *authority.Call, ref evidence.Ref, name string) (*workspace.Context, *dataset.Dataset, error) {
	c, err := s.library.Context(call, ref)
	if err != nil {
		return nil, nil, err
	}
	d, err := c.Dataset(name)
	return c, d, err
}

func (s *service) resultDataset(call *authority.Call, ref evidence.Ref, name string) (*workspace.Result, *dataset.Dataset, error) {
	r, err := s.library.Result(call, ref)
	if err != nil {
		return nil, nil, err
	}
	d, err := r.Dataset(name)
	return r, d, err
}

func (s *service) listModelDatasets(call *authority.Call, in protocol.InContext) (out protocol.ModelDatasets, err error) {
	c, err := s.library.Context(call, in.ContextRef)
	if err != nil {
		return out, err
	}
	out.Origin = c.Origin()
	for _, name := range c.DatasetNames() {
		d, err := c.Dataset(name)
		if err != nil {
			return out, err
		}
		out.Datasets = append(out.Datasets, d.Info())
	}
	labelDatasets(call, out.Datasets)
	return out, nil
}

func (s *service) listResultDatasets(call *authority.Call, in protocol.OfResult) (out protocol.ResultDatasets, err error) {
	r, err := s.library.Result(call, in.ResultRef)
	if err != nil {
		return out, err
	}
	out = protocol.ResultDatasets{ResultOrigin: r.Origin(), Operation: r.Operation}
	for _, t := range r.Tables {
		out.Datasets = append(out.Datasets, r.Context.Result(r.Ref, t).Info())
	}
	labelDatasets(call, out.Datasets)
	return out, nil
}

func (s *service) describeModelDataset(call *authority.Call, in protocol.ModelDataset) (protocol.ModelDescription, error) {
	c, d, err := s.modelDataset(call, in.ContextRef, in.Dataset)
	if err != nil {
		return protocol.ModelDescription{}, err
	}
	return protocol.ModelDescription{Origin: c.Origin(), Description: d.Describe()}, nil
}

func (s *service) describeResultDataset(call *authority.Call, in protocol.ResultDataset) (protocol.ResultDescription, error) {
	r, d, err := s.resultDataset(call, in.ResultRef, in.Dataset)
	if err != nil {
		return protocol.ResultDescription{}, err
	}
	return protocol.ResultDescription{ResultOrigin: r.Origin(), Description: d.Describe()}, nil
}

// query returns a labelled page and the rows that matched, as Dataset.Query gives them.
func query(call *authority.Call, d *dataset.Dataset, q protocol.Query, limit, ordered int) (protocol.Page, []int, error) {
	matches, err := d.Query(q, ordered)
	if err != nil {
		return protocol.Page{}, nil, err
	}
	page, rows := d.Page(q, matches, limit)
	labelPage(call, d, q, rows)
	return page, matches, nil
}

func (s *service) queryModel(call *authority.Call, in protocol.ModelQuery) (protocol.ModelPage, error) {
	c, d, err := s.modelDataset(call, in.ContextRef, in.Dataset)
	if err != nil {
		return protocol.ModelPage{}, err
	}
	page, matches, err := query(call, d, in.Query, min(in.Limit, modelPageRows), d.Len)
	out := protocol.ModelPage{Origin: c.Origin(), Page: page}
	if len(matches) > modelPageRows {
		out.ArtifactRef = workspace.PutTables(call, d.Extract(matches, in.Select))
	}
	return out, err
}

func (s *service) queryResult(call *authority.Call, in protocol.ResultQuery) (protocol.ResultPage, error) {
	r, d, err := s.resultDataset(call, in.ResultRef, in.Dataset)
	if err != nil {
		return protocol.ResultPage{}, err
	}
	page, _, err := query(call, d, in.Query, in.Limit, min(in.Offset, d.Len)+in.Limit)
	return protocol.ResultPage{ResultOrigin: r.Origin(), Page: page}, err
}

func (s *service) aggregateModel(call *authority.Call, in protocol.ModelAggregation) (protocol.ModelGroups, error) {
	c, d, err := s.modelDataset(call, in.ContextRef, in.Dataset)
	if err != nil {
		return protocol.ModelGroups{}, err
	}
	groups, err := d.Aggregate(in.Aggregation)
	labelGroups(call, in.Aggregation, groups)
	return protocol.ModelGroups{Origin: c.Origin(), Groups: groups}, err
}

func (s *service) aggregateResult(call *authority.Call, in protocol.ResultAggregation) (protocol.ResultGroups, error) {
	r, d, err := s.resultDataset(call, in.ResultRef, in.Dataset)
	if err != nil {
		return protocol.ResultGroups{}, err
	}
	groups, err := d.Aggregate(in.Aggregation)
	labelGroups(call, in.Aggregation, groups)
	return protocol.ResultGroups{ResultOrigin: r.Origin(), Groups: groups}, err
}

func (s *service) getArtifact(call *authority.Call, in protocol.ArtifactQuery) (out protocol.Artifact, err error) {
	tables, err := s.library.Tables(call, in.ArtifactRef, "artifact_unreadable")
	if err != nil {
		return out, err
	}
	out.ArtifactRef = in.ArtifactRef
	for _, t := range tables {
		out.Tables = append(out.Tables, t.Name)
		if out.Page == nil && (in.Table == "" || in.Table == t.Name) {
			d := dataset.TableDataset(t.Name, in.ArtifactRef, t)
			page, _, err := query(call, d, protocol.Query{Selection: protocol.Selection{Dataset: t.Name}, Select: d.FieldNames(), Offset: in.Offset}, in.Limit, d.Len)
			if err != nil {
				return out, err
			}
			out.Page = &page
		}
	}
	if out.Page == nil && in.Table != "" {
		return out, capability.Faultf(capability.Resolve, "unsupported_dataset", "the artifact has no table %q", in.Table).With("datasets", out.Tables)
	}
	return out, nil
}
