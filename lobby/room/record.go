package room

import (
	"crypto/sha256"
	"math"

	"lancade/games"
	"lancade/games/tape"
	"lancade/games/wire"
)

// MaxRecord is the most bytes that a [Record] takes: its tape, and a full room's seats.
const MaxRecord = tape.MaxBytes + 160<<10

// Record is all that it takes to play a round again. It holds no chat, ticket or
// address, and its seed is that round's alone.
type Record struct {
	Game     string
	Setup    games.Setup
	Seats    []Seat // as the round ended
	Verdict  games.Verdict
	Arrivals []int // for each seat that was added in mid-round, the ticks played before it
	Tape     tape.Tape
	End      Digest // of the state after the last tick
}

// Digest stands for a state.
type Digest [8]byte

// DigestOf returns the digest of a state's wire form.
func DigestOf(state []byte) Digest {
	sum := sha256.Sum256(state)
	return Digest(sum[:])
}

// Code implements [wire.Value].
func (r *Record) Code(c *wire.Codec) {
	c.String(&r.Game, maxGameID)
	c.Int(&r.Setup.Seats, 1, games.MaxSeats)
	codeValues(c, &r.Setup.Settings)
	c.Bytes(&r.Setup.Map, games.MaxMap)
	r.Setup.Seed.Code(c)
	c.Int(&r.Setup.Round, 0, math.MaxInt32)
	c.Ints(&r.Setup.Scores, games.MaxSeats, -games.MaxScore, games.MaxScore)
	c.Slice(&r.Seats, games.MaxSeats)
	c.Int(&r.Verdict, games.Ranked, games.TeamLost)
	c.Ints(&r.Arrivals, games.MaxSeats, 0, tape.MaxTicks)
	r.Tape.Code(c)
	c.Fixed(r.End[:])
}

// journal is the round in play, so far. Being part of the room, it goes wherever
// the room does, so a round that changes hosts still has a whole record.
type journal struct {
	tape     tape.Writer
	arrivals []int
	end      Digest
}

func (j *journal) Code(c *wire.Codec) {
	j.tape.Code(c)
	c.Ints(&j.arrivals, games.MaxSeats, 0, tape.MaxTicks)
	c.Fixed(j.end[:])
}

// step plays one tick, and notes it unless the round is already decided.
func (r *Room) step(inputs []games.Input) {
	r.state.Step(inputs)
	if !r.status.Round.Over {
		r.journal.tape.Add(inputs)
	}
}

// Record returns the wire form of the round's [Record] from when it is over to
// the end of its outro, and otherwise nil: until then the seed is a secret.
func (r *Room) Record() []byte {
	round := &r.status.Round
	if r.state == nil || !round.Over {
		return nil
	}
	return wire.Encode(&Record{
		Game: r.game.ID, Setup: r.setup, Seats: round.Seats, Verdict: round.Verdict,
		Arrivals: r.journal.arrivals, Tape: r.journal.tape.Tape, End: r.journal.end,
	})
}
