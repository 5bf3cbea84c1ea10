package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"capstone/authorities/grid/internal/formats"
	"capstone/authorities/grid/internal/formats/workbook"
	"capstone/authorities/grid/internal/network"
	"capstone/kernel/cli"
	"capstone/kernel/table/save"
)

func convertCommand() *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:   "convert IN OUT",
		Short: "Write a network as pandapower JSON or XLSX, MATPOWER or PSS/E RAW 33",
		Long: `Write a network in the format of OUT's extension: .json or .xlsx (pandapower), .m (MATPOWER) or .raw (PSS/E 33).
IN is a registered network or a file. What was approximated or left out, in reading or in writing, goes to stderr.`,
		Example: "  gridctl convert grid.raw grid.json\n  gridctl convert case118 case118.m",
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			write, err := formats.WriterFor(filepath.Base(args[1]))
			if err != nil {
				return cli.Usagef("%w", err)
			}
			net, err := openNetwork(args[0])
			if err != nil {
				return err
			}
			var notes []string
			err = writeNew(args[1], force, func(w io.Writer) (err error) {
				notes, err = write(w, net)
				return err
			})
			if err != nil {
				return err
			}
			printLines(cmd.ErrOrStderr(), "In reading "+args[0], net.Table(network.ImportTable).Texts("message"))
			printLines(cmd.ErrOrStderr(), "In writing "+args[1], notes)
			return nil
		},
	}
	cmd.Flags().BoolVar(&force, "force", false, "replace OUT if it exists")
	return cmd
}

func templateCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "template OUT",
		Short:   "Write a workbook (OUT.xlsx) or a folder of CSV tables to type a network into",
		Example: "  gridctl template feeder.xlsx\n  gridctl template feeder",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			switch out := args[0]; strings.ToLower(filepath.Ext(out)) {
			case ".xlsx":
				return writeNew(out, false, func(w io.Writer) error { return save.XLSX(w, workbook.Template()...) })
			case "":
				err := os.Mkdir(out, 0o755)
				for _, sheet := range workbook.Template() {
					if err == nil {
						err = writeNew(filepath.Join(out, sheet.Name+".csv"), false, func(w io.Writer) error { return save.CSV(w, sheet) })
					}
				}
				return err
			}
			return cli.Usagef("OUT must end in .xlsx, or have no extension for a folder of CSV tables")
		},
	}
}

func printLines(w io.Writer, title string, lines []string) {
	if len(lines) > 0 {
		fmt.Fprintf(w, "%s:\n", title)
	}
	for _, line := range lines {
		fmt.Fprintf(w, "  %s\n", cli.Plain(line))
	}
}
