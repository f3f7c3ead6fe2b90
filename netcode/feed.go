package netcode

import (
	"bytes"
	"errors"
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

	queue  *Queue
	shared bool  // see Share
	offer  Offer // the newest, for a shared queue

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
		game: game, round: round % roundTags, seated: seated, queue: new(Queue),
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
	f.acked = max(f.acked, r.Ack)
	f.echo, f.echoAt = echoTag(r.Seq), at
	f.answerDue = f.answerDue || r.Urgent || len(r.Inputs) > 0

	offer := Offer{lag: r.Lag, first: r.First, inputs: r.Inputs}
	switch news, err := f.queue.news(&offer); {
	case err != nil:
		return err
	case len(news) > 0 && news[len(news)-1].Tick > f.game.Ticks(at+MaxEarly):
		return ErrFarOffTick
	case len(news) > 0 && !f.seated:
		return ErrNoSeat
	case f.shared:
		f.offer = Offer{lag: r.Lag, first: f.queue.receipt.Received, inputs: append(f.offer.inputs[:0], news...)}
	default:
		f.queue.Take(&offer)
	}
	return nil
}

// Input returns what the player does in a tick.
func (f *Feed) Input(tick int) games.Input { return f.queue.Input(tick) }

// Share, after Begin, gives the feed a queue that others fill and drain. The
// player is told only what has happened to that queue.
func (f *Feed) Share(queue *Queue) { f.queue, f.shared, f.offer.lag = queue, true, queue.lag }

// Offer returns what a shared queue still lacks, if anything. It holds until the
// next Receive.
func (f *Feed) Offer() (Offer, bool) {
	if !f.shared {
		return Offer{}, false
	}
	const most = 16 // inputs; with a thousand seats that still fits one message
	news, _ := f.queue.news(&f.offer)
	offer := Offer{lag: f.offer.lag, first: f.queue.receipt.Received, inputs: news[:min(len(news), most)]}
	return offer, len(news) > 0 || offer.lag != f.queue.lag
}

// Pass takes the place of Publish for a tick in which nothing is to be sent.
func (f *Feed) Pass(tick int) {
	if f.seq >= f.firstSeq {
		advance(f.shadow, tick, f.queue.input)
	}
}

// Publish tells the player how a tick looks from a point of view, if there is
// reason to, and reports whether there was.
func (f *Feed) Publish(tick int, state games.State, from games.Seat) bool {
	f.Pass(tick)
	first, quiet := f.seq < f.firstSeq, tick-f.sentTick
	if f.acked < f.awaited || !first && quiet < viewEvery(f.game.Traits) {
		return false
	}
	state.Show(from, f.truth)
	f.snapshot.View = f.codec.Append(f.snapshot.View[:0], f.truth)
	f.expected = f.codec.Append(f.expected[:0], f.shadow)

	told, now := f.snapshot.receipt, f.queue.receipt
	f.answerDue = f.answerDue || now.Received != told.Received || now.Late != told.Late

	switch {
	case first || !bytes.Equal(f.snapshot.View, f.expected):
		f.newsSeq, f.copiesLeft = f.seq+1, copies-1
		f.truth, f.shadow = f.shadow, f.truth
	case f.path.lossy() && f.copiesLeft > 0 && f.acked < f.newsSeq && quiet >= copyEvery(f.game.Traits):
		f.copiesLeft--
	case !f.answerDue && quiet < f.game.Ticks(heartbeat):
		return false
	}
	f.send(tick)
	return true
}

func (f *Feed) send(tick int) {
	f.seq++
	u := &f.update
	*u = update{Seq: f.seq, Round: f.round, Lossy: f.path.lossyInbound(), Tick: tick}
	var base []byte
	if f.acked >= f.firstSeq && f.seq-f.acked < history {
		u.Base, base = f.seq-f.acked, f.sent[f.acked%history]
	}
	if f.echo != 0 {
		age := (f.game.Duration(tick) - f.echoAt).Milliseconds()
		u.Echo, u.Age = f.echo, int(min(max(age, -maxAge), maxAge))
	}
	f.snapshot.receipt = f.queue.receipt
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
