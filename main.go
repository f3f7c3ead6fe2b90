// Lancade is a party arcade: click Host, and friends join.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"lancade/app"
	"lancade/app/desktop"
)

func main() {
	cobra.MousetrapHelpText = "" // or it turns away a double click in Windows Explorer
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	stderr, exit := desktop.OpenTerminal(stop)
	exit(app.Run(ctx, os.Args[1:], os.Stdout, stderr))
}
