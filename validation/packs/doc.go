// Package packs tests what the kernel and its gates make of other people's
// packs: new ones, ones in another language, and ones that misbehave.
package packs
