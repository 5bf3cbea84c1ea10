package authority

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"capstone/kernel/capability"
)

// Refuse returns the error for a call that was understood and has no result,
// such as one about a thing that does not exist. The code is for programs.
func Refuse(code, format string, args ...any) *capability.Fault {
	return capability.Faultf(capability.Resolve, code, format, args...)
}

// Main is the whole program of a plain authority. "PROGRAM serve" is what a
// profile starts; "PROGRAM request --workspace DIR" answers one request.
func Main(s *Service) {
	name := filepath.Base(os.Args[0])
	flags := flag.NewFlagSet(name, flag.ExitOnError)
	workspace := flags.String("workspace", "", "the `DIR` that holds the evidence")
	_ = flags.Parse(os.Args[min(len(os.Args), 2):]) // it exits on an error
	var err error
	switch {
	case len(os.Args) > 1 && os.Args[1] == "serve":
		err = s.Serve(context.Background(), *workspace, os.Stdin, os.Stdout)
	case *workspace != "" && os.Args[1] == "request":
		err = s.Request(context.Background(), *workspace, os.Stdin, os.Stdout)
	default:
		fmt.Fprintf(os.Stderr, "usage: %s serve | %[1]s request --workspace DIR\n", name)
		os.Exit(2)
	}
	if errors.Is(err, ErrMalformed) {
		os.Exit(2)
	} else if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", name, err)
		os.Exit(1)
	}
}
