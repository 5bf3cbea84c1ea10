//go:build !amd64

package sparse

var multiplyQuadsAVX2, updateQuadsAVX2 = multiplyQuads, updateQuads
