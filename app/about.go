package app

import (
	"context"

	"github.com/spf13/cobra"

	"lancade/lobby/protocol"
)

func (a *app) gamesCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "games",
		Short:   "List the games and their settings",
		Example: "  lancade games\n  lancade games --json",
		Args:    cobra.NoArgs,
		RunE: a.run(func(context.Context, []string) error {
			for _, game := range a.games {
				a.events.Game(game)
			}
			return nil
		}),
	}
}

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the release and the protocol version",
		Example: "  lancade version",
		Args:    cobra.NoArgs,
		RunE: a.run(func(context.Context, []string) error {
			a.events.Version(Release, protocol.Version)
			return nil
		}),
	}
}
