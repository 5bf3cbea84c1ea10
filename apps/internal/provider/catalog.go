// Package provider chooses a model provider from the user's settings, keeps
// its credentials, and reaches it through the capstone-provider program.
package provider

import (
	"fmt"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"

	"capstone/apps/internal/provider/wire"
	"capstone/configs"
)

// Provider is one entry of the catalog.
type Provider struct {
	ID      string   `yaml:"id"`
	Aliases []string `yaml:"aliases"`
	API     wire.API `yaml:"api"`
	BaseURL string   `yaml:"base_url"`
	// Path lies between the base URL and the API's own paths.
	Path string `yaml:"path"`
	// Key names the variable that holds the key. Local servers have none.
	Key     string            `yaml:"key"`
	Model   string            `yaml:"model"`
	Headers map[string]string `yaml:"headers"`
	Quirks  []wire.Quirk      `yaml:"quirks"`
	// OAuth takes the place of a key, and fixes the base URL.
	OAuth *OAuth `yaml:"oauth"`
}

// Catalog returns the built-in providers.
func Catalog() []Provider {
	var file struct {
		Schema    string     `yaml:"schema"`
		Providers []Provider `yaml:"providers"`
	}
	if err := yaml.UnmarshalWithOptions(configs.Providers, &file, yaml.DisallowUnknownField()); err != nil {
		panic(err) // the file is embedded, and tests read it
	}
	return file.Providers
}

// Find returns the provider with this id, in any letter case.
func Find(id string) (Provider, error) {
	var ids []string
	for _, provider := range Catalog() {
		if strings.EqualFold(provider.ID, id) || slices.Contains(provider.Aliases, strings.ToLower(id)) {
			return provider, nil
		}
		ids = append(ids, provider.ID)
	}
	return Provider{}, fmt.Errorf("there is no provider %q; choose one of %s", id, strings.Join(ids, ", "))
}
