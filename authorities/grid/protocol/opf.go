package protocol

// The optimal power flow operations.
const (
	OpACOPF       = "opf.ac"
	OpDCOPF       = "opf.dc"
	OpSecureDCOPF = "opf.secure_dc"
	OpRedispatch  = "opf.redispatch"
)

// OPFSettings is the options that every optimal power flow takes, and all that opf.dc needs.
type OPFSettings struct {
	CheckConnectivity bool    `json:"check_connectivity,omitzero" jsonschema:"default=true" doc:"Buses with no path to a slack are left out; when false, they are refused."`
	Delta             float64 `json:"delta,omitzero" jsonschema:"minimum=0,maximum=1,default=1e-10" doc:"Widens each power limit, in MW or Mvar."`
	Trafo3wLosses     string  `json:"trafo3w_losses,omitzero" jsonschema:"enum=hv,enum=mv,enum=lv,enum=star,default=hv"`
	MaxIteration      int     `json:"max_iteration,omitzero" jsonschema:"minimum=1,maximum=10000,default=300"`
	Verbose           bool    `json:"verbose,omitzero" doc:"Ignored."`
	SuppressWarnings  bool    `json:"suppress_warnings,omitzero" doc:"Ignored."`
}

// DCOPFSettings is the options of opf.dc.
type DCOPFSettings struct {
	OPFSettings
	SwitchRXRatio float64 `json:"switch_rx_ratio,omitzero" jsonschema:"exclusiveMinimum=0,default=0.5"`
}

// ACOPFSettings is the options of opf.ac.
type ACOPFSettings struct {
	OPFSettings
	SwitchRXRatio           float64 `json:"switch_rx_ratio,omitzero" jsonschema:"exclusiveMinimum=0,default=2"`
	Init                    string  `json:"init,omitzero" jsonschema:"enum=flat,enum=pf,enum=results,default=flat" doc:"pf and results both start from a power flow of the model."`
	CalculateVoltageAngles  bool    `json:"calculate_voltage_angles,omitzero" jsonschema:"default=true"`
	ConsiderLineTemperature bool    `json:"consider_line_temperature,omitzero"`
	FlowLimit               string  `json:"flow_limit,omitzero" jsonschema:"enum=auto,enum=current,enum=power,default=auto" doc:"What a branch rating limits. auto is current, but apparent power for a branch whose rating came in MVA from a MATPOWER file."`
	Numba                   bool    `json:"numba,omitzero" doc:"Ignored."`
}

// SecureDCOPFSettings is the options of opf.secure_dc.
type SecureDCOPFSettings struct {
	DCOPFSettings
	OutageLines            []int   `json:"outage_lines,omitzero" doc:"Indices of the lines whose loss must be survived. With neither list, every line and two-winding transformer."`
	OutageTrafos           []int   `json:"outage_trafos,omitzero"`
	EmergencyRatingPercent float64 `json:"emergency_rating_percent,omitzero" jsonschema:"minimum=100" doc:"The limit after an outage, as a share of the normal limit. By default it is a branch's max_loading_percent_nminus1, or else the normal limit."`
}

// RedispatchSettings is the options of opf.redispatch.
type RedispatchSettings struct {
	Lines             []int   `json:"lines,omitzero" doc:"Indices of the lines to relieve. With neither list, every overloaded branch. No other branch becomes overloaded, or more so."`
	Trafos            []int   `json:"trafos,omitzero"`
	MaxLoadingPercent float64 `json:"max_loading_percent,omitzero" jsonschema:"exclusiveMinimum=0" doc:"The loading to bring them down to. By default, each branch's max_loading_percent, or else 100."`
}
