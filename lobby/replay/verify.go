package replay

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"lancade/games"
	"lancade/games/tape"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
)

// Why a replay fails its check.
var (
	ErrRulesChanged = errors.New("the rules have changed since this replay was made")
	ErrMismatch     = errors.New("this replay's states do not follow from its inputs")
)

// Verify plays the inputs again, and compares the hash of every state with the
// stored one's, and the last with the host's.
func (r *Replay) Verify(ctx context.Context) error {
	inputs, err := unpack(nil, r.archive, inputsPart, tape.MaxBytes)
	if err != nil {
		return err
	}
	stored, reached := newStates(r), 0
	err = rerun(ctx, r.game, &r.Info, inputs, func(tick int, played games.State, encoded []byte) error {
		reached = tick
		state, err := stored.find(tick)
		if err != nil {
			return err
		}
		// The host's hash is of the state as it was stored, before any migration.
		if room.DigestOf(encoded) != room.DigestOf(state) || tick == r.Ticks && !r.endsIn(played, stored.last) {
			return ErrMismatch
		}
		return nil
	})
	switch {
	case err == nil || ctx.Err() != nil:
		return err
	case r.Rules != protocol.Version:
		return fmt.Errorf("%w by Lancade %s, so it cannot be checked past tick %d; it can still be watched", ErrRulesChanged, r.Release, reached)
	}
	return fmt.Errorf("%w: see tick %d of %d", err, reached, r.Ticks)
}

// endsIn reports whether a state, with its stored form, is the end that the host reported.
func (i *Info) endsIn(state games.State, stored []byte) bool {
	result, over := state.Result()
	return over && int(result.Verdict) == i.Verdict && room.DigestOf(stored) == room.Digest(i.End) &&
		slices.EqualFunc(i.Seats, result.Points, func(seat Seat, points int) bool { return seat.Points == points })
}
