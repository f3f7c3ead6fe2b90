package replay

import (
	"encoding/binary"
	"math"

	"lancade/games"
	"lancade/games/wire"
	"lancade/lobby/room"
	"lancade/netcode"
	"lancade/netcode/delta"
)

// states finds the stored state of any tick. The next one is the quickest.
type states struct {
	replay *Replay
	setup  games.Setup

	segment     []byte
	loaded      int // which segment that is, counted from 1
	next, at    int // the next tick to apply, and where in the segment it starts
	last, spare []byte
}

func newStates(r *Replay) *states { return &states{replay: r, setup: r.setup(r.game)} }

// find returns a tick's state in today's wire form, which holds until the next call.
func (s *states) find(tick int) (state []byte, err error) {
	n := tick / segmentStates
	if s.loaded != n+1 {
		s.loaded, s.next = 0, math.MaxInt
		if s.segment, err = unpack(s.segment, s.replay.archive, segmentPart(n), maxSegment); err != nil {
			return nil, err
		}
		s.loaded = n + 1
	}
	if tick < s.next-1 {
		s.next, s.at, s.last = n*segmentStates, 0, s.last[:0]
	}
	for ; s.next <= tick; s.next++ {
		size, prefix := binary.Uvarint(s.segment[s.at:])
		if prefix <= 0 || size > uint64(len(s.segment)-s.at-prefix) {
			return nil, ErrDamaged
		}
		if s.spare, err = delta.Apply(s.spare[:0], s.last, s.segment[s.at+prefix:][:size], maxState); err != nil {
			return nil, ErrDamaged
		}
		s.last, s.spare, s.at = s.spare, s.last, s.at+prefix+int(size)
	}
	state = s.last
	for _, migrate := range s.replay.game.Migrations[s.replay.Form:] {
		if state, err = migrate(s.setup, state); err != nil {
			return nil, ErrDamaged
		}
	}
	return state, nil
}

// Player shows any instant of a replay. It serves one goroutine.
type Player struct {
	states   *states
	state    games.State
	from, to still
	round    room.Round
	codec    wire.Codec
	shown    games.View
	encoded  []byte
}

// still is one tick from one point of view.
type still struct {
	tick int
	seat games.Seat
	view games.View
}

// Instant is what a board needs to draw. It holds until the next call of [Player.At].
type Instant struct {
	Frame    netcode.Frame
	Round    *room.Round
	Settings games.Values
	Seat     games.Seat // whose view it is
}

// NewPlayer returns a player of a replay.
func NewPlayer(r *Replay) *Player {
	return &Player{
		states: newStates(r), shown: r.game.NewView(),
		from: still{tick: -1, view: r.game.NewView()}, to: still{tick: -1, view: r.game.NewView()},
	}
}

// At returns an instant, in ticks, as a seat saw it. A seat that has yet to drop
// in gives the whole board. Past the end, the views stand still.
func (p *Player) At(instant float64, seat games.Seat) (now Instant, err error) {
	defer distrust(&err)
	r := p.states.replay
	instant = max(instant, 0)
	tick := min(int(instant), r.Ticks)
	if seat < 0 || int(seat) >= r.seatsAt(tick) {
		seat = games.Watcher
	}
	if p.to.tick == tick && p.from.tick != tick {
		p.from, p.to = p.to, p.from
	}
	if err := p.show(&p.from, tick, seat); err != nil {
		return now, err
	}
	if err := p.show(&p.to, min(tick+1, r.Ticks), seat); err != nil {
		return now, err
	}
	span := netcode.Span{From: p.from.view, To: p.to.view, Blend: min(instant-float64(tick), 1)}
	p.seatPlayers(tick)
	return Instant{
		Frame: netcode.Frame{Tick: instant, Wait: -instant, Own: span, Others: span, Confirmed: p.from.view},
		Round: &p.round, Settings: p.states.setup.Settings, Seat: seat,
	}, nil
}

func (p *Player) show(s *still, tick int, seat games.Seat) error {
	if s.tick == tick && s.seat == seat {
		return nil
	}
	s.tick = -1
	stored, err := p.states.find(tick)
	if err != nil {
		return err
	}
	if p.state == nil {
		p.state = p.states.replay.game.NewState(p.states.setup)
	}
	if p.codec.Decode(stored, p.state) != nil {
		p.state = nil
		return ErrDamaged
	}
	p.state.Show(seat, p.shown)
	// Through the wire form, as a player got it: only a view that decodes is safe to draw.
	p.encoded = p.codec.Append(p.encoded[:0], p.shown)
	if p.codec.Decode(p.encoded, s.view) != nil {
		return ErrDamaged
	}
	s.tick, s.seat = tick, seat
	return nil
}

// seatPlayers makes the round what the room's status said of it at a tick.
func (p *Player) seatPlayers(tick int) {
	r := p.states.replay
	p.round = room.Round{Number: r.Round, InMatch: r.Round - 1, Over: tick == r.Ticks, Seats: p.round.Seats[:0]}
	if p.round.Over {
		p.round.Final, p.round.Verdict = r.Final, games.Verdict(r.Verdict)
	}
	for n, stored := range r.Seats[:r.seatsAt(tick)] {
		seat := room.Seat{Member: room.ID(n + 1), Name: stored.Name, Slot: stored.Slot, Bot: stored.Bot, Score: stored.Before}
		if p.round.Over {
			seat.Points, seat.Score = stored.Points, stored.Before+stored.Points
		}
		p.round.Seats = append(p.round.Seats, seat)
	}
}
