// Package configs embeds the built-in configuration.
package configs

import "embed"

// Profiles holds the built-in applications, as profiles/NAME.yaml.
//
//go:embed profiles
var Profiles embed.FS

// Providers is the catalog of model providers, as YAML.
//
//go:embed providers.yaml
var Providers []byte
