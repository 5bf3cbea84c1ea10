package main

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"capstone/apps/internal/session"
	"capstone/configs"
	"capstone/kernel/cli"
	"capstone/kernel/evidence"
	"capstone/kernel/host"
	"capstone/kernel/profile"
)

// installedPack is a pack's program and the applications that bind it.
type installedPack struct {
	Name         string          `json:"name"`
	Path         string          `json:"path"`
	Checksum     evidence.Digest `json:"checksum"`
	Applications []string        `json:"applications"`
}

func packsCommand(app *string) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "packs",
		Short: "List the installed packs, with their checksums",
		Long: `List the programs named capstone-pack-* beside this one and on PATH, and the
packs that the application binds. None is started: only a profile activates a pack.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			packs, err := findPacks(*app)
			if err != nil {
				return err
			} else if asJSON {
				return cli.PrintJSON(cmd.OutOrStdout(), packs)
			}
			rows := [][]string{{"pack", "bound by", "program", "checksum"}}
			for _, p := range packs {
				rows = append(rows, []string{p.Name, cmp.Or(strings.Join(p.Applications, ", "), "(inactive)"), p.Path, p.Checksum.String()})
			}
			return cli.PrintTable(cmd.OutOrStdout(), "", rows)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func findPacks(app string) (packs []*installedPack, err error) {
	byPath := map[string]*installedPack{}
	add := func(program, dir, application string) {
		path, err := host.Find(program, dir)
		if err != nil {
			return // capstone doctor reports what a profile lacks
		}
		if byPath[path] == nil {
			byPath[path] = &installedPack{Name: strings.TrimPrefix(filepath.Base(program), host.PackPrefix), Path: path}
			packs = append(packs, byPath[path])
		}
		if p := byPath[path]; application != "" && !slices.Contains(p.Applications, application) {
			p.Applications = append(p.Applications, application)
		}
	}
	for _, program := range host.Installed() {
		add(program, "", "")
	}
	for _, name := range append(profile.Builtin(configs.Profiles), app) {
		p, err := session.LoadProfile(name)
		if err != nil {
			return nil, err
		}
		for _, binding := range p.Bindings {
			add(binding.Pack, p.Dir, p.Name)
		}
	}
	for _, p := range packs {
		if p.Checksum, err = host.Checksum(p.Path); err != nil {
			return nil, err
		}
	}
	return packs, nil
}
