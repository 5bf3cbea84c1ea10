// Package archive moves runs between machines as zip files.
package archive

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"capstone/kernel/evidence"
	"capstone/kernel/run"
	"capstone/kernel/signing"
)

// Schema versions an archive: a run's files and manifestFile.
const Schema = "capstone-archive/1"

const manifestFile = "signature.json"

// signed is what the exporter signs. The seal stands for every file of the run.
type signed struct {
	RunID string          `json:"run_id"`
	Seal  evidence.Digest `json:"seal"`
	Bytes uint64          `json:"bytes"`
}

// CheckSize refuses a run that Export would, without reading its files.
func CheckSize(dir string) error {
	if _, _, err := list(evidence.Store{Dir: dir}, everything); errors.Is(err, errTooLarge) {
		return err
	}
	return nil // verification names any other fault better
}

func everything(string) bool { return true }

// Export writes the archive of an intact run that has this seal.
func Export(out io.Writer, r *run.Run, seal evidence.Digest, signer *signing.Signer) error {
	w := zip.NewWriter(out)
	size, err := add(w, r.Store, zip.Deflate, everything)
	if err != nil {
		return err
	}
	manifest, err := signer.Seal(Schema, signed{r.Info.ID, seal, size})
	if err != nil {
		return err
	}
	file, err := w.Create(manifestFile)
	if err == nil {
		_, err = file.Write(manifest)
	}
	return errors.Join(err, w.Close())
}

// Unpacked is the run from an archive.
type Unpacked struct {
	Dir    string
	Signer signing.Key
	// Report is damaged if the files are not those that were signed.
	Report *run.Report
}

// Unpack checks an archive's signature, and only then writes its run into a new folder under root and verifies it.
func Unpack(path string, trusted []signing.Key, root string) (u Unpacked, err error) {
	r, err := zip.OpenReader(path)
	if err != nil {
		return u, fmt.Errorf("%s is not a run's archive: %w", path, err)
	}
	defer r.Close()
	var manifest signed
	if u.Signer, err = readManifest(&r.Reader, trusted, &manifest); err != nil {
		return u, fmt.Errorf("%s is refused: %w", path, err)
	} else if manifest.Bytes > maxBytes {
		return u, fmt.Errorf("%s is refused: %w", path, errTooLarge)
	}
	u.Dir = filepath.Join(root, manifest.RunID)
	if err = os.Mkdir(u.Dir, 0o755); err == nil {
		files := slices.DeleteFunc(slices.Clone(r.File), func(file *zip.File) bool { return file.Name == manifestFile })
		err = unpack(files, manifest.Bytes, u.Dir)
	}
	if err == nil {
		u.Report, err = run.Verify(u.Dir)
	}
	if errors.Is(err, syscall.ENOSPC) {
		return u, fmt.Errorf("%s needs %d MiB in %s, and the disk is full; set TMPDIR to another folder", path, manifest.Bytes>>20+1, filepath.Dir(root))
	} else if err != nil {
		return u, fmt.Errorf("%s is damaged: %w", path, err)
	}
	if u.Report.Seal != manifest.Seal || u.Report.State == run.Interrupted {
		u.Report.Add(run.SealsDir, "the last seal is %v, not the signed %v", u.Report.Seal, manifest.Seal)
	}
	return u, nil
}

func readManifest(r *zip.Reader, trusted []signing.Key, manifest *signed) (signing.Key, error) {
	const largest = 1 << 16
	file, err := r.Open(manifestFile)
	if err != nil {
		return signing.Key{}, errors.New("it has no signature")
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, largest))
	if err != nil {
		return signing.Key{}, err
	}
	key, err := signing.Open(Schema, data, trusted, manifest)
	if id := manifest.RunID; err == nil && (!fs.ValidPath(id) || !filepath.IsLocal(id) || filepath.Base(id) != id || id == ".") {
		err = fmt.Errorf("%.100q cannot name a run", id)
	}
	return key, err
}
