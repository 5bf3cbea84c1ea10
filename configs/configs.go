// Package configs embeds the built-in configuration.
package configs

import "embed"

// Profiles holds the built-in applications, as profiles/NAME.yaml.
//
//go:embed profiles
var Profiles embed.FS
