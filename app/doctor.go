package app

import (
	"context"

	"github.com/spf13/cobra"

	"lancade/lobby/doctor"
)

func (a *app) doctorCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Say what works on this network, and what to do about the rest",
		Long:  "Checks the interfaces, multicast, the kind of NAT, port mapping and each service.",
		Example: `  lancade doctor
  lancade doctor --relay-file relay.txt`,
		Args: cobra.NoArgs,
		RunE: a.run(func(ctx context.Context, _ []string) error {
			a.Examine(ctx, a.events.Finding)
			return nil
		}),
	}
	a.addInternetFlags(command)
	return command
}

// Examine runs the doctor's checks.
func (a *app) Examine(ctx context.Context, report func(doctor.Finding)) {
	doctor.Examine(ctx, doctor.Config{Services: a.services(), Connector: a.machine()}, report)
}
