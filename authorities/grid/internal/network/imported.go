package network

// What files hold beyond pandapower's tables.
const (
	// ImportTable is the import report: message, count and, if it could change an answer, a note's code.
	ImportTable = "import_note"
	// SourceTable lists the files that a network was read from: name and sha256.
	SourceTable = "source_file"
	// PerUnitOnly marks a bus whose vn_kv is a stand-in, because its file gives none.
	PerUnitOnly = "per_unit_only"
	// A gen or an ext_grid with a RegulatedBus holds RegulatedVm there, and its vm_pu is
	// only a start. Buses that hold one voltage give reactive power in the ratio of their ReactiveShare.
	RegulatedBus, RegulatedVm, ReactiveShare = "regulated_bus", "regulated_vm_pu", "reactive_share"
)

// EndShuntFields names the columns of a line or a transformer that give what an
// admittance at one end consumes at 1 p.u. It is switched with the branch.
func EndShuntFields(side string) (p, q string) {
	return "shunt_" + side + "_mw", "shunt_" + side + "_mvar"
}
