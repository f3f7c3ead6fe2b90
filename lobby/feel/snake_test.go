package feel

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"lancade/games"
	"lancade/games/dice"
	"lancade/games/grid"
	"lancade/games/snake"
	"lancade/games/wire"
	"lancade/lobby/client"
	"lancade/lobby/room"
	"lancade/lobby/roomtest"
	"lancade/lobby/server"
	"lancade/netcode"
	"lancade/netcode/link"
	"lancade/netcode/simlink"
)

// snakeMove is the head leaving a cell, as the server ran it or a player saw it.
type snakeMove struct {
	round, tick int
	from        snake.Spot
	heading     grid.Dir
	onArrival   bool // on the first cell after a border
	drawn       bool // the player's screen showed the head take it
}

// snakeSpy records what really happens in a round.
type snakeSpy struct {
	games.State
	round int
	view  snake.View
	moves *[]snakeMove
}

func (s *snakeSpy) Step(inputs []games.Input) {
	s.Show(games.Watcher, &s.view)
	before, lives := s.view.Head, s.view.Lives
	s.State.Step(inputs)
	s.Show(games.Watcher, &s.view)
	if after := s.view.Head; s.view.Lives < lives || s.view.Phase == snake.Moving && after.Spot != before.Spot {
		*s.moves = append(*s.moves, snakeMove{
			round: s.round, tick: s.view.Tick, from: before.Spot,
			heading: after.Heading,
		})
	}
}

// snakePlayer plays as a nervy person does: by the picture on screen, at any
// moment within a step, before the head has arrived, and now and then on a whim.
type snakePlayer struct {
	guest   roomtest.Guest
	dice    dice.Dice
	bot     games.Bot
	planned snake.Spot // the cell that the player has made up their mind about
	press   grid.Dir
	pressAt float64 // tick

	// What the screen showed of heads on their way in.
	warnedAt, ghostAt float64 // ticks; 0 for not now
	warnings, ghosts  []float64
	confirmedHere     bool

	seen              []snakeMove
	presses, nextShow int
}

func (p *snakePlayer) frame() {
	now := p.guest.Snapshot()
	if now.Phase != room.Playing {
		if !now.Me.Ready {
			p.guest.Do(&room.Ready{On: true})
		}
		return
	}
	frame, ok := p.guest.Frame(now.Round.Number)
	// The whole board, which ends a round, may overtake the status that says so.
	if !ok || frame.Tick < 0 || now.Round.Over || frame.Confirmed.(*snake.View).Seat < 0 {
		return
	}
	p.look(frame.Own.To.(*snake.View))
	p.timeBorder(frame)
	// What is on screen, run on to the head's arrival if it is on its way.
	var v snake.View
	_ = wire.Decode(wire.Encode(frame.Own.From), &v)
	for v.Incoming() && v.Phase <= snake.Poised {
		v.Predict(games.Input{})
	}
	if !v.Steering() || v.Phase > snake.Poised || v.Head.Turns[0] != grid.None {
		p.planned = snake.Spot{Seat: -1}
		return
	}
	if v.Head.Spot != p.planned {
		p.plan(&v, frame.Tick)
	}
	if p.press == grid.None || frame.Tick < p.pressAt {
		return
	}

	p.guest.Steer(0, uint16(p.press))
	frame, _ = p.guest.Frame(now.Round.Number)
	shown := frame.Own.To.(*snake.View)
	p.presses++
	if shown.Head.Turns[0] == p.press || shown.Entry.Turns[0] == p.press ||
		shown.Head.Heading == p.press || shown.Tiles[now.Seat].HeadLeft == shown.Tick {
		p.nextShow++
	}
	p.seen = append(p.seen, snakeMove{
		round: now.Round.Number, tick: v.NextStep, from: v.Head.Spot, heading: p.press, onArrival: arrived(&v),
	})
	p.press = grid.None
}

// look notes when the last turn pressed is drawn.
func (p *snakePlayer) look(v *snake.View) {
	if n := len(p.seen) - 1; n >= 0 && v.Tick >= p.seen[n].tick && v.Tick < p.seen[n].tick+2*v.Period {
		turn := &p.seen[n]
		turn.drawn = turn.drawn || slices.ContainsFunc(v.Tiles[v.Seat].Body, func(s snake.Segment) bool {
			return s.Point == turn.from.Cell && s.Out == turn.heading
		})
	}
}

// timeBorder notes for how long an entry was announced before the head showed,
// and for how long a head showed that never came.
func (p *snakePlayer) timeBorder(frame netcode.Frame) {
	v := frame.Own.To.(*snake.View)
	switch {
	case v.Steering():
		if p.ghostAt == 0 && arrived(v) && v.Phase == snake.Moving && !p.confirmedHere {
			p.ghostAt = frame.Tick
			p.warnings = append(p.warnings, frame.Tick-cmp.Or(p.warnedAt, frame.Tick))
		}
		p.confirmedHere = p.confirmedHere || frame.Confirmed.(*snake.View).Steering()
		p.warnedAt = 0
		return
	case !v.Incoming():
		p.warnedAt = 0
	case p.warnedAt == 0:
		p.warnedAt = frame.Tick
	}
	if p.ghostAt != 0 && !p.confirmedHere && v.Tiles[v.Seat].HeadLeft < int(p.ghostAt) {
		p.ghosts = append(p.ghosts, frame.Tick-p.ghostAt)
	}
	p.ghostAt, p.confirmedHere = 0, false
}

// arrived reports whether the head has just crossed a border.
func arrived(v *snake.View) bool {
	return !v.Board.Tile().Contains(v.Head.Cell.Step(v.Head.Heading.Opposite()))
}

func (p *snakePlayer) plan(v *snake.View, now float64) {
	p.planned, p.press = v.Head.Spot, grid.DirOf(p.bot.Act(v).Press)
	if p.press == grid.None && (p.dice.Below(16) == 0 || arrived(v) && p.dice.Below(2) == 0) {
		whim := v.Head.Heading.Turned(1 - 2*p.dice.Below(2))
		to := v.Head.Cell.Step(whim)
		_, open := v.Board.Neighbour(v.Seat, whim)
		if (open || v.Board.Tile().Contains(to)) &&
			!slices.ContainsFunc(v.Tiles[v.Seat].Body, func(s snake.Segment) bool { return s.Point == to }) {
			p.press = whim
		}
	}
	p.pressAt = now + (float64(v.NextStep)-now-1)*float64(p.dice.Below(101))/100
}

type snakeFeel struct {
	turns, exact            int       // turns seen, and those that happened on that cell
	arrivals, exactArrivals int       // the same, on the first cell after a border
	phantoms                int       // of the inexact, drawn for a head that the neighbour turned away at the last moment
	unused                  int       // pressed early for a head that neither came nor was drawn turning
	presses, nextFrame      int       // all presses, and those that showed on the next frame
	warnings, ghosts        []float64 // in ticks; see timeBorder
	inputs, onTime          int
	bytesDown, bytesUp      float64 // per guest and second, with overhead
}

func measureSnake(t *testing.T, seats int, length time.Duration, path func(seed uint64) simlink.Conditions, peers *roomtest.Switchboard, seed uint64, settings ...string) (feel snakeFeel) {
	synctest.Test(t, func(t *testing.T) {
		var moves []snakeMove
		game, rounds := snake.Game(), 0
		game.NewState = func(setup games.Setup) games.State {
			rounds++
			return &snakeSpy{State: snake.Game().NewState(setup), round: rounds, moves: &moves}
		}
		values, err := game.Settings.Parse(settings...)
		if err != nil {
			t.Fatal(err)
		}
		party := roomtest.Open(t, server.Config{
			Room: room.Config{Games: games.Catalog{game}, Game: game, Settings: values, StartWith: seats}, Secret: [32]byte{byte(seed)},
		})
		players := make([]*snakePlayer, seats)
		for i := range players {
			n := seed<<8 + uint64(i)
			cfg := client.Config{Name: string(rune('A' + i))}
			if peers != nil {
				cfg.Peers = peers
			}
			guest, err := party.Try(cfg, path(n))
			if err != nil {
				t.Fatal(err)
			}
			p := &snakePlayer{guest: guest, dice: dice.New(dice.Seed{n}), bot: game.NewBot(values, dice.Seed{n})}
			players[i] = p
			party.Window([]int{60, 75, 144}[i%3], p.frame)
		}
		time.Sleep(length)
		party.Close()

		for _, p := range players {
			feel.judge(p, moves)
			feel.warnings, feel.ghosts = append(feel.warnings, p.warnings...), append(feel.ghosts, p.ghosts...)
			stats, down, up := p.guest.Stats(), p.guest.Down.Sent(), p.guest.Up.Sent()
			feel.inputs, feel.onTime = feel.inputs+stats.Inputs, feel.onTime+stats.InputsOnTime
			feel.bytesDown += float64(down.Bytes+down.Packets*simlink.Overhead) / length.Seconds() / float64(seats)
			feel.bytesUp += float64(up.Bytes+up.Packets*simlink.Overhead) / length.Seconds() / float64(seats)
		}
	})
	return feel
}

func (f *snakeFeel) judge(p *snakePlayer, moves []snakeMove) {
	f.presses, f.nextFrame = f.presses+p.presses, f.nextFrame+p.nextShow
	last := moves[len(moves)-1]
	for _, seen := range p.seen {
		if seen.round == last.round && seen.tick > last.tick {
			continue // the measurement ended before it could happen
		}
		const slack = 15 // ticks, for a wait at a border
		i := slices.IndexFunc(moves, func(m snakeMove) bool {
			return m.round == seen.round && m.from == seen.from && max(m.tick-seen.tick, seen.tick-m.tick) <= slack
		})
		if i < 0 && !seen.drawn {
			f.unused++
			continue
		}
		happened := i >= 0 && moves[i].heading == seen.heading
		f.turns++
		f.exact += count(happened)
		f.arrivals += count(seen.onArrival)
		f.exactArrivals += count(seen.onArrival && happened)
		f.phantoms += count(i < 0)
	}
}

func TestSnakeTurnsHappenWhereTheyWereSeen(t *testing.T) {
	needMinutes(t)
	feel := measureSnake(t, 4, 8*time.Minute, roomtest.Rough, nil, 1)
	if feel.turns < 700 || feel.arrivals < 30 {
		t.Fatalf("too few turns to judge by: %+v", feel)
	}
	if feel.nextFrame != feel.presses {
		t.Errorf("%d of %d presses showed on the next frame", feel.nextFrame, feel.presses)
	}
	if share := percent(feel.exact, feel.turns); share < 99.5 {
		t.Errorf("%.2f%% of turns happened where they were seen, want 99.5%%", share)
	}
}

// TestSnakeFigures prints the figures in docs/performance.md.
func TestSnakeFigures(t *testing.T) {
	needFigures(t)
	for _, c := range []struct {
		name     string
		seats    int
		link     func(uint64) simlink.Conditions
		settings []string
	}{
		{"rough link, 4 players", 4, roomtest.Rough, nil},
		{"rough link, 8 players, wild, 8x8 tiles", 8, roomtest.Rough, []string{"speed=wild", "tile=8"}},
		{"clean link, 8 players", 8, clean, nil},
	} {
		f := measureSnake(t, c.seats, time.Hour, c.link, nil, 77, c.settings...)
		t.Logf("%s: %.2f%% of %d turns exact (%.2f%% of %d on arrival, %d phantoms, %d early presses unused), "+
			"%.2f%% shown on the next frame, %.2f%% on time, %.0f B/s down, %.0f up",
			c.name, percent(f.exact, f.turns), f.turns, percent(f.exactArrivals, f.arrivals), f.arrivals, f.phantoms, f.unused,
			percent(f.nextFrame, f.presses), percent(f.onTime, f.inputs), f.bytesDown, f.bytesUp)
	}
}

func meanMilliseconds(ticks []float64) float64 {
	sum := 0.0
	for _, t := range ticks {
		sum += t
	}
	return sum / float64(max(len(ticks), 1)) * 1000 / snake.TickRate
}

func TestNeighbourLinksWarnEarlier(t *testing.T) {
	needMinutes(t)
	without := measureSnake(t, 4, 3*time.Minute, roomtest.Rough, nil, 2)
	with := measureSnake(t, 4, 3*time.Minute, roomtest.Rough, &roomtest.Switchboard{Path: roomtest.Rough}, 2)
	if gain := meanMilliseconds(with.warnings) - meanMilliseconds(without.warnings); gain < 60 || percent(with.exact, with.turns) < 98.5 {
		t.Errorf("links gained %.0f ms, with %d of %d turns exact", gain, with.exact, with.turns)
	}
}

// liar scrambles the body of every hint that it sends.
type liar struct {
	link.Link
	chance *rand.Rand
}

func (l liar) SendDatagram(hint []byte) {
	lie := slices.Clone(hint)
	lie[len(lie)-1-l.chance.IntN(6)] = byte(l.chance.IntN(16))
	l.Link.SendDatagram(lie)
}

func TestTheGameGoesOnWhenNeighboursLie(t *testing.T) {
	peers := &roomtest.Switchboard{Path: roomtest.Rough, Tap: func(l link.Link) link.Link { return liar{l, rand.New(rand.NewPCG(1, 1))} }}
	if feel := measureSnake(t, 4, 3*time.Minute, roomtest.Rough, peers, 3); feel.turns < 200 || percent(feel.exact, feel.turns) < 90 {
		t.Errorf("%d of %d turns were exact", feel.exact, feel.turns)
	}
}

// TestNeighbourFigures prints the figures in docs/performance.md.
func TestNeighbourFigures(t *testing.T) {
	needFigures(t)
	for _, c := range []struct {
		name  string
		peers *roomtest.Switchboard
	}{
		{"no links", nil},
		{"links as rough", &roomtest.Switchboard{Path: roomtest.Rough}},
		{"neighbours in one home", &roomtest.Switchboard{Path: clean}},
	} {
		f := measureSnake(t, 4, 30*time.Minute, roomtest.Rough, c.peers, 78)
		t.Logf("%s: %.0f ms of warning for %d entries; %d heads that never came, shown for %.0f ms; %.2f%% of turns exact",
			c.name, meanMilliseconds(f.warnings), len(f.warnings), len(f.ghosts), meanMilliseconds(f.ghosts), percent(f.exact, f.turns))
	}
}
