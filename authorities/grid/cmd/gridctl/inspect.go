package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"capstone/authorities/grid/internal/circuit"
	"capstone/authorities/grid/internal/network"
	"capstone/authorities/grid/internal/notes"
	"capstone/authorities/grid/internal/perunit"
	"capstone/authorities/grid/internal/suggest"
	"capstone/kernel/cli"
)

// inspection summarises a network's data. It solves nothing.
type inspection struct {
	Name            string         `json:"name"`
	SnMVA           float64        `json:"sn_mva"`
	FHz             float64        `json:"f_hz"`
	Counts          map[string]int `json:"counts"`
	LevelsKV        []float64      `json:"voltage_levels_kv"`
	LoadMW          float64        `json:"load_mw"`
	GenerationMW    float64        `json:"scheduled_generation_mw"`
	UnsuppliedBuses []int          `json:"unsupplied_buses"`
	// Problems stop a study, Warnings could change an answer, and Remarks change none.
	Problems []string `json:"problems"`
	Warnings []string `json:"warnings"`
	Remarks  []string `json:"remarks"`

	tables []string
}

func inspectCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "inspect NETWORK",
		Short: "Summarise a network file, its import report and its data problems",
		Long:  "Summarise a network, what was approximated or left out in reading it, and its data problems.\n\nExit status: 0 usable; 1 unreadable, or with problems that stop a study.",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			net, invalid := openNetwork(args[0])
			if net == nil {
				return invalid
			}
			found, show := inspect(net, invalid), func(w io.Writer, i *inspection) error { return cli.PrintJSON(w, i) }
			if format == "text" {
				show = printInspection
			}
			if err := show(cmd.OutOrStdout(), found); err != nil || len(found.Problems) == 0 {
				return err
			}
			return fmt.Errorf("%s has data problems that stop a study", args[0])
		},
	}
	cli.Choice(cmd, &format, "format", "how to print", "text", "json")
	return cmd
}

func inspect(net *network.Network, invalid error) *inspection {
	i, buses := &inspection{Name: net.Name, SnMVA: net.SnMVA, FHz: net.FHz, Counts: map[string]int{}}, net.Table("bus")
	for _, t := range net.Tables {
		if t.Len() > 0 && t.Name != network.ImportTable && t.Name != network.StartTable {
			i.tables, i.Counts[t.Name] = append(i.tables, t.Name), t.Len()
		}
	}
	standIn := buses.FloatsOr(network.PerUnitOnly, 0)
	for row, kv := range buses.Floats("vn_kv") {
		if standIn[row] == 0 && kv > 0 {
			i.LevelsKV = append(i.LevelsKV, kv)
		}
	}
	slices.Sort(i.LevelsKV)
	i.LevelsKV = slices.Compact(i.LevelsKV)
	if invalid == nil {
		invalid = i.survey(net)
	}
	if problems, ok := errors.AsType[network.Problems](invalid); ok {
		for _, problem := range problems {
			i.Problems = append(i.Problems, problem.String())
		}
	} else if invalid != nil {
		i.Problems = []string{invalid.Error()}
	}
	for _, note := range notes.OfModel(net) {
		i.Warnings = append(i.Warnings, note.Message)
	}
	report := net.Table(network.ImportTable)
	for row, code := range report.Texts("code") {
		if code == "" {
			i.Remarks = append(i.Remarks, report.Texts("message")[row])
		}
	}
	return i
}

// survey adds what only a network with sound data can tell.
func (i *inspection) survey(net *network.Network) error {
	c, err := circuit.Build(net, circuit.Options{})
	if err != nil {
		return err
	}
	for _, demand := range circuit.Demands {
		c.EachDemand(net.Table(demand.Table), func(_, _ int, s complex128) {
			load, generation := demand.Split(real(s))
			i.LoadMW, i.GenerationMW = i.LoadMW+load, i.GenerationMW+generation
		})
	}
	for _, source := range c.Sources {
		if source.Table == "gen" {
			i.GenerationMW += source.P
		}
	}
	if i.Warnings = c.Notes; !slices.Contains(c.Kind, perunit.Slack) {
		return errors.New("the network has no external grid or slack generator in service")
	}
	for _, row := range c.Unsupplied() {
		i.UnsuppliedBuses = append(i.UnsuppliedBuses, net.Table("bus").Index[row])
	}
	if n := len(i.UnsuppliedBuses); n > 0 {
		i.Warnings = append(i.Warnings, fmt.Sprintf("%d buses in service have no path to a slack: %s", n, suggest.Few(i.UnsuppliedBuses, shownValues)))
	}
	return nil
}

// shownValues is the most buses or levels that one line lists.
const shownValues = 12

func printInspection(w io.Writer, i *inspection) error {
	rows := [][]string{
		{"name", i.Name}, {"base", fmt.Sprintf("%g MVA, %g Hz", i.SnMVA, i.FHz)}, {"voltage levels (kV)", suggest.Few(i.LevelsKV, shownValues)},
		{"load", fmt.Sprintf("%.6g MW", i.LoadMW)}, {"scheduled generation", fmt.Sprintf("%.6g MW, without the slack", i.GenerationMW)},
	}
	for _, name := range i.tables {
		rows = append(rows, []string{name, strconv.Itoa(i.Counts[name])})
	}
	err := cli.PrintTable(w, "", rows)
	printLines(w, "Problems that stop a study", i.Problems)
	printLines(w, "What could change an answer", i.Warnings)
	printLines(w, "Other remarks", i.Remarks)
	return err
}
