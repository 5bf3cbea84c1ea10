package signing

import (
	"maps"
	"testing"
)

func FuzzOnlyTheSignedDocumentOpens(f *testing.F) {
	signer, err := Own(f.TempDir())
	if err != nil {
		f.Fatal(err)
	}
	document, trusted := map[string]int{"item": 7}, []Key{signer.Key()}
	sealed, _ := signer.Seal("test/1", document)
	other, _ := signer.Seal("other/1", map[string]int{"item": 8})
	if _, err := Open("test/1", sealed, trusted, new(map[string]int)); err != nil {
		f.Fatal(err)
	}
	f.Add([]byte(sealed))
	f.Add([]byte(other))
	f.Fuzz(func(t *testing.T, data []byte) {
		var got map[string]int
		if _, err := Open("test/1", data, trusted, &got); err == nil && !maps.Equal(got, document) {
			t.Errorf("%s opens as %v", data, got)
		}
	})
}
