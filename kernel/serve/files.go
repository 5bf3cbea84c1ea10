package serve

import (
	"context"
	"encoding/base64"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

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
)

// UploadOf returns the arguments that upload these bytes.
func UploadOf(name string, data []byte) Upload {
	return Upload{Name: name, Base64: base64.StdEncoding.EncodeToString(data)}
}

// runTools begin a run, put files into it and end it.
func runTools() []*Tool {
	upload := NewTool(UploadFile, "Put a user's file into the run, for questions and tools to open by name.",
		token.Upload, WholeRun, uploadFile)
	upload.large = true
	finish := NewTool(FinishRun, "Seal the run as finished, so that it verifies as intact.", token.Read, WholeRun,
		func(_ context.Context, r *Request, _ struct{}) (struct{}, error) {
			r.Finish = true
			return struct{}{}, nil
		})
	finish.Output, _ = withProperty(finish.Output, "seal", `{"type":"string"}`)
	finish.continues = true
	start := NewTool(StartRun, "Begin a run. Any other call without a run_id does so too.", token.Read, SharedRun,
		func(context.Context, *Request, struct{}) (struct{}, error) { return struct{}{}, nil })
	start.Unlisted = true
	return []*Tool{upload, finish, start}
}

// Content returns the file's bytes, if it has some and a plain name.
func (in Upload) Content() ([]byte, error) {
	data, err := base64.StdEncoding.DecodeString(in.Base64)
	switch {
	case err != nil:
		return nil, Refuse(badFile, "base64: %v", err)
	case (in.Text == "") == (len(data) == 0):
		return nil, Refuse(badFile, "give the file's content, as either text or base64")
	case !isPlainName(in.Name):
		return nil, Refuse(badFile, "%.80q is not a plain file name, with no folder and no leading dot", in.Name)
	}
	return append(data, in.Text...), nil
}

func uploadFile(_ context.Context, r *Request, in Upload) (Uploaded, error) {
	data, err := in.Content()
	switch {
	case err != nil:
		return Uploaded{}, err
	case slices.ContainsFunc(r.Run.Inputs, func(name string) bool { return strings.EqualFold(name, in.Name) }):
		return Uploaded{}, Refuse(badFile, "the run has a file %q already, and evidence never changes; choose another name", in.Name)
	case len(r.Run.Inputs) >= maxFilesInRun:
		return Uploaded{}, Refuse(runFull, "a run holds up to %d files", maxFilesInRun)
	}
	return Uploaded{in.Name, len(data)}, r.Run.AttachData(in.Name, data)
}

func isPlainName(name string) bool {
	const longest = 200
	unusual := strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) || strings.ContainsRune(`/\:*?"<>|`, r) })
	return filepath.IsLocal(name) && len(name) <= longest && strings.Trim(name, ". ") == name && !unusual
}
