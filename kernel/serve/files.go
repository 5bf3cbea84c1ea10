package serve

import (
	"context"
	"encoding/base64"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"capstone/kernel/capability"
	"capstone/kernel/serve/token"
)

const badFile = "file_refused"

type (
	// Upload is the arguments of upload_file.
	Upload struct {
		Name   string `json:"name" doc:"With its extension, and no folder."`
		Text   string `json:"text,omitzero"`
		Base64 string `json:"base64,omitzero" doc:"Instead of text, for a binary file."`
	}
	// Uploaded is its result.
	Uploaded struct {
		Name  string `json:"name"`
		Bytes int    `json:"bytes"`
	}
	sealed struct {
		Seal string `json:"seal"`
	}
)

// UploadOf returns the arguments that upload these bytes.
func UploadOf(name string, data []byte) Upload {
	return Upload{Name: name, Base64: base64.StdEncoding.EncodeToString(data)}
}

// runTools put files into a run, and end one.
func runTools() []*Tool {
	upload := NewTool(UploadFile, "Put a file of the user's into the run, for questions and tools to open by name. The server's own files cannot be named.",
		token.Upload, WholeRun, uploadFile)
	upload.large = true
	finish := NewTool(FinishRun, "Seal the run as finished, so that it verifies as intact.", token.Read, WholeRun,
		func(_ context.Context, r *Request, _ struct{}) (sealed, error) {
			if err := r.session.finish(); err != nil {
				return sealed{}, err
			}
			return sealed{r.Run.Output().Core.Seal.String()}, nil
		})
	finish.continues = true
	return []*Tool{upload, finish}
}

func uploadFile(_ context.Context, r *Request, in Upload) (Uploaded, error) {
	data, err := base64.StdEncoding.DecodeString(in.Base64)
	switch {
	case err != nil:
		return Uploaded{}, Refuse(badFile, "base64: %v", err)
	case (in.Text == "") == (len(data) == 0):
		return Uploaded{}, Refuse(badFile, "give the file's content, as either text or base64")
	case !isPlainName(in.Name):
		return Uploaded{}, Refuse(badFile, "%.80q is not a plain file name, with no folder and no leading dot", in.Name)
	case slices.ContainsFunc(r.Run.Inputs, func(name string) bool { return strings.EqualFold(name, in.Name) }):
		return Uploaded{}, Refuse(badFile, "the run has a file %q already, and evidence never changes; choose another name", in.Name)
	case len(r.Run.Inputs) >= maxFilesInRun:
		return Uploaded{}, capability.Faultf(capability.Validate, RunFull, "a run holds up to %d files", maxFilesInRun)
	}
	data = append(data, in.Text...)
	return Uploaded{in.Name, len(data)}, r.Run.AttachData(in.Name, data)
}

func isPlainName(name string) bool {
	const longest = 200
	unusual := strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) || strings.ContainsRune(`/\:*?"<>|`, r) })
	return filepath.IsLocal(name) && len(name) <= longest && strings.Trim(name, ". ") == name && !unusual
}
