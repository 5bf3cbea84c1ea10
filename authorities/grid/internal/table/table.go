// Package table forwards to the kernel's tables.
package table

import "capstone/kernel/table"

// The kernel's types.
type (
	Type   = table.Type
	Column = table.Column
	Table  = table.Table
)

// The types of columns.
const (
	Number  = table.Number
	Integer = table.Integer
	Boolean = table.Boolean
	String  = table.String
	JSON    = table.JSON
)

// The kernel's functions.
var (
	New      = table.New
	Sequence = table.Sequence
	Find     = table.Find
	Encode   = table.Encode
	Decode   = table.Decode
)
