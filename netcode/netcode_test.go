package netcode

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"lancade/games"
	"lancade/games/fixture"
	"lancade/games/wire"
	"lancade/netcode/link"
)

// lane is one direction of a path, stepped by hand.
type lane struct {
	now           *time.Time
	delay, jitter time.Duration
	loss          float64
	chance        *rand.Rand
	flying        []flight
	sent, large   int
}

type flight struct {
	lands time.Time
	data  []byte
}

func (l *lane) Send(data []byte) {
	l.large++
	l.flying = append(l.flying, flight{l.now.Add(l.delay + l.jitter), bytes.Clone(data)})
}

func (l *lane) SendDatagram(data []byte) {
	if len(data) >= link.MaxDatagram {
		panic("a datagram leaves no room for its label")
	}
	l.sent++
	if l.chance.Float64() >= l.loss {
		stray := time.Duration((2*l.chance.Float64() - 1) * float64(l.jitter))
		l.flying = append(l.flying, flight{l.now.Add(l.delay + stray), bytes.Clone(data)})
	}
}

func (l *lane) land(deliver func([]byte)) {
	l.flying = slices.DeleteFunc(l.flying, func(f flight) bool {
		if f.lands.After(*l.now) {
			return false
		}
		deliver(f.data)
		return true
	})
}

// rig is a server and the player in seat 0, in steps of a millisecond. The
// server itself holds rival's keys for seat 1.
type rig struct {
	tb        testing.TB
	now, zero time.Time
	up, down  lane
	game      *games.Game
	state     games.State
	tick      int
	rival     games.Input
	feed      *Feed
	player    *Predictor
}

func newRig(tb testing.TB, oneWay, jitter time.Duration, loss float64, settings ...string) *rig {
	r := &rig{tb: tb, game: fixture.Game(), now: time.Unix(1e9, 0), tick: -120}
	r.zero = r.now.Add(-r.game.Duration(r.tick))
	r.up = lane{now: &r.now, delay: oneWay, jitter: jitter, loss: loss, chance: rand.New(rand.NewPCG(1, 2))}
	r.down = r.up
	values, err := r.game.Settings.Parse(append(settings, "seconds=600")...)
	if err != nil {
		tb.Fatal(err)
	}
	r.state = r.game.NewState(games.Setup{Seats: 2, Settings: values})
	r.feed, r.player = NewFeed(&r.down), NewPredictor(&r.up)
	r.feed.Begin(r.game, 1, true)
	r.player.Begin(r.game, 1, 0, true)
	r.run(4*time.Second, nil)
	return r
}

func roughRig(tb testing.TB) *rig { return newRig(tb, 75*time.Millisecond, 10*time.Millisecond, 0.05) }

// run passes time, and calls frame on every seventh millisecond: about 144 Hz.
func (r *rig) run(d time.Duration, frame func()) {
	for step := range d / time.Millisecond {
		r.now = r.now.Add(time.Millisecond)
		r.up.land(func(data []byte) {
			if err := r.feed.Receive(data, r.now.Sub(r.zero)); err != nil {
				r.tb.Fatalf("an honest player was accused: %v", err)
			}
		})
		if r.now.Sub(r.zero) >= r.game.Duration(r.tick+1) {
			r.tick++
			if inputs := []games.Input{r.feed.Input(r.tick), r.rival}; r.tick > 0 {
				r.state.Step(inputs)
			}
			r.feed.Publish(r.tick, r.state, 0)
		}
		r.down.land(func(data []byte) {
			if _, err := r.player.Receive(r.now, data); err != nil {
				r.tb.Fatalf("an honest server was accused: %v", err)
			}
		})
		if frame != nil && step%7 == 0 {
			frame()
		}
		r.player.Flush(r.now)
	}
}

func (r *rig) frame() Frame {
	frame, ok := r.player.Frame(r.now)
	if !ok {
		r.tb.Fatal("there is nothing to draw")
	}
	return frame
}

func (r *rig) truth() fixture.Walker {
	var view fixture.View
	r.state.Show(0, &view)
	return view.Walkers[0]
}

func walker(view games.View, seat int) fixture.Walker { return view.(*fixture.View).Walkers[seat] }

func blend(s Span, seat int) float64 {
	from, to := float64(walker(s.From, seat).X), float64(walker(s.To, seat).X)
	return from + (to-from)*s.Blend
}

// fidget changes keys about five times a second.
func (r *rig) fidget(d time.Duration) {
	var held uint16
	r.run(d, func() {
		if r.up.chance.IntN(28) == 0 {
			held ^= fixture.Walk
		}
		r.player.Steer(r.now, held, 0)
	})
	r.run(3*time.Second, nil)
}

func TestInputsAreOnTimeAndNeedNoCorrection(t *testing.T) {
	for name, r := range map[string]*rig{
		"rough":           roughRig(t),
		"500 ms each way": newRig(t, 500*time.Millisecond, 10*time.Millisecond, 0.05),
		"wired":           newRig(t, time.Millisecond, 0, 0),
	} {
		r.fidget(20 * time.Minute)
		s := r.player.Stats()
		if late := s.Inputs - s.InputsOnTime; s.Inputs < 1000 || late*1000 > s.Inputs || s.Corrections > 2*late {
			t.Errorf("%s: %+v", name, s)
		}
		if off := (s.RTT - 2*r.up.delay).Abs(); off > 2*time.Millisecond+r.up.jitter {
			t.Errorf("%s: the round trip reads %v", name, s.RTT)
		}
		if got := walker(r.frame().Own.To, 0); got.X < r.truth().X {
			t.Errorf("%s: the player is at %d, the server at %d", name, got.X, r.truth().X)
		}
	}
}

func TestAPressShowsAtOnceAndTwoInAFrameBothCount(t *testing.T) {
	r := roughRig(t)
	r.player.Steer(r.now, 0, 7)
	if got := walker(r.frame().Own.To, 0); got.LastPress != 7 {
		t.Errorf("the next frame shows %+v", got)
	}
	r.player.Steer(r.now, 0, 8)
	r.player.Steer(r.now, 0, 9)
	r.run(time.Second, nil)
	r.player.Steer(r.now, fixture.Walk, 0) // a tap shorter than a tick
	r.player.Steer(r.now, 0, 0)
	r.run(time.Second, nil)
	if got, want := r.truth(), (fixture.Walker{X: 1, Presses: 3, LastPress: 9}); got != want {
		t.Errorf("the server has %+v, want %+v", got, want)
	}
}

func TestPressesSurviveAnOutageOnceEach(t *testing.T) {
	r := roughRig(t)
	r.up.loss, r.down.loss = 1, 1
	for press := range uint16(5) {
		r.player.Steer(r.now, fixture.Walk, press+1)
		r.run(600*time.Millisecond, nil)
	}
	stale := walker(r.frame().Own.To, 0)
	r.up.loss, r.down.loss = 0, 0
	r.run(2*time.Second, nil)
	if got, s := r.truth(), r.player.Stats(); got.Presses != 5 || got.LastPress != 5 || s.InputsOnTime != 0 {
		t.Errorf("the server has %+v, and the player %+v", got, s)
	}
	if stale.X == 0 || stale.X > r.game.Ticks(MaxPrediction) {
		t.Errorf("in the outage the player got to %d", stale.X)
	}
}

func TestARevisionTellsByHowMuchThePictureWasOff(t *testing.T) {
	r := roughRig(t)
	r.up.loss = 1
	r.player.Steer(r.now, fixture.Walk, 0)
	pressed, taken := r.player.lastStamp, 0
	draw := func() {
		if f := r.frame(); f.Revised != nil {
			taken += walker(f.Revised, 0).X - walker(f.Own.To, 0).X
		}
	}
	r.run(400*time.Millisecond, draw)
	r.up.loss = 0
	r.run(time.Second, draw)
	if late := r.tick - pressed + 1 - r.truth().X; late < 10 || taken != late {
		t.Errorf("the input was %d ticks late, and revisions took back %d steps", late, taken)
	}
}

func TestAKeyPressedBetweenTwoFramesOfATickIsNoRevision(t *testing.T) {
	r := newRig(t, 5*time.Millisecond, 0, 0)
	revisions, held := 0, uint16(0)
	for range 40 {
		r.frame()
		held ^= fixture.Walk
		r.player.Steer(r.now, held, 0)
		r.run(310*time.Millisecond, func() {})
		if f := r.frame(); f.Revised != nil {
			revisions++
			if was, is := walker(f.Revised, 0).X, walker(f.Own.To, 0).X; was != is {
				t.Fatalf("revised from %d to %d, though every input was on time", was, is)
			}
		}
	}
	if revisions == 0 {
		t.Error("no update came")
	}
}

func TestTheLeadFollowsThePath(t *testing.T) {
	r := newRig(t, 5*time.Millisecond, 0, 0)
	for _, oneWay := range []time.Duration{90 * time.Millisecond, 400 * time.Millisecond, 10 * time.Millisecond} {
		r.up.delay, r.down.delay = oneWay, oneWay
		r.run(25*time.Second, func() { r.frame() })
		lead := time.Duration(r.frame().Tick*float64(r.game.Duration(1))) - r.now.Sub(r.zero)
		if lead < oneWay || lead > oneWay+35*time.Millisecond {
			t.Errorf("at %v each way the player is %v ahead", oneWay, lead)
		}
	}
}

func TestEveryoneMovesSmoothly(t *testing.T) {
	r := roughRig(t)
	r.rival.Held = fixture.Walk
	r.player.Steer(r.now, fixture.Walk, 0)
	r.run(time.Second, nil)
	const stride = 0.007 * 60 // cells per frame
	var own, other float64
	frames, ownJerks, otherJerks := 0, -1, -1
	r.run(time.Minute, func() {
		f := r.frame()
		frames++
		ownJerks += bit(math.Abs(blend(f.Own, 0)-own-stride) > stride/4)
		otherJerks += bit(math.Abs(blend(f.Others, 1)-other-stride) > stride/4)
		own, other = blend(f.Own, 0), blend(f.Others, 1)
	})
	if ownJerks > 0 || otherJerks*100 > frames {
		t.Errorf("in %d frames the player jerked %d times and the rival %d", frames, ownJerks, otherJerks)
	}
}

func TestSomeoneWhoSetsOffAfterASilenceDoesNotJump(t *testing.T) {
	r := newRig(t, 20*time.Millisecond, 0, 0)
	last := 0.0
	for phase := range 20 {
		r.rival.Held ^= fixture.Walk
		r.run(time.Duration(700+13*phase)*time.Millisecond, func() {
			at := blend(r.frame().Others, 1)
			if at < last || at-last > 0.5 {
				t.Fatalf("the rival went from %.2f to %.2f in a frame", last, at)
			}
			last = at
		})
	}
	if last == 0 {
		t.Error("the rival never moved")
	}
}

func TestWhatThePlayerCanWorkOutIsNotSent(t *testing.T) {
	r := newRig(t, 20*time.Millisecond, 0, 0)
	r.player.Steer(r.now, fixture.Walk, 0)
	before := r.down.sent
	r.run(10*time.Second, nil)
	if sent := r.down.sent - before; sent > 42 || r.truth().X < 590 {
		t.Errorf("%d updates for %d steps; the heartbeat is 40", sent, r.truth().X)
	}
}

func TestLargeViewsArriveWithoutABacklog(t *testing.T) {
	r := newRig(t, 700*time.Millisecond, 0, 0.05, "ballast=20000")
	r.run(30*time.Second, func() {
		if n := len(slices.DeleteFunc(slices.Clone(r.down.flying), func(f flight) bool { return len(f.data) < 1000 })); n > 1 {
			t.Fatalf("%d large views are on their way", n)
		}
	})
	view, tick := r.player.Confirmed()
	if len(view.(*fixture.View).Ballast) != 20000 || r.tick-tick > 180 || r.down.large < 10 {
		t.Errorf("after %d large views the player is %d ticks behind", r.down.large, r.tick-tick)
	}
}

func TestFalseReportsAreNamed(t *testing.T) {
	inputs := func(first, count int) (list []stamped) {
		for i := range count {
			list = append(list, stamped{Tick: first + i})
		}
		return list
	}
	for want, reports := range map[error][]report{
		ErrFalseAck:   {{Ack: 1}},
		ErrFarOffTick: {{Inputs: inputs(1000, 1)}},
		ErrInputOrder: {{Inputs: inputs(9, 1)}, {First: 1, Inputs: inputs(9, 1)}},
		ErrInputFlood: {{Inputs: inputs(1, MaxPending)}, {First: MaxPending, Inputs: inputs(200, 1)}},
		ErrNoSeat:     {{Inputs: inputs(1, 1)}},
	} {
		feed := NewFeed(nil)
		feed.Begin(fixture.Game(), 0, !errors.Is(want, ErrNoSeat))
		var got error
		for i, r := range reports {
			r.Seq = i + 1
			got = feed.Receive(wire.Encode(&r), 0)
		}
		if !errors.Is(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestSteadyPlayAllocatesNothing(t *testing.T) {
	r := newRig(t, time.Millisecond, 0, 0)
	r.rival.Held = fixture.Walk
	r.run(20*time.Second, func() { r.frame() })
	before := r.down.sent + r.up.sent
	const runs = 4
	allocs := testing.AllocsPerRun(runs, func() { r.run(time.Second, func() { r.frame() }) })
	// The rig itself copies each packet, and makes a slice of inputs per tick.
	if ours := allocs - float64(r.down.sent+r.up.sent-before)/(runs+1) - 60; ours > 1 {
		t.Errorf("%.0f allocations a second", ours)
	}
}

func FuzzPackets(f *testing.F) {
	seeds := roughRig(f)
	seeds.player.Steer(seeds.now, 1, 1)
	seeds.run(80*time.Millisecond, func() {
		for _, packet := range slices.Concat(seeds.up.flying, seeds.down.flying) {
			f.Add(packet.data)
		}
	})
	f.Fuzz(func(t *testing.T, data []byte) {
		r := roughRig(t)
		if r.feed.Receive(data, r.now.Sub(r.zero)) == nil {
			r.feed.Input(r.tick + 1)
			r.feed.Publish(r.tick+1, r.state, 0)
		}
		r.player.Overhear(1, data)
		if _, err := r.player.Receive(r.now, data); err == nil {
			r.player.Steer(r.now, 1, 2)
			r.frame()
		}
	})
}

func TestAServerThatSkipsTicksCannotMakeAWatcherPredictThem(t *testing.T) {
	const leap = 1_000_000
	r := newRig(t, 0, 0, 0)
	r.feed.Begin(r.game, 2, false)
	r.player.Begin(r.game, 2, 0, false)
	// These put the watcher's clock half a leap past the first of them.
	ticks := []int{1, leap}
	for i := range 6 {
		ticks = append(ticks, 2*leap+i*r.game.TickRate)
	}
	r.down.flying = nil
	for _, tick := range ticks {
		r.feed.Publish(tick, r.state, games.Watcher)
	}
	r.down.land(func(data []byte) {
		if _, err := r.player.Receive(r.now, data); err != nil {
			t.Fatal(err)
		}
	})
	r.now = r.now.Add(time.Millisecond)
	if got, want := r.frame().Tick, float64(1+r.game.Ticks(MaxPrediction)); got != want {
		t.Errorf("predicted from tick 1 up to %.0f, want %.0f", got, want)
	}
}
