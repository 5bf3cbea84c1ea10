// Package capstone embeds the source that a new pack is built against, since
// the module has no public address to fetch it from.
package capstone

import "embed"

// Source holds the kernel, the pack service, and the module's own files.
//
//go:embed kernel proto go.mod go.sum LICENSE
var Source embed.FS
