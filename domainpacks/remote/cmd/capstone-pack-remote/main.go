// Command capstone-pack-remote publishes what remotectl finds in a database, an
// API, an MCP server or a command. It has no vocabulary of its own: offline
// answers come from the question patterns of the profile.
package main

import (
	"capstone/kernel/pack"
	"capstone/kernel/version"
)

func main() { pack.Main(pack.Pack{Name: "remote", Version: version.Number}) }
