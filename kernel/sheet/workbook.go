package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/zip"

	"capstone/kernel/xmlscan"
)

// maxUnzipped limits what a workbook may expand to.
const maxUnzipped = 2 << 30

// workbook reads the values of an XLSX file (ECMA-376 part 1) with all their
// digits, whatever a cell's format rounds away. Sheets are streamed.
type workbook struct {
	parts    map[string]*zip.File // by lower-case name
	shared   []string
	styles   map[string]display // by number
	sources  []source
	date1904 bool
}

func openWorkbook(data []byte) (*workbook, error) {
	w := &workbook{parts: map[string]*zip.File{}, styles: map[string]display{}}
	if err := w.open(data); err != nil {
		return nil, fmt.Errorf("it cannot be read as an XLSX workbook: %w", err)
	}
	return w, nil
}

func (w *workbook) open(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	room := uint64(maxUnzipped)
	for _, part := range archive.File {
		if part.UncompressedSize64 > room { // the reader holds a part to its stated size
			return fmt.Errorf("it expands to more than %d GiB", maxUnzipped>>30)
		}
		room -= part.UncompressedSize64
		w.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
	}
	top, err := w.relations("")
	if err != nil {
		return err
	}
	related, err := w.relations(top["officeDocument"])
	if err != nil {
		return err
	}
	if part, ok := related["sharedStrings"]; ok {
		if err := w.readShared(part); err != nil {
			return err
		}
	}
	if part := related["styles"]; w.parts[part] != nil {
		if err := w.readStyles(part); err != nil {
			return err
		}
	}
	var taken []string
	return w.scan(top["officeDocument"], func(t *xmlscan.Tag) error {
		if t.Name == "workbookPr" && t.Opens {
			w.date1904 = w.date1904 || slices.Contains([]string{"1", "true"}, t.Attribute("date1904"))
		} else if t.Name == "sheet" && t.Opens && t.Attribute("id") != "" { // a module of macros has no part
			part := related[t.Attribute("id")]
			if len(taken) == maxSheets {
				return fmt.Errorf("it has more than %d sheets", maxSheets)
			} else if slices.Contains(taken, part) {
				return errors.New("two of its sheets have the same content")
			}
			taken = append(taken, part)
			w.sources = append(w.sources, source{
				sheet: t.Attribute("name"), hidden: strings.HasSuffix(t.Attribute("state"), "idden"), records: w.records(part),
				merges: sync.OnceValues(func() (map[int][]merge, error) { return w.merges(part) }),
			})
		}
		return nil
	})
}

const maxSheets = 10_000

// relations returns the parts that one refers to, by id and by the last word of their type.
func (w *workbook) relations(part string) (map[string]string, error) {
	folder, name := path.Split(part)
	found := map[string]string{}
	return found, w.scan(folder+"_rels/"+name+".rels", func(t *xmlscan.Tag) error {
		if t.Name == "Relationship" && t.Opens {
			target, fromTop := strings.CutPrefix(strings.ToLower(t.Attribute("Target")), "/")
			if !fromTop {
				target = path.Join(folder, target)
			}
			found[t.Attribute("Id")], found[path.Base(t.Attribute("Type"))] = target, target
		}
		return nil
	})
}

func (w *workbook) openPart(name string) (io.ReadCloser, error) {
	if part := w.parts[name]; part != nil {
		return part.Open()
	}
	return nil, fmt.Errorf("its part %q: %w", name, fs.ErrNotExist)
}

// scan visits each tag of a part.
func (w *workbook) scan(name string, visit func(*xmlscan.Tag) error) error {
	content, err := w.openPart(name)
	if err != nil {
		return err
	}
	defer content.Close()
	scanner := xmlscan.Scanner{More: content}
	var tag xmlscan.Tag
	for depth := 0; ; {
		if tag, err = scanner.Next(); err != nil {
			return err
		} else if err = visit(&tag); err != nil {
			return err
		}
		if tag.Opens && !tag.Closes {
			depth++
		} else if !tag.Opens {
			depth--
		}
		if depth <= 0 {
			_, err = io.Copy(io.Discard, content) // which checks the part's checksum
			return err
		}
	}
}
