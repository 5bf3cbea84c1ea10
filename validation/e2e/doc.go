// Package e2e tests the programs as users run them.
package e2e
