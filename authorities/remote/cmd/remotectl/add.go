package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/spf13/cobra"

	"capstone/authorities/remote/internal/database"
	"capstone/authorities/remote/internal/lock"
	"capstone/authorities/remote/internal/service"
	"capstone/authorities/remote/internal/source"
	"capstone/kernel/capability"
	"capstone/kernel/cli"
	"capstone/kernel/profile"
)

// addition is one use of capstone add.
type addition struct {
	app      string
	settings source.Settings
	// The flags that are not settings as they stand.
	command, arguments                       []string
	env, headerSecrets, querySecrets, header []string
	single                                   source.Declared
	read                                     bool
}

func (a *addition) run(cmd *cobra.Command, args []string) error {
	s := &a.settings
	s.Schema, s.Name, a.command = source.Schema, args[0], append(a.command, args[1:]...)
	if err := profile.CheckName(s.Name); err != nil {
		return cli.Usagef("the name %w", err)
	} else if extension := filepath.Ext(a.app); extension != ".yaml" && extension != ".yml" {
		return cli.Usagef("--app must name a profile file, such as %s; a built-in application cannot be changed", profile.DefaultFile)
	} else if err := cmp.Or(a.readPairs(), a.readSingle(), a.relocate()); err != nil {
		return cli.Usagef("%w", err)
	}
	if s.DatabaseSecret != "" || strings.Contains(s.Database, "://") {
		s.SSLMode = os.Getenv(database.ModeVariable) // which the binding's authority will not inherit
	}
	file := filepath.Join(filepath.Dir(a.app), s.Name+".source.yaml")
	text, err := yaml.MarshalWithOptions(s, yaml.IndentSequence(true))
	if err != nil {
		return err
	}
	if s, err = source.Parse(file, append([]byte("# After changing this file, run: capstone update\n"), text...)); err != nil {
		return cli.Usagef("%w", err)
	}
	for _, secret := range s.SecretNames() {
		if !secret.InKeyring() && os.Getenv(string(secret)) == "" { // it may be the value, which must reach no file or message
			return cli.Usagef("one of the secrets is not a variable that is set; export it, and pass its name rather than its value")
		}
	}
	extended, err := withBinding(a.app, s)
	if err != nil {
		return err
	} else if _, err := os.Stat(file); err == nil {
		return fmt.Errorf("%s exists; remove it, or choose another name", file)
	}
	binding, err := service.Open(s)
	if err != nil {
		return err
	}
	defer binding.Close()
	catalog, err := discover(cmd.Context(), binding)
	if err != nil {
		return err
	}
	// The profile comes last, so that it never names what is not there.
	if err := lock.Write(s, catalog); err != nil {
		return err
	} else if err := lock.WriteFile(file, s.Text); err != nil {
		return err
	} else if err := writeProfile(a.app, extended); err != nil {
		return errors.Join(err, os.Remove(file))
	}
	return a.report(cmd.OutOrStdout(), s, catalog)
}

// relocate makes paths start from the profile's folder, as the source's file will read them.
func (a *addition) relocate() error {
	s := &a.settings
	paths := []*string{&s.Spec, &s.File, &s.CAFile, &s.Database}
	if len(a.command) > 0 && filepath.Base(a.command[0]) != a.command[0] {
		paths = append(paths, &a.command[0])
	}
	folder, err := filepath.Abs(filepath.Dir(a.app))
	for _, path := range paths {
		if err != nil || *path == "" || filepath.IsAbs(*path) || strings.Contains(*path, "://") {
			continue
		}
		whole, _ := filepath.Abs(*path) // the current folder was found above
		if *path, err = filepath.Rel(folder, whole); len(a.command) > 0 && path == &a.command[0] {
			*path = "./" + *path
		}
		*path = filepath.ToSlash(*path)
	}
	return err
}

func (a *addition) report(w io.Writer, s *source.Settings, catalog *source.Catalog) error {
	var rows [][]string
	writes := 0
	for _, operation := range catalog.Operations {
		if rows = append(rows, []string{operation.ID, string(operation.Effect), operation.Title}); operation.Effect != capability.Read {
			writes++
		}
	}
	fmt.Fprintf(w, "Published %d: %d read, %d write.\n", len(rows), len(rows)-writes, writes)
	err := cmp.Or(cli.PrintTable(w, "  ", rows), printSkipped(w, catalog))
	if writes > 0 {
		fmt.Fprintf(w, "A write needs approval. If one only reads, list it under reads in %s and run capstone update.\n", s.Path)
	}
	fmt.Fprintf(w, "Wrote %s and %s, and bound %s in %s.\nNext: capstone status --app %[4]s\n", s.Path, lock.Path(s), s.Name, a.app)
	return err
}
