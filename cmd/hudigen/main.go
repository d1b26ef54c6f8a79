// Hudigen designs an Apache Hudi table from answers about a workload, and
// commits the pipeline that writes it on a review branch.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"example.com/hudigen/cmd/internal/command"
	"example.com/hudigen/cmd/internal/command/root"
	"example.com/hudigen/cmd/internal/ui"
)

// version is for a release's build to set, with -ldflags "-X main.version=v1.2.3".
var version string

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	s := ui.Standard()
	code := command.Report(ctx, s.Err, root.Run(ctx, s, version, os.Args[1:]))
	stop()
	os.Exit(code)
}
