package evidence

import (
	"bytes"
	"errors"
	"slices"
	"testing"
)

func TestOnlyTheSameBytesPassForAFile(t *testing.T) {
	store, shelf := Store{Dir: t.TempDir()}, Shelf{Kind: "file", Dir: "files"}
	for _, size := range []int{1, 64 << 10, 200_000} {
		data := bytes.Repeat([]byte{7}, size)
		file := shelf.File(Sum(data))
		for _, stored := range [][]byte{nil, data[1:], slices.Concat(data, []byte{7}), slices.Concat(data[1:], []byte{8}), data} {
			if err := store.Write(file.Path, stored); err != nil {
				t.Fatal(err)
			}
			same, err := bytes.Equal(stored, data), store.Check(file)
			if store.Holds(file.Path, data) != same || (err == nil) != same || errors.Is(err, ErrDamaged) == same {
				t.Errorf("%d bytes stored for %d: Holds is %v and Check %v", len(stored), size, store.Holds(file.Path, data), err)
			}
		}
	}
}
