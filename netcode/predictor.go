package netcode

import (
	"bytes"
	"errors"
	"slices"
	"time"

	"lancade/games"
	"lancade/games/wire"
	"lancade/netcode/delta"
)

// ErrFalseUpdate means that the server contradicts itself.
var ErrFalseUpdate = errors.New("an update does not follow from those before it")

// Predictor is the player's side of a connection. It sends inputs, takes
// updates, and works out what to show at any instant.
type Predictor struct {
	out     Sender
	path    path
	seq     int                     // of the newest report
	sentAt  [echoTags + 1]time.Time // by echo tag
	moments [history]moment         // by update number
	before  int                     // the number of the last update on earlier links; see Move
	stats   Stats                   // without the current round's receipt

	predictorRound

	// Scratch space, kept so that a frame allocates nothing.
	codec                 wire.Codec
	update                update
	report                report
	self                  self
	payload, mine, theirs []byte
}

// predictorRound is the part of a predictor that starts afresh with each round.
type predictorRound struct {
	game   *games.Game
	round  int
	start  int
	seated bool

	lead, past clock
	newest     *moment // nil until the first update
	firstSeq   int
	confirmed  games.View // newest, decoded
	scratch    games.View

	pending   []stamped // inputs that newest does not include
	dropped   int       // inputs that it does
	held      uint16
	lastStamp int
	actedTick int // the last tick for which a bot was asked
	lag       uint8

	reportedAt time.Time
	copiesLeft int

	screen screen
	gossip
}

// moment is one update, decoded as far as its snapshot.
type moment struct {
	seq, tick int
	data      []byte
	snapshot
}

// Stats describes how a connection has gone.
type Stats struct {
	Inputs       int // changes of input sent
	InputsOnTime int // applied on the tick for which they were predicted
	Corrections  int // updates that disagreed with the player's own predicted part
	Updates      int
	UpdatesLost  int
	RTT          time.Duration // smoothed; 0 until measured
}

// NewPredictor returns a predictor that sends to out.
func NewPredictor(out Sender) *Predictor { return &Predictor{out: out} }

// Begin starts a round, for a player who has a seat or only watches. Start is
// how many ticks of it were played before its countdown.
func (p *Predictor) Begin(game *games.Game, round, start int, seated bool) {
	p.stats.InputsOnTime = p.Stats().InputsOnTime
	p.predictorRound = predictorRound{
		game: game, round: round % roundTags, start: start, seated: seated, lead: clock{ahead: true},
		confirmed: game.NewView(), scratch: game.NewView(),
	}
}

// Renew returns a predictor for a new link, which carries on this one's totals.
func (p *Predictor) Renew(out Sender) *Predictor { return &Predictor{out: out, stats: p.Stats()} }

// Move carries on over a new link, to a server that has the same [Queue]. The
// picture and the inputs still unconfirmed stay as they are.
func (p *Predictor) Move(out Sender) {
	p.out, p.before, p.seq = out, p.path.newest, 0
	p.reportedAt, p.copiesLeft = time.Time{}, copies
}

// Stats returns the totals so far.
func (p *Predictor) Stats() Stats {
	stats := p.stats
	stats.Updates, stats.UpdatesLost = stats.Updates+p.path.newest, stats.UpdatesLost+p.path.missed
	if p.newest != nil {
		stats.InputsOnTime += p.newest.Applied - p.newest.Late
	}
	return stats
}

// Confirmed returns the server's newest view and its tick, or nil before the
// first. The next update overwrites it.
func (p *Predictor) Confirmed() (games.View, int) {
	if p.newest == nil {
		return nil, 0
	}
	return p.confirmed, int(p.shown(float64(p.newest.tick)))
}

// Receive takes an update, and reports whether there is a newer view for it.
// An error means that the server is broken.
func (p *Predictor) Receive(now time.Time, data []byte) (bool, error) {
	u := &p.update
	if err := p.codec.Decode(data, u); err != nil {
		return false, err
	}
	u.Seq += p.before
	// An update may overtake the reliable message that announces its round.
	if !p.path.arrive(u.header) || p.game == nil || u.Round != p.round {
		return false, nil
	}
	previous := p.newest
	if err := p.unpack(u); err != nil {
		p.newest = nil
		return false, err
	}
	p.reconcile(previous)
	p.setClocks(now, u)
	// Replying to an update lets the transport's own acknowledgement ride along.
	if u.Urgent || now.Sub(p.reportedAt) >= heartbeat*3/4 {
		p.send(now)
	}
	return true, nil
}

// unpack makes an update the newest moment.
func (p *Predictor) unpack(u *update) error {
	var base []byte
	if u.Base != 0 {
		m := p.moment(u.Seq - u.Base)
		if m == nil {
			return ErrFalseUpdate
		}
		base = m.data
	}
	if p.newest == nil {
		p.firstSeq = u.Seq
	} else if u.Tick <= p.newest.tick {
		return ErrFalseUpdate
	}
	m := &p.moments[u.Seq%history]
	var err error
	if m.data, err = delta.Apply(m.data[:0], base, u.Delta, MaxView); err != nil {
		return err
	}
	if err := p.codec.Decode(m.data, &m.snapshot); err != nil {
		return err
	}
	if m.Applied < p.dropped || m.Received > p.dropped+len(p.pending) {
		return ErrFalseUpdate
	}
	m.seq, m.tick = u.Seq, u.Tick
	// The view before this one stays in scratch, for reconcile to compare.
	p.confirmed, p.scratch = p.scratch, p.confirmed
	p.newest = m
	return p.codec.Decode(m.View, p.confirmed)
}

// moment returns an update of this round by its number, if it is still kept.
func (p *Predictor) moment(seq int) *moment {
	if p.newest == nil || seq < p.firstSeq || p.moments[seq%history].seq != seq {
		return nil
	}
	return &p.moments[seq%history]
}

// reconcile counts a correction if the newest view is not what the previous
// one led to, and drops the inputs that it includes.
func (p *Predictor) reconcile(previous *moment) {
	applied := p.newest.Applied
	if previous != nil && previous != p.newest && p.seated &&
		p.newest.tick-previous.tick <= p.game.Ticks(MaxPrediction) {
		p.replay(p.scratch, previous.tick, p.newest.tick, previous.Held, p.pending)
		p.mine, p.theirs = p.encodeSelf(p.mine, p.scratch), p.encodeSelf(p.theirs, p.confirmed)
		if !bytes.Equal(p.mine, p.theirs) {
			p.stats.Corrections++
		}
	}
	p.pending = slices.Delete(p.pending, 0, applied-p.dropped)
	p.dropped = applied
}

// replay predicts the ticks after from, up to and including to. It returns
// the controls held at the end.
func (p *Predictor) replay(view games.View, from, to int, held uint16, queue []stamped) uint16 {
	for tick := from + 1; tick <= to; tick++ {
		in, used := due(queue, tick, held)
		advance(view, tick, in)
		p.hear(view, tick)
		held, queue = in.Held, queue[used:]
	}
	return held
}

// self is the part of a view that its viewer steers.
type self struct{ view games.View }

func (s *self) Code(c *wire.Codec) { s.view.CodeSelf(c) }

func (p *Predictor) encodeSelf(buf []byte, view games.View) []byte {
	p.self.view = view
	return p.codec.Append(buf[:0], &p.self)
}

// Margins beyond what the samples show, for the machines' own scheduling.
const (
	leadMargin = 6 * time.Millisecond
	pastMargin = 2 * time.Millisecond
)

func (p *Predictor) setClocks(now time.Time, u *update) {
	at := p.game.Duration(u.Tick)
	lead, past := leadMargin, pastMargin
	if p.path.lossy() {
		// Leave time for the last copy of an input, and the second copy of news.
		lead += (copies - 1) * inputGap
		past += p.game.Duration(copyEvery(p.game.Traits))
	}
	if p.game.Others == games.Interpolated {
		past += p.game.Duration(viewEvery(p.game.Traits)) // there must be a next view to move toward
	}
	p.past.observe(now, now.Add(-at), past)

	if sent := p.sentAt[u.Echo]; !sent.IsZero() {
		age := time.Duration(u.Age) * time.Millisecond
		p.lead.observe(now, sent.Add(age-at), lead)
		rtt := max(now.Sub(sent)-age, 0)
		if p.stats.RTT == 0 {
			p.stats.RTT = rtt
		}
		p.stats.RTT += (rtt - p.stats.RTT) / 8
	}
	if p.lead.set() {
		// Lag enters the rules, so it moves only when it is clearly wrong.
		lag := min(max(p.game.Ticks(p.lead.read(now)-p.past.read(now))+1, 0), 255)
		if lag > int(p.lag) || lag < int(p.lag)-1 {
			p.lag = uint8(lag)
		}
	}
}
