// Package remote tests bound sources and skills through the real programs.
// Every server is one that a test starts on loopback.
package remote
