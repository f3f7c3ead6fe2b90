package room

import (
	"slices"

	"lancade/games"
)

// ViewpointOf is [Room.Viewpoint] for a member who has asked to see through
// another's eyes. Only a watcher who may see everything gets their wish.
func (r *Room) ViewpointOf(seat games.Seat, follows ID) games.Seat {
	if seat == games.Watcher && follows != Server && r.Viewpoint(seat) == games.Watcher {
		seat = r.status.Round.Followed(follows)
	}
	return r.Viewpoint(seat)
}

// Followed returns the seat that a member has or had in the round, or [games.Watcher].
func (r *Round) Followed(id ID) games.Seat {
	return games.Seat(slices.IndexFunc(r.Seats, func(s Seat) bool { return s.Member == id }))
}

// OpenToWatchers reports whether watchers are sure to see everything of the
// round, as far as a member can tell.
func (s *Status) OpenToWatchers(game *games.Game) bool {
	return !game.HidesFromRivals || s.OpenWatch || !slices.ContainsFunc(s.Round.Seats, func(seat Seat) bool {
		m := s.member(seat.Member)
		return m == nil || !m.Bot
	})
}
