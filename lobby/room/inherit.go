package room

import (
	"slices"
	"time"

	"lancade/games"
	"lancade/games/dice"
)

// resumeCountdown gives everyone time to follow the room, and to find their keys.
const resumeCountdown = 2 * time.Second

func (i *Inherit) apply(r *Room, _ ID) error {
	heir := r.status.member(i.Heir)
	if heir == nil {
		return errOutOfTurn
	}
	r.status.Epoch = Epoch{Number: r.status.Epoch.Number + 1, Keeper: heir.ID}
	if r.status.Host != Server {
		r.status.Host = heir.ID
	}
	r.announce(*heir, "now runs the room")
	if round := &r.status.Round; r.state != nil && !round.Over {
		round.Start += max(r.tick, 0)
		round.Countdown = max(r.game.Ticks(resumeCountdown), -r.tick)
		r.tick = -round.Countdown
	}
	return nil
}

// Alone builds a room from only what one of its members knew. Everyone else
// becomes a bot and keeps their score. A round in play is dealt afresh.
func Alone(catalog games.Catalog, status *Status, chat []Line, me ID, ticket Ticket, seed dice.Seed) *Room {
	game, _ := catalog.Find(status.Game)
	r := New(Config{Games: catalog, Game: game, Settings: status.Settings})
	settings := r.status.Settings
	r.status = *status.Clone()
	r.status.Settings, r.status.Host, r.status.StartWith, r.status.Invitation = settings, me, 1, ""
	r.status.Members = slices.DeleteFunc(r.status.Members, func(m Member) bool { return m.Watches() && m.ID != me })
	for i := range r.status.Members {
		m := &r.status.Members[i]
		m.Bot, m.Ready, m.Away, m.Ping = m.ID != me, m.ID != me, false, 0
		r.lastID = max(r.lastID, m.ID)
		if m.ID == me {
			r.status.Title = m.Name + "'s room"
			r.open(account{Stub: ticket.Stub(), Member: *m})
		}
	}
	for _, seat := range status.Round.Seats {
		r.lastID = max(r.lastID, seat.Member)
	}
	r.chat = slices.DeleteFunc(slices.Clone(chat), func(line Line) bool { return line.Number == 0 })

	switch round := status.Round; {
	case status.Phase != Playing:
	case round.Final:
		r.endMatch(Results)
	case round.Over:
		r.begin(seed, round.InMatch+1, resumeCountdown)
	default:
		r.begin(seed, round.InMatch, resumeCountdown)
	}
	return r
}
