package workbench

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"capstone/kernel/origin"
)

// Command returns the command, with the given name, that serves the workbench until it is interrupted.
func Command(name, runsRoot string) *cobra.Command {
	var host string
	var port int
	cmd := &cobra.Command{
		Use:   name,
		Short: "Serve the read-only workbench, to go from any number to its evidence",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			listener, err := net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(port)))
			if err != nil {
				return fmt.Errorf("%w; choose another --port", err)
			}
			if !origin.IsLoopback(host) {
				fmt.Fprintln(cmd.ErrOrStderr(), "The workbench has no login: whoever reaches this address can read every run.")
			}
			fmt.Fprintf(cmd.OutOrStdout(), "The workbench shows %s at http://%s/\n", runsRoot, listener.Addr())
			server := &http.Server{Handler: newHandler(runsRoot, host), ReadHeaderTimeout: 10 * time.Second}
			context.AfterFunc(cmd.Context(), func() { _ = server.Close() })
			if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
				return err
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&host, "host", "127.0.0.1", "the address to listen on")
	cmd.Flags().IntVar(&port, "port", 8765, "the port; 0 picks a free one")
	cmd.Flags().StringVar(&runsRoot, "runs-root", runsRoot, "the `FOLDER` that holds the runs")
	return cmd
}
