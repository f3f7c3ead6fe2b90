package netcode

import (
	"bytes"
	"errors"
	"slices"
	"time"

	"lancade/games"
	"lancade/games/wire"
	"lancade/netcode/delta"
	"lancade/netcode/link"
)

// What no honest player sends.
var (
	ErrNoSeat     = errors.New("sent input without having a seat")
	ErrInputOrder = errors.New("sent inputs out of order")
	ErrInputFlood = errors.New("sent too many inputs")
	ErrFarOffTick = errors.New("sent input for a far-off tick")
	ErrFalseAck   = errors.New("acknowledged what was never sent")
)

// Feed is the server's side of one player's connection: it queues their inputs
// and sends them their view. Each tick calls Input, steps the game, then calls
// Publish.
type Feed struct {
	out    Sender
	path   path
	seq    int // of the newest update
	sent   [history][]byte
	oldest int // the first update that sent still holds

	feedRound

	// Scratch space, kept so that a tick allocates nothing.
	codec                    wire.Codec
	report                   report
	update                   update
	snapshot                 snapshot
	expected, edits, payload []byte
}

// feedRound is the part of a feed that starts afresh with each round.
type feedRound struct {
	game   *games.Game
	round  int
	seated bool

	queue     []stamped
	lastStamp int
	receipt   receipt
	input     games.Input // of the current tick
	lag       uint8

	echo      int
	echoAt    time.Duration
	answerDue bool

	truth games.View
	// shadow is the last view sent, predicted as the player will predict it.
	// While the truth equals it there is nothing to say.
	shadow     games.View
	firstSeq   int // of this round
	acked      int
	awaited    int // a large update that must arrive before anything else goes
	sentTick   int
	newsSeq    int // the last update that told the player something new
	copiesLeft int
}

// NewFeed returns a feed that sends to out.
func NewFeed(out Sender) *Feed { return &Feed{out: out} }

// Begin starts a round, for a player who has a seat or only watches.
func (f *Feed) Begin(game *games.Game, round int, seated bool) {
	f.feedRound = feedRound{
		game: game, round: round % roundTags, seated: seated,
		truth: game.NewView(), shadow: game.NewView(), firstSeq: f.seq + 1,
	}
}

// Receive takes a report that arrived at a time counted from the round's tick
// 0. An error means that the player is broken or cheating.
func (f *Feed) Receive(data []byte, at time.Duration) error {
	r := &f.report
	if err := f.codec.Decode(data, r); err != nil {
		return err
	}
	if r.Ack > f.seq {
		return ErrFalseAck
	}
	// A report holds every input still unconfirmed, so an older one adds nothing.
	if !f.path.arrive(r.header) || f.game == nil || r.Round != f.round {
		return nil
	}
	f.acked, f.lag = max(f.acked, r.Ack), r.Lag
	f.echo, f.echoAt = echoTag(r.Seq), at
	f.answerDue = f.answerDue || r.Urgent || len(r.Inputs) > 0
	if len(r.Inputs) == 0 {
		return nil
	}
	if r.First > f.receipt.Received {
		return ErrInputOrder
	}
	for _, in := range r.Inputs[min(f.receipt.Received-r.First, len(r.Inputs)):] {
		switch {
		case in.Tick <= f.lastStamp:
			return ErrInputOrder
		case in.Tick > f.game.Ticks(at+MaxEarly):
			return ErrFarOffTick
		case !f.seated:
			return ErrNoSeat
		case len(f.queue) == MaxPending:
			return ErrInputFlood
		}
		f.queue, f.lastStamp = append(f.queue, in), in.Tick
		f.receipt.Received++
	}
	return nil
}

// Input returns what the player does in a tick.
func (f *Feed) Input(tick int) games.Input {
	var used int
	f.input, used = due(f.queue, tick, f.receipt.Held)
	for _, in := range f.queue[:used] {
		if in.Tick < tick {
			f.receipt.Late++
			f.answerDue = true
		}
	}
	f.queue = slices.Delete(f.queue, 0, used)
	f.receipt.Applied += used
	f.receipt.Held = f.input.Held
	f.input.Lag = f.lag
	return f.input
}

// Publish tells the player how a tick looks from a point of view, if there is
// reason to.
func (f *Feed) Publish(tick int, state games.State, from games.Seat) {
	first := f.seq < f.firstSeq
	if !first {
		advance(f.shadow, tick, f.input)
	}
	quiet := tick - f.sentTick
	if f.acked < f.awaited || !first && quiet < viewEvery(f.game.Traits) {
		return
	}
	state.Show(from, f.truth)
	f.snapshot.View = f.codec.Append(f.snapshot.View[:0], f.truth)
	f.expected = f.codec.Append(f.expected[:0], f.shadow)

	switch {
	case first || !bytes.Equal(f.snapshot.View, f.expected):
		f.newsSeq, f.copiesLeft = f.seq+1, copies-1
		f.truth, f.shadow = f.shadow, f.truth
	case f.path.lossy() && f.copiesLeft > 0 && f.acked < f.newsSeq && quiet >= copyEvery(f.game.Traits):
		f.copiesLeft--
	case !f.answerDue && quiet < f.game.Ticks(heartbeat):
		return
	}
	f.send(tick)
}

func (f *Feed) send(tick int) {
	f.seq++
	u := &f.update
	*u = update{header: header{Seq: f.seq, Round: f.round, Lossy: f.path.lossyInbound()}, Tick: tick}
	var base []byte
	if f.acked >= f.firstSeq && f.seq-f.acked < history {
		u.Base, base = f.seq-f.acked, f.sent[f.acked%history]
	}
	if f.echo != 0 {
		age := (f.game.Duration(tick) - f.echoAt).Milliseconds()
		u.Echo, u.Age = f.echo, int(min(max(age, -maxAge), maxAge))
	}
	f.snapshot.receipt = f.receipt
	kept := &f.sent[f.seq%history]
	// What came before the update acknowledged is no base any more. Reusing its
	// memory leaves a prompt player with a few views, not a whole history.
	if f.oldest = max(f.oldest, f.seq-history+1); *kept == nil && f.oldest < f.acked {
		*kept, f.sent[f.oldest%history] = f.sent[f.oldest%history], nil
		f.oldest++
	}
	*kept = f.codec.Append((*kept)[:0], &f.snapshot)
	f.edits = delta.Append(f.edits[:0], base, *kept)

	const headerRoom = 32 // bytes, with the label that the room adds
	large := len(f.edits) > link.MaxDatagram-headerRoom
	u.Delta, u.Urgent = f.edits, large || base == nil
	f.payload = f.codec.Append(f.payload[:0], u)
	if large {
		// One at a time: a slow player gets the newest view next, not a backlog.
		f.awaited = f.seq
		f.out.Send(f.payload)
	} else {
		f.out.SendDatagram(f.payload)
	}
	f.sentTick, f.echo, f.answerDue = tick, 0, false
}
