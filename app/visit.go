package app

import (
	"context"

	"lancade/app/events"
	"lancade/lobby/client"
)

// visitOptions say who comes to a room.
type visitOptions struct {
	name  string
	watch bool
	views bool // report each view as an event
}

// visit is a client whose stay is told as events.
type visit struct {
	*client.Client
	player *events.Player
}

// enter joins a room.
func (a *app) enter(ctx context.Context, dial dialer, o visitOptions) (visit, error) {
	l, err := dial(ctx)
	if err != nil {
		return visit{}, err
	}
	player := a.events.Player(l.Peer())
	cfg := client.Config{Name: o.name, Watch: o.watch, Release: Release, Games: a.games, OnStatus: player.Status}
	if o.views {
		cfg.OnView = player.View
	}
	c, err := client.Join(ctx, l, cfg)
	return visit{c, player}, err
}

// leave ends the visit, and returns once the room has been told.
func (v visit) leave() {
	v.Leave()
	<-v.Done()
	v.player.Summary(v.Stats())
}
