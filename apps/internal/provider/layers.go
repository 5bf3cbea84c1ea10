package provider

import (
	"bytes"
	"fmt"
	"os"
	"strings"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Prefix starts the name of each setting's variable.
const Prefix = "GRID_AGENT_LLM_"

// DotEnv is the file, in the current folder, that may hold settings and keys.
const DotEnv = ".env"

// layer is one place that settings come from.
type layer struct {
	// describe says where a variable was read, for a person.
	describe func(variable string) string
	get      func(variable string) string
}

// layers holds the places in the order that they win.
type layers []layer

// Flags holds the settings given on the command line.
type Flags struct{ Provider, Model, BaseURL, KeyVariable, FallbackModel string }

func readLayers(flags Flags) (layers, error) {
	given := map[string]string{Prefix + "PROVIDER": flags.Provider, Prefix + "MODEL": flags.Model, Prefix + "BASE_URL": flags.BaseURL,
		Prefix + "API_KEY_ENV": flags.KeyVariable, Prefix + "FALLBACK_MODEL": flags.FallbackModel}
	file, err := readDotEnv()
	return layers{
		{flagFor, func(variable string) string { return given[variable] }},
		{func(variable string) string { return variable + " in the environment" }, os.Getenv},
		{func(variable string) string { return variable + " in " + DotEnv }, func(variable string) string { return file[variable] }},
	}, err
}

func flagFor(variable string) string {
	return "--" + strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(variable, Prefix), "_", "-"))
}

// readDotEnv leaves the environment alone, so that no child inherits what it reads.
func readDotEnv() (map[string]string, error) {
	if info, err := os.Stat(DotEnv); err != nil || info.IsDir() { // a Python environment often has this name
		return nil, nil //nolint:nilerr // the file is optional
	}
	data, err := os.ReadFile(DotEnv)
	if err != nil {
		return nil, err
	}
	values, err := godotenv.Parse(transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(transform.Nop)))
	if err != nil { // its message quotes the file, keys and all
		return nil, fmt.Errorf("%s cannot be read: each line must be NAME=value, with any quotes closed", DotEnv)
	}
	return values, nil
}

// lookUp returns a variable's value from the first layer that has one, and where that is.
func (all layers) lookUp(variable string) (value, source string) {
	for _, l := range all {
		if value := strings.TrimSpace(l.get(variable)); value != "" {
			return value, l.describe(variable)
		}
	}
	return "", ""
}

// of leaves out the layers that name another provider. Their model, address and
// key belong to that one, and a key must not go to another's address.
func (all layers) of(provider Provider) (kept layers) {
	for _, l := range all {
		name := strings.TrimSpace(l.get(Prefix + "PROVIDER"))
		if named, _ := Find(name); name == "" || name == provider.ID || named.ID == provider.ID {
			kept = append(kept, l)
		}
	}
	return kept
}
