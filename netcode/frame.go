package netcode

import (
	"math"
	"slices"
	"time"

	"lancade/games"
)

// Frame is what to draw at one instant. Its views are not to be changed, and
// hold until the next call of [Predictor.Frame].
type Frame struct {
	// Game is whose views these are. After a change of host, a round's number may
	// come again with another.
	Game *games.Game
	// Tick is the instant, in ticks played; in the round's first countdown it is
	// negative. A player is ahead of the server by the time that an input takes
	// to get there. A watcher is a little behind it.
	Tick float64
	// Wait is the ticks left of a countdown, during which the views stand still.
	// After it, it goes negative.
	Wait float64
	// Own is the predicted ticks on either side of Tick. Own.To already includes
	// a key pressed just now.
	Own Span
	// Others is the server's views on either side of a moment in the recent past.
	// Only games whose others are [games.Interpolated] have it.
	Others Span
	// Confirmed is the server's newest view. Deaths, scores and whatever else
	// should never be taken back come from here.
	Confirmed games.View
	// Revised is set when an update or a hint has come since the last frame. It is what
	// Own.To would have been without that update: a drawing adds the difference
	// to an offset that it then fades out, and so corrections glide.
	Revised games.View
}

// Span is two views and a point between them.
type Span struct {
	From, To games.View
	Blend    float64 // 0 at From, 1 at To
}

// screen holds the views that frames lend out. Updates never touch them, so
// the window can draw while the network goes on.
type screen struct {
	from, to, revised               games.View
	confirmed, othersFrom, othersTo cached

	// How the last frame's from came about, and the inputs that follow it. They
	// are kept here since an update may confirm them before the next frame.
	base, tick, hints int
	held              uint16
	inputs            []stamped
}

// cached is a view that is decoded again only for another moment.
type cached struct {
	seq  int
	view games.View
}

// Frame returns what to draw now, or false before the round's first update.
func (p *Predictor) Frame(now time.Time) (Frame, bool) {
	if p.newest == nil {
		return Frame{}, false
	}
	s := &p.screen
	if s.to == nil {
		s.from, s.to, s.revised = p.game.NewView(), p.game.NewView(), p.game.NewView()
	}
	frame := Frame{Game: p.game, Tick: p.position(now), Confirmed: p.cache(&s.confirmed, p.newest)}
	base := p.newest
	if !p.steering() {
		base, _ = p.around(frame.Tick)
		// The server chooses how far apart its views are, so that must not bound the work.
		frame.Tick = min(max(frame.Tick, float64(base.tick)), float64(base.tick+p.game.Ticks(MaxPrediction)))
	}
	tick := int(math.Floor(frame.Tick))

	if s.base != 0 && (s.base != base.seq || s.hints != p.hintCount) && tick >= s.tick && tick-s.tick <= p.game.Ticks(MaxPrediction) {
		s.revised, s.from = s.from, s.revised
		p.replay(s.revised, s.tick, tick+1, s.held, s.inputs)
		frame.Revised = s.revised
	}

	p.load(s.from, base)
	s.held = p.replay(s.from, base.tick, tick, base.Held, p.pending)
	p.load(s.to, base)
	p.replay(s.to, base.tick, tick+1, base.Held, p.pending)
	s.base, s.tick, s.hints = base.seq, tick, p.hintCount
	s.inputs = slices.DeleteFunc(append(s.inputs[:0], p.pending...), func(in stamped) bool { return in.Tick <= tick })
	p.tell(s.to, tick+1)
	frame.Own = Span{From: s.from, To: s.to, Blend: frame.Tick - float64(tick)}

	if p.game.Others == games.Interpolated {
		frame.Others = p.interpolate(p.past.read(now).Seconds() * float64(p.game.TickRate))
	}
	frame.Tick, frame.Wait = p.shown(frame.Tick), -frame.Tick
	return frame, true
}

// shown turns ticks since the countdown, which packets count in, into ticks played.
func (p *Predictor) shown(tick float64) float64 {
	if p.start > 0 {
		return max(tick, 0) + float64(p.start)
	}
	return tick
}

func (p *Predictor) interpolate(tick float64) Span {
	before, after := p.around(tick)
	span := Span{From: p.cache(&p.screen.othersFrom, before), To: p.cache(&p.screen.othersTo, after)}
	start := before.tick
	if after.seq == before.seq+1 {
		// Nothing was lost, so the server's silence means that nothing changed
		// until its last chance to say so.
		start = max(start, after.tick-viewEvery(p.game.Traits))
	}
	if after.tick > start {
		span.Blend = min(max((tick-float64(start))/float64(after.tick-start), 0), 1)
	}
	return span
}

// around returns the moments on either side of a tick. Beyond either end of
// those kept, it returns the nearest one twice.
func (p *Predictor) around(tick float64) (before, after *moment) {
	after = p.newest
	for seq := p.newest.seq; seq > p.newest.seq-history; seq-- {
		if m := p.moment(seq); m != nil {
			if float64(m.tick) <= tick {
				return m, after
			}
			after = m
		}
	}
	return after, after
}

func (p *Predictor) cache(c *cached, m *moment) games.View {
	if c.view == nil {
		c.view = p.game.NewView()
	}
	if c.seq != m.seq {
		p.load(c.view, m)
		c.seq = m.seq
	}
	return c.view
}

func (p *Predictor) load(view games.View, m *moment) {
	_ = p.codec.Decode(m.View, view) // these bytes decoded when they arrived
}
