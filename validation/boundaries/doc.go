// Package boundaries tests that the layers of docs/architecture.md stay apart.
package boundaries
