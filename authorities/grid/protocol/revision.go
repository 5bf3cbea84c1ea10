package protocol

import "capstone/kernel/evidence"

// The capabilities that make and explain revisions.
const (
	DeriveRevisionID  = "model.revision.derive"
	CreateModelID     = "model.create"
	ListCreatorsID    = "model.creator.list"
	DescribeCreatorID = "model.creator.describe"
	ListTypesID       = "model.std_type.list"
	ListCasesID       = "model.case.list"
	LineageID         = "model.lineage.get"
)

// The operations of a Patch.
const (
	Scale       = "scale"
	Shift       = "shift"
	Set         = "set"
	InService   = "in_service"
	SwitchState = "switch_state"
	Create      = "create"
	Drop        = "drop"
	DefineCase  = "define_case"
	ApplyCase   = "apply_case"
)

// Selector picks rows of one table, by Indices or else by Where and Filters.
// An empty Where that is not nil picks every row. Sort and Limit then keep the
// first few, as in "the largest generator".
type Selector struct {
	Indices []int          `json:"indices,omitzero" jsonschema:"minItems=1"`
	Where   map[string]any `json:"where,omitzero" doc:"Columns and the values that they must have. Empty selects every row."`
	Filters []Filter       `json:"filters,omitzero" jsonschema:"maxItems=20"`
	Sort    *Sort          `json:"sort,omitzero" doc:"With limit, keeps the first rows in this order."`
	Limit   int            `json:"limit,omitzero" jsonschema:"minimum=1"`
}

// Patch is one edit. Each operation takes only the fields that name it below.
type Patch struct {
	Operation string         `json:"operation" jsonschema:"enum=scale,enum=shift,enum=set,enum=in_service,enum=switch_state,enum=create,enum=drop,enum=define_case,enum=apply_case"`
	Kind      string         `json:"kind,omitzero" doc:"The table to edit. For all but create, define_case and apply_case."`
	Selector  *Selector      `json:"selector,omitzero" doc:"The rows to edit. Goes with kind."`
	Fields    []string       `json:"fields,omitzero" jsonschema:"minItems=1,maxItems=64" doc:"scale, shift: the numeric columns."`
	Factor    *float64       `json:"factor,omitzero" doc:"scale: multiplies each value."`
	Total     *float64       `json:"total,omitzero" doc:"scale, in place of factor: what the first field must sum to, for a power after scaling and service state. The others follow in proportion."`
	Amount    *float64       `json:"amount,omitzero" doc:"shift: is added to each value."`
	Values    map[string]any `json:"values,omitzero" doc:"set: columns and their new values."`
	Value     *bool          `json:"value,omitzero" doc:"in_service: the new state."`
	Closed    *bool          `json:"closed,omitzero" doc:"switch_state: the new state."`
	ID        string         `json:"id,omitzero" doc:"create: names the element for later patches."`
	Creator   string         `json:"creator,omitzero" doc:"create: an id from model.creator.list."`
	Arguments map[string]any `json:"arguments,omitzero" doc:"create: the creator's arguments."`
	Case      string         `json:"case,omitzero" jsonschema:"maxLength=64" doc:"define_case, apply_case: the name of a load and generation case."`
	Scaling   *CaseScaling   `json:"scaling,omitzero" doc:"define_case: what the case sets."`
}

// CaseScaling is the scaling column that a case gives to each table. A table left out keeps its own.
type CaseScaling struct {
	Load *float64 `json:"load,omitzero" jsonschema:"minimum=0" label:"scaling of loads"`
	Sgen *float64 `json:"sgen,omitzero" jsonschema:"minimum=0" label:"scaling of static generators"`
	Gen  *float64 `json:"gen,omitzero" jsonschema:"minimum=0" label:"scaling of generators"`
}

// StudyCase is a named load and generation case.
type StudyCase struct {
	Case    string      `json:"case"`
	Source  string      `json:"source" jsonschema:"enum=built_in,enum=model"`
	Scaling CaseScaling `json:"scaling"`
}

// StudyCases is the result of model.case.list, whose arguments are InContext.
type StudyCases struct {
	Origin
	Cases []StudyCase `json:"cases"`
}

// DeriveRevision is the arguments of model.revision.derive.
type DeriveRevision struct {
	InContext
	Patches []Patch `json:"patches" jsonschema:"minItems=1,maxItems=100" doc:"Applied in order, all or nothing."`
}

// NewElement is one element of a declarative model.
type NewElement struct {
	ID        string         `json:"id" jsonschema:"pattern=^[A-Za-z],maxLength=64"`
	Creator   string         `json:"creator" doc:"An id from model.creator.list."`
	Arguments map[string]any `json:"arguments" doc:"{\"element_ref\": ID} stands for an earlier element's index."`
}

// ElementRef returns the argument that stands for the index of an element made earlier in the same request.
func ElementRef(id string) map[string]any { return map[string]any{"element_ref": id} }

// CreateModel is the arguments of model.create.
type CreateModel struct {
	Name     string       `json:"name" jsonschema:"pattern=^[A-Za-z0-9_-]+$,maxLength=64"`
	SnMVA    float64      `json:"sn_mva,omitzero" jsonschema:"exclusiveMinimum=0,default=1"`
	FHz      float64      `json:"f_hz,omitzero" jsonschema:"exclusiveMinimum=0,default=50"`
	Elements []NewElement `json:"elements" jsonschema:"maxItems=10000"`
}

// Change says what one patch touched.
type Change struct {
	Operation string `json:"operation"`
	Kind      string `json:"kind"`
	Count     int    `json:"count" label:"number of elements"`
	Indices   []int  `json:"indices" label:"index" doc:"The first 50."`
}

// Revision is the result of model.create and model.revision.derive.
type Revision struct {
	Origin
	LineageRef        evidence.Ref   `json:"lineage_ref"`
	Model             string         `json:"model"`
	How               string         `json:"origin" jsonschema:"enum=created,enum=derived"`
	ParentContextRef  evidence.Ref   `json:"parent_context_ref,omitzero"`
	ParentRevisionRef evidence.Ref   `json:"parent_revision_ref,omitzero"`
	Counts            Counts         `json:"counts"`
	Changes           []Change       `json:"changes,omitzero" doc:"One for each patch, in order."`
	Created           map[string]int `json:"created,omitzero" doc:"The index of each new element, by its id, if there are at most 200."`
	Notes             []Note         `json:"notes"`
}

// The codes of a Note.
const (
	PlaceholderRatings = "placeholder_ratings"
	MissingRatings     = "missing_ratings"
	GenerationZeroed   = "generation_scaled_to_zero"
	LoadZeroed         = "load_scaled_to_zero"
	FarOutsideLimits   = "far_outside_limits"
	UnsuppliedBuses    = "unsupplied_buses"
	LowVoltageSolution = "low_voltage_solution"
	ImportApproximated = "import_approximated" // Message says what, from the import report of a file
	NoBaseVoltage      = "no_base_voltage"
)

// Note says why a model's data can make an answer hollow.
type Note struct {
	Code    string  `json:"code"`
	Table   string  `json:"table"`
	Count   int     `json:"count" label:"number of elements"`
	Value   float64 `json:"value" doc:"The rating, the power scaled away or the worst value."`
	Unit    string  `json:"unit"`
	Message string  `json:"message"`
}

// LineageQuery is the arguments of model.lineage.get.
type LineageQuery struct {
	ContextRef evidence.Ref `json:"context_ref,omitzero" doc:"Give either this or lineage_ref."`
	LineageRef evidence.Ref `json:"lineage_ref,omitzero"`
}

// LineageStep is one revision among the ancestors of a context.
type LineageStep struct {
	Origin
	How     string   `json:"origin" doc:"registered, file, created, derived, or the study that made the network."`
	Changes []Change `json:"changes"`
}

// Lineage is the result of model.lineage.get.
type Lineage struct {
	Origin
	Model string        `json:"model"`
	Steps []LineageStep `json:"steps" doc:"Oldest first."`
}

// CreatorInfo names one creator.
type CreatorInfo struct {
	ID                string   `json:"id"`
	RequiredArguments []string `json:"required_arguments"`
}

// Creators is the result of model.creator.list.
type Creators struct {
	RegistryVersion string        `json:"registry_version"`
	Creators        []CreatorInfo `json:"creators"`
}

// CreatorQuery is the arguments of model.creator.describe.
type CreatorQuery struct {
	Creator string `json:"creator"`
}

// Parameter is one argument of a creator.
type Parameter struct {
	Name              string `json:"name"`
	Required          bool   `json:"required"`
	Kind              string `json:"kind"`
	Annotation        string `json:"annotation"`
	AcceptsElementRef bool   `json:"accepts_element_ref"`
	DefaultRepr       string `json:"default_repr,omitzero"`
}

// CreatorDescription is the result of model.creator.describe.
type CreatorDescription struct {
	Creator        string         `json:"creator"`
	Function       string         `json:"function"`
	Summary        string         `json:"summary"`
	LocalReference map[string]any `json:"local_reference"`
	Parameters     []Parameter    `json:"parameters"`
}

// TypeQuery is the arguments of model.std_type.list.
type TypeQuery struct {
	ContextRef evidence.Ref `json:"context_ref,omitzero" doc:"Adds the types that this network came with."`
	Kind       string       `json:"kind" jsonschema:"enum=line,enum=trafo,enum=trafo3w,enum=line_dc"`
	Name       string       `json:"name,omitzero" doc:"Keeps the types whose name contains this."`
}

// StandardType is a catalogue entry that a creator's std_type can name.
type StandardType struct {
	Name       string `json:"name"`
	Parameters Row    `json:"parameters"`
}

// StandardTypes is the result of model.std_type.list.
type StandardTypes struct {
	Kind  string         `json:"kind"`
	Types []StandardType `json:"types"`
}
