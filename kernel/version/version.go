// Package version names the release that every program belongs to.
package version

// Number is the release's version.
const Number = "0.1.0"
