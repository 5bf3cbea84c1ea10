package capability

import "capstone/kernel/evidence"

// The requests through which a job divides one call among workers. They are
// optional, and like Describe are never published as contracts.
const (
	// Split takes a SplitRequest and returns a SplitResult.
	Split = "authority.split"
	// Part takes a PartRequest and returns the evidence.File that holds the part.
	Part = "authority.part"
	// Merge takes a MergeRequest. Its outcome and record are those of the call itself.
	Merge = "authority.merge"
)

// SplitRequest asks into how many parts a call divides.
type SplitRequest struct {
	Call
	// Parts is how many the user wants, or zero to let the authority choose.
	Parts int `json:"parts,omitzero"`
}

// SplitResult has zero parts if the call ends before there is anything to divide.
type SplitResult struct {
	Parts int `json:"parts"`
}

// PartRequest asks for one of a call's parts, counting from zero.
type PartRequest struct {
	Call
	Index int `json:"index"`
	Count int `json:"count"`
}

// MergeRequest lists every part of a call in order, by its path in Folder.
type MergeRequest struct {
	Call
	Folder string          `json:"folder"`
	Parts  []evidence.File `json:"parts"`
}
