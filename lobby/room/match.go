package room

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"lancade/games"
	"lancade/games/dice"
	"lancade/games/wire"
)

const (
	firstCountdown = 3 * time.Second // long enough to read the goal and the keys
	laterCountdown = 1500 * time.Millisecond
)

// errOutOfTurn means that the log was not made by following the room.
var errOutOfTurn = errors.New("the entry does not fit the room's phase")

func (p *Pick) apply(r *Room, _ ID) error {
	if r.status.Phase != Playing && p.Game != r.status.Game && r.pick(p.Game) {
		r.endMatch(Lobby) // nobody has agreed to this game yet
	}
	return nil
}

func (s *Set) apply(r *Room, _ ID) error {
	if r.status.Phase != Playing && s.Game == r.game.ID &&
		s.Index < len(r.game.Settings) && r.game.Settings[s.Index].Allows(s.Value) {
		r.status.Settings[s.Index] = s.Value
	}
	return nil
}

func (o *OpenWatch) apply(r *Room, _ ID) error {
	r.status.OpenWatch = o.On
	return nil
}

func (*Start) apply(r *Room, by ID) error {
	if r.status.Phase != Playing {
		r.forced = true
		return (&Ready{On: true}).apply(r, by)
	}
	return nil
}

func (*ToLobby) apply(r *Room, _ ID) error {
	if r.status.Phase == Playing {
		r.endMatch(Lobby)
	}
	r.status.Phase = Lobby
	return nil
}

// Due reports whether the next entry should be a [Begin].
func (r *Room) Due() bool {
	if r.status.Phase == Playing {
		return r.status.Round.Over && r.tick >= r.outroEnd
	}
	people, ready := r.status.People()
	return r.forced || people >= r.status.StartWith && ready == people
}

func (b *Begin) apply(r *Room, _ ID) error {
	switch {
	case !r.Due():
		return errOutOfTurn
	case r.status.Phase == Playing:
		r.begin(b.Seed, r.status.Round.InMatch+1, laterCountdown)
	default:
		for i := range r.status.Members {
			m := &r.status.Members[i]
			m.SitsOut, m.Score = !m.Ready && !m.Watches(), 0
		}
		r.unready()
		r.advanceParty(b.Seed)
		r.begin(b.Seed, 0, firstCountdown)
	}
	return nil
}

// begin deals a round of the match.
func (r *Room) begin(seed dice.Seed, inMatch int, countdown time.Duration) {
	round := Round{Number: r.status.Round.Number + 1, InMatch: inMatch, Countdown: r.game.Ticks(countdown)}
	r.state, r.journal = nil, journal{}
	for len(r.players()) < r.game.MinSeats && len(r.status.Members) < MaxMembers {
		r.addBot("")
	}
	r.setup = games.Setup{Settings: r.status.Settings, Map: r.Map(), Seed: seed, Round: round.InMatch}
	for _, m := range r.players() {
		round.Seats = append(round.Seats, seatFor(m))
		r.setup.Scores = append(r.setup.Scores, m.Score)
	}
	r.setup.Seats = len(round.Seats)
	r.status.Phase, r.status.Round = Playing, round
	r.state, r.tick, r.outroEnd = r.game.NewState(r.setup), -round.Countdown, 0
}

// players returns who gets a seat, in order. Where there are too few seats,
// people come before bots, and then the longest here.
func (r *Room) players() []Member {
	var people, bots []Member
	for _, m := range r.status.Members {
		switch {
		case m.Bot:
			bots = append(bots, m)
		case !m.Watches() && !m.SitsOut:
			people = append(people, m)
		}
	}
	players := slices.Concat(people, bots)
	players = players[:min(len(players), r.game.MaxSeats)]
	slices.SortFunc(players, func(a, b Member) int { return cmp.Compare(a.Slot, b.Slot) })
	return players
}

func seatFor(m Member) Seat {
	return Seat{Member: m.ID, Name: m.Name, Slot: m.Slot, Bot: m.Bot || m.Away, Score: m.Score}
}

func (t *Tick) apply(r *Room, _ ID) error {
	round := &r.status.Round
	if r.state == nil || len(t.Inputs) != len(round.Seats) {
		return errOutOfTurn
	}
	r.tick++
	if r.tick > 0 {
		r.step(t.Inputs)
	}
	if !round.Over {
		if result, over := r.state.Result(); over {
			r.endRound(result)
		}
	} else if round.Final && r.tick >= r.outroEnd {
		r.endMatch(Results)
	}
	return nil
}

func (r *Room) endRound(result games.Result) {
	round := &r.status.Round
	round.Over, round.Final, round.Verdict = true, result.Final, result.Verdict
	r.journal.end = DigestOf(wire.Encode(r.state))
	r.outroEnd = max(r.tick+r.game.Ticks(r.game.Outro), 1)
	for i := range round.Seats {
		round.Seats[i].Points = result.Points[i]
		round.Seats[i].Score += result.Points[i]
	}
	best := slices.MaxFunc(round.Seats, func(a, b Seat) int { return cmp.Compare(a.Score, b.Score) }).Score
	for _, seat := range round.Seats {
		if m := r.status.member(seat.Member); m != nil {
			m.Score = seat.Score
			if result.Final && result.Verdict == games.Ranked && seat.Score == best {
				m.Wins++
			}
		}
	}
	if result.Final {
		r.awardStars()
	}
	r.changes++
}

func (r *Room) endMatch(next Phase) {
	r.status.Phase, r.state = next, nil
	for i := range r.status.Members {
		r.status.Members[i].SitsOut = false
	}
	r.unready()
	r.changes++
}

// Neighbours reports whether two seats of the last round may hint to each other.
func (r *Room) Neighbours(a, b games.Seat) bool {
	return r.status.Phase != Lobby && r.game.Neighbours != nil && a >= 0 &&
		slices.Contains(r.game.Neighbours(len(r.status.Round.Seats), r.status.Settings, a), b)
}

// Viewpoint returns through whose eyes a seat, or a watcher, sees the round now.
func (r *Room) Viewpoint(seat games.Seat) games.Seat {
	round := &r.status.Round
	switch {
	case round.Over && !r.game.Vast:
		return games.Watcher
	case seat != games.Watcher || !r.game.HidesFromRivals || r.status.OpenWatch:
		return seat
	case slices.ContainsFunc(round.Seats, func(s Seat) bool { return r.account(s.Member) != nil }):
		return games.Outsider // a second window must be no wallhack, not even while the first is away
	}
	return games.Watcher
}
