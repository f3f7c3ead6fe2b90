package app

import (
	"context"
	"errors"
	"fmt"
	"time"

	"lancade/lobby/client"
	"lancade/lobby/rogue"
)

// trickGap keeps a malicious bot from being a load test.
const trickGap = 200 * time.Millisecond

// misbehave plays every trick on a room, over and over until ctx ends. It fails
// if the room lets one pass.
func (a *app) misbehave(ctx context.Context, dial dialer, name string) error {
	out := a.events.Named(name)
	cheat := rogue.Rogue{Guest: client.Config{Name: name, Release: Release, Games: a.games}, Dial: dial}
	for {
		for _, trick := range cheat.Tricks() {
			switch reason, err := trick.Play(ctx); {
			case ctx.Err() != nil || errors.Is(err, client.ErrRoomClosed):
				return nil
			case err == nil:
				out.Trick(trick.Name, reason)
			case !errors.Is(err, rogue.ErrNoChance):
				return fmt.Errorf("%s: %w", trick.Name, err)
			}
			time.Sleep(trickGap)
		}
	}
}
