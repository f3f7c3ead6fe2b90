package app

import (
	"context"

	"github.com/spf13/cobra"

	"lancade/lobby/discovery"
)

func (a *app) listCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "list",
		Short: "Print the rooms on this network as they come and go",
		Example: `  lancade list
  lancade list --for 2s --json`,
		Args: cobra.NoArgs,
		RunE: a.run(func(ctx context.Context, _ []string) error {
			known := map[string]discovery.Details{}
			return discovery.Browse(ctx, a.log, func(rooms []discovery.Room) {
				gone := known
				known = make(map[string]discovery.Details, len(rooms))
				for _, found := range rooms {
					if details, ok := gone[found.ID]; !ok || details != found.Details {
						a.events.Room(found, Release)
					}
					known[found.ID] = found.Details
					delete(gone, found.ID)
				}
				for id, details := range gone {
					a.events.RoomGone(id, details.Title)
				}
			})
		}),
	}
	a.addLifetime(command)
	return command
}
