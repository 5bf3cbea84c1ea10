package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"

	"capstone/apps/internal/session"
	"capstone/kernel/cli"
	"capstone/kernel/run"
	"capstone/kernel/serve"
	"capstone/kernel/serve/httpserver"
	"capstone/kernel/serve/mcpserver"
	"capstone/kernel/share"
)

type serveOptions struct {
	session.Options
	config           serve.Config
	http             httpserver.Options
	stdio            bool
	dir, shareOrigin string
	bodyMiB, diskMiB int
	grace            time.Duration
}

func serveCommand(app *string) *cobra.Command {
	var o serveOptions
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the application over MCP, HTTP and A2A",
		Example: `  capstone serve --stdio
  capstone serve --listen 127.0.0.1:8470`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			o.App = *app
			return o.serve(cmd)
		},
	}
	flags, limits := cmd.Flags(), &o.config.Limits
	flags.BoolVar(&o.stdio, "stdio", false, "serve one MCP client on stdin and stdout")
	flags.StringVar(&o.http.Address, "listen", "127.0.0.1:8470", "the `HOST:PORT` to serve on; any but a loopback address needs tokens")
	flags.StringVar(&o.http.PublicURL, "public-url", "", "the `URL` that callers use, if it is a name or a proxy's; it needs tokens")
	flags.StringVar(&o.http.CertFile, "tls-cert", "", "serve HTTPS with the certificate in this `FILE`")
	flags.StringVar(&o.http.KeyFile, "tls-key", "", "the `FILE` with that certificate's key")
	flags.StringVar(&o.shareOrigin, "share-origin", "", "show shared reports at this `URL`, which must not be the API's (default: "+share.OriginVariable+")")
	flags.IntVar(&o.http.Rate, "max-rate", 2000, "the most requests that a caller may make in a second")
	flags.StringVar(&o.dir, "dir", "", "work in this `FOLDER`, which gets the runs")
	flags.IntVar(&o.bodyMiB, "max-body", 64, "the largest request, in `MiB`")
	flags.IntVar(&o.diskMiB, "max-disk", 20<<10, "the most disk that a caller's runs may take, in `MiB`")
	flags.IntVar(&limits.Concurrent, "max-concurrent", 128, "the most calls that a caller may have in progress")
	flags.IntVar(&limits.OpenRuns, "max-open-runs", 256, "the most unfinished runs that a caller may have")
	flags.DurationVar(&limits.Idle, "idle", 30*time.Minute, "finish a run that has been unused for this long (not with --stdio)")
	flags.DurationVar(&o.grace, "grace", 20*time.Second, "how long calls in progress may take at shutdown")
	cmd.MarkFlagsRequiredTogether("tls-cert", "tls-key")
	cmd.MarkFlagsMutuallyExclusive("stdio", "listen")
	addListingFlag(cmd, &o.config)
	session.AddAnswerFlags(cmd, &o.Options)
	return cmd
}

func addListingFlag(cmd *cobra.Command, config *serve.Config) {
	cmd.Flags().BoolVar(&config.ListAll, "all-tools", false, "list every capability as a tool, not only the few that find and call them")
}

func (o *serveOptions) serve(cmd *cobra.Command) error {
	if min(o.bodyMiB, o.diskMiB, o.http.Rate, o.config.Limits.Concurrent, o.config.Limits.OpenRuns) < 1 {
		return cli.Usagef("each limit must be at least 1")
	}
	o.config.Limits.DiskBytes = int64(o.diskMiB) << 20
	if o.dir != "" {
		if err := os.Chdir(o.dir); err != nil {
			return cli.Usagef("--dir: %w", err)
		}
	}
	_, stop, err := session.NewAnswerer(o.Options) // so that a wrong provider shows now
	if err != nil {
		return err
	}
	stop()
	o.config.NewAnswerer = func() (run.Answerer, func(), error) { return session.NewAnswerer(o.Options) }
	o.config.Log = zerolog.New(zerolog.ConsoleWriter{Out: cmd.ErrOrStderr(), NoColor: true}).With().Timestamp().Logger()
	if o.stdio {
		return o.serveStdio(cmd)
	}
	return o.serveHTTP(cmd)
}

func (o *serveOptions) serveHTTP(cmd *cobra.Command) error {
	o.http.Tokens, o.http.MaxBodyBytes, o.http.Metrics = tokens(), int64(o.bodyMiB)<<20, httpserver.NewMetrics()
	o.config.Observe = o.http.Metrics.ObserveCall
	if err := o.serveLinks(cmd.Context()); err != nil {
		return err
	}
	listener, err := httpserver.Listen(o.http)
	if errors.Is(err, httpserver.ErrSettings) {
		return cli.Usagef("%w", err)
	} else if err != nil {
		return err
	}
	service, err := newService(cmd.Context(), o.App, o.config)
	if err != nil {
		return err
	}
	return listener.Serve(cmd.Context(), service, o.grace, func(url string) {
		fmt.Fprintln(cmd.OutOrStdout(), "Listening on", url)
		cmd.PrintErrf("MCP is at %s/mcp, and the HTTP API is described at %[1]s/openapi.json.\n", url)
	})
}

func (o *serveOptions) serveStdio(cmd *cobra.Command) error {
	o.config.Limits.Idle = 0
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // a client that dies must not keep its run from being finished
	service, err := newService(cmd.Context(), o.App, o.config)
	if err != nil {
		return err
	}
	err = mcpserver.ServeStdio(cmd.Context(), service, cmd.InOrStdin(), cmd.OutOrStdout(), o.bodyMiB<<20, o.grace)
	return errors.Join(err, service.Close(0)) // the client has gone, or has asked us to
}

// newService opens an application for serving. Tools added here appear on every surface.
func newService(ctx context.Context, app string, config serve.Config) (_ *serve.Service, err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	config.Runs, config.ScriptWorker = session.RunsRoot, []string{self, scriptWorker}
	config.Tools = append(config.Tools, jobTools(ctx, app)...)
	if config.App, err = session.Open(ctx, app); err != nil {
		return nil, err
	}
	return serve.New(config), nil
}
