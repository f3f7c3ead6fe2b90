package feel

import (
	"math"
	"testing"
	"testing/synctest"
	"time"

	"lancade/games"
	"lancade/games/dice"
	"lancade/games/hideseek"
	"lancade/lobby/room"
	"lancade/lobby/roomtest"
	"lancade/lobby/server"
	"lancade/netcode"
	"lancade/netcode/simlink"
)

// seekTick is what really happened in one tick.
type seekTick struct {
	at       [hideseek.MaxSeats]hideseek.Vec
	held     [hideseek.MaxSeats]uint16
	touching hideseek.Set // bumped, or was caught
}

// seekSpy records a round.
type seekSpy struct {
	games.State
	view  hideseek.View
	ticks []seekTick // by tick
}

func gap(a, b hideseek.Vec) float64 { return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) }

// touches reports whether a living player is against another, give or take a tick's move.
func touches(v *hideseek.View, seat games.Seat) bool {
	living := v.Present &^ v.With(hideseek.Ghost)
	for other := range living.All() {
		if other != seat && living.Has(seat) && gap(v.Positions[seat], v.Positions[other]) < 2*hideseek.Radius+60 {
			return true
		}
	}
	return false
}

func (s *seekSpy) Step(inputs []games.Input) {
	s.State.Step(inputs)
	s.Show(games.Watcher, &s.view)
	var t seekTick
	for seat := range s.view.Present.All() {
		t.at[seat], t.held[seat] = s.view.Positions[seat], inputs[seat].Held
		if touches(&s.view, seat) || s.view.Fates[seat].Tick == s.view.Tick {
			t.touching |= 1 << seat
		}
	}
	s.ticks = append(s.ticks, t)
}

// seekEvent is something on a player's screen, to be judged against the truth.
type seekEvent struct {
	round int
	seat  games.Seat
	from  int // the oldest tick that it can stem from
	tick  int
	held  uint16
}

// seekStep is how far another player was drawn to move in one frame.
type seekStep struct {
	seekEvent
	frame int
	speed float64 // units a tick
}

// seekPlayer plays by the screen as a bot would, but with a person's restless keys.
type seekPlayer struct {
	guest roomtest.Guest
	hertz int
	dice  dice.Dice
	bot   games.Bot
	round int

	held               uint16
	keepUntil, bumped  int // ticks
	known              int // the tick of the newest view at the last frame
	drawn              [hideseek.MaxSeats]struct{ x, y float64 }
	inSight            hideseek.Set
	frames, lag, views int

	inputs, corrections []seekEvent
	steps               []seekStep
}

func (p *seekPlayer) frame() {
	now := p.guest.Snapshot()
	if now.Phase != room.Playing {
		if !now.Me.Ready {
			p.guest.Do(&room.Ready{On: true})
		}
		return
	}
	if p.round != now.Round.Number {
		p.round, p.bot = now.Round.Number, now.Rules.NewBot(now.Settings, p.dice.Seed())
		p.held, p.keepUntil, p.bumped, p.known, p.inSight = 0, 0, 0, 0, 0
	}
	frame, ok := p.guest.Frame(p.round)
	if !ok || frame.Tick < 1 || frame.Own.To.(*hideseek.View).Over() {
		return
	}
	v := frame.Own.To.(*hideseek.View)
	here := seekEvent{round: p.round, seat: v.Seat, from: p.known, tick: v.Tick}
	if old, ok := frame.Revised.(*hideseek.View); ok && old.Positions[v.Seat] != v.Positions[v.Seat] && p.bumped < p.known {
		p.corrections = append(p.corrections, here)
	}
	if touches(v, v.Seat) {
		p.bumped = v.Tick
	}
	p.known = frame.Confirmed.(*hideseek.View).Tick
	p.watch(frame.Others, v)

	if here.held = p.bot.Act(v).Held; p.dice.Below(p.hertz) == 0 && v.Tick >= p.keepUntil {
		here.held = here.held&hideseek.Sneak | uint16(1+2*p.dice.Below(8))
	}
	if here.held != p.held && v.Tick >= p.keepUntil {
		p.held, p.keepUntil, p.inputs = here.held, v.Tick+6, append(p.inputs, here)
	}
	p.guest.Steer(p.held, 0)
}

// watch notes how the others move on screen.
func (p *seekPlayer) watch(others netcode.Span, own *hideseek.View) {
	from, to := others.From.(*hideseek.View), others.To.(*hideseek.View)
	blend := func(a, b int) float64 { return float64(a) + float64(b-a)*others.Blend }
	inSight, tick := from.Present&to.Present&^(1<<own.Seat), int(blend(from.Tick, to.Tick))
	p.frames++
	for seat := range inSight.All() {
		x, y := blend(from.Positions[seat].X, to.Positions[seat].X), blend(from.Positions[seat].Y, to.Positions[seat].Y)
		if last := p.drawn[seat]; p.inSight.Has(seat) {
			speed := math.Hypot(x-last.x, y-last.y) * float64(p.hertz) / hideseek.TickRate
			p.steps = append(p.steps, seekStep{seekEvent{round: p.round, seat: seat, tick: tick}, p.frames, speed})
		}
		p.drawn[seat].x, p.drawn[seat].y = x, y
	}
	if p.inSight = inSight; to.Tick-from.Tick == hideseek.ViewEvery {
		p.lag, p.views = p.lag+own.Tick-tick, p.views+1
	}
}

type seekFeel struct {
	inputs, onTime     int
	corrections        int // with no touch on the player's own screen
	unexplained        int // of those, with no late input and no touch on the server either
	frames, rough      int // with another player on the move, and with one who jumped or stalled
	lag, views         int // ticks by which the others trail, summed over some views
	catches            int
	bytesDown, bytesUp float64 // per guest and second, with overhead
}

func measureSeek(t *testing.T, seats int, length time.Duration, link func(seed uint64) simlink.Conditions, seed uint64) (feel seekFeel) {
	synctest.Test(t, func(t *testing.T) {
		game, rounds := hideseek.Game(), []*seekSpy{nil}
		game.NewState = func(setup games.Setup) games.State {
			spy := &seekSpy{State: hideseek.Game().NewState(setup), ticks: make([]seekTick, 1)}
			rounds = append(rounds, spy)
			return spy
		}
		party := roomtest.Open(t, server.Config{
			Room: room.Config{Games: games.Catalog{game}, Game: game, StartWith: seats}, Secret: [32]byte{byte(seed)},
		})
		players := make([]*seekPlayer, seats)
		for i := range players {
			n := seed<<8 + uint64(i)
			p := &seekPlayer{guest: party.Join(string(rune('A'+i)), link(n)), hertz: []int{60, 75, 144}[i%3], dice: dice.New(dice.Seed{n})}
			players[i] = p
			party.Window(p.hertz, p.frame)
		}
		time.Sleep(length)
		party.Close()

		for _, p := range players {
			feel.judge(p, rounds)
			down, up := p.guest.Down.Sent(), p.guest.Up.Sent()
			feel.bytesDown += float64(down.Bytes+down.Packets*simlink.Overhead) / length.Seconds() / float64(seats)
			feel.bytesUp += float64(up.Bytes+up.Packets*simlink.Overhead) / length.Seconds() / float64(seats)
		}
		for _, round := range rounds[1:] {
			feel.catches += round.view.With(hideseek.Ghost).Len()
		}
	})
	return feel
}

func (f *seekFeel) judge(p *seekPlayer, rounds []*seekSpy) {
	var late []seekEvent
	for _, in := range p.inputs {
		if truth := rounds[in.round]; in.tick < truth.view.Tick { // else the round ended first
			f.inputs++
			if truth.ticks[in.tick].held[in.seat] == in.held {
				f.onTime++
			} else {
				late = append(late, in)
			}
		}
	}
	for _, c := range p.corrections {
		explained := false
		for _, in := range late {
			explained = explained || in.round == c.round && in.tick >= c.from-hideseek.TickRate/4 && in.tick <= c.tick
		}
		ticks := rounds[c.round].ticks
		for _, tick := range ticks[c.from:min(c.tick+1, len(ticks))] {
			explained = explained || tick.touching.Has(c.seat)
		}
		f.corrections, f.unexplained = f.corrections+1, f.unexplained+count(!explained)
	}

	const window, slowest, fastest = hideseek.ViewEvery, 31, 55 // ticks, and units a tick
	lastMoving, lastRough := 0, 0
	for _, step := range p.steps {
		ticks := rounds[step.round].ticks
		if step.tick <= window || step.tick+window >= len(ticks) {
			continue
		}
		at := func(offset int) hideseek.Vec { return ticks[step.tick+offset].at[step.seat] }
		moving := gap(at(-window), at(window)) > 2*window*slowest*0.9
		rough := step.speed > fastest*1.25 || moving && step.speed < slowest/4
		if (moving || rough) && step.frame != lastMoving {
			f.frames, lastMoving = f.frames+1, step.frame
		}
		if rough && step.frame != lastRough {
			f.rough, lastRough = f.rough+1, step.frame
		}
	}
	f.lag, f.views = f.lag+p.lag, f.views+p.views
}

func distant(seed uint64) simlink.Conditions {
	link := roomtest.Rough(seed)
	link.RTT = time.Second
	return link
}

func TestHideAndSeekIsSmoothOnBadLinks(t *testing.T) {
	needMinutes(t)
	for name, link := range map[string]func(uint64) simlink.Conditions{"rough": roomtest.Rough, "500 ms each way": distant} {
		t.Run(name, func(t *testing.T) {
			f := measureSeek(t, 5, 3*time.Minute, link, 1)
			if f.inputs < 1000 || f.frames < 5000 || f.catches == 0 {
				t.Fatalf("too little play to judge by: %+v", f)
			}
			if percent(f.onTime, f.inputs) < 99.5 || f.unexplained > 0 || percent(f.rough, f.frames) > 1 {
				t.Errorf("%+v", f)
			}
		})
	}
}

// TestHideAndSeekFigures prints the figures in docs/performance.md.
func TestHideAndSeekFigures(t *testing.T) {
	needFigures(t)
	const seats, length = 8, 20 * time.Minute
	for _, c := range []struct {
		name string
		link func(uint64) simlink.Conditions
	}{{"clean", clean}, {"rough", roomtest.Rough}, {"500 ms each way", distant}} {
		f := measureSeek(t, seats, length, c.link, 77)
		t.Logf("%s: %.2f%% of %d inputs on time (%.1f a second), %d corrections of which %d unexplained, "+
			"%.2f%% of %d frames smooth, others %.0f ms behind, %d catches, %.0f B/s down, %.0f up",
			c.name, percent(f.onTime, f.inputs), f.inputs, float64(f.inputs)/seats/length.Seconds(), f.corrections, f.unexplained,
			100-percent(f.rough, f.frames), f.frames, float64(f.lag)/float64(f.views)*1000/hideseek.TickRate, f.catches, f.bytesDown, f.bytesUp)
	}
}
