package feel

import (
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"lancade/games"
	"lancade/games/cycles"
	"lancade/games/dice"
	"lancade/games/grid"
	"lancade/games/wire"
	"lancade/lobby/client"
	"lancade/lobby/room"
	"lancade/lobby/roomtest"
	"lancade/lobby/server"
	"lancade/netcode/simlink"
)

// cyclesFeel counts the turns that players saw their cycles make.
type cyclesFeel struct {
	turns, exact int // and those that the server made on that cell
	// posthumous are of the inexact: the server had already crashed the cycle.
	posthumous         int
	presses, nextFrame int
}

func (f cyclesFeel) String() string {
	return fmt.Sprintf("%.2f%% of %d turns exact (%d misses came after a crash not yet heard of), %d of %d presses on the next frame",
		percent(f.exact, f.turns), f.turns, f.posthumous, f.nextFrame, f.presses)
}

// cyclesTurn is a turn as its player's screen showed it.
type cyclesTurn struct {
	tick    int // of the press
	cell    grid.Point
	heading grid.Dir
}

// cyclesPlayer steers by the picture on screen, at any moment up to the last
// before a wall, and now and then on a whim.
type cyclesPlayer struct {
	*cyclesFeel
	client *client.Client
	dice   dice.Dice

	bot     games.Bot
	round   int
	wish    games.Input
	pending []cyclesTurn
}

func (p *cyclesPlayer) frame() {
	now := p.client.Snapshot()
	if now.Phase != room.Playing || now.Me.SitsOut {
		if !now.Me.Ready {
			p.client.Do(&room.Ready{On: true})
		}
		return
	}
	frame, ok := p.client.Frame(now.Round.Number)
	if !ok || frame.Tick < 0 || now.Seat < 0 {
		return
	}
	if p.round != now.Round.Number {
		p.round, p.bot, p.wish, p.pending = now.Round.Number, now.Rules.NewBot(now.Settings, p.dice.Seed()), games.Input{}, nil
	}
	known := frame.Confirmed.(*cycles.View)
	p.pending = slices.DeleteFunc(p.pending, func(turn cyclesTurn) bool { return p.judge(turn, known, now.Seat) })
	v, next := frame.Own.From.(*cycles.View), &frame.Own.To.(*cycles.View).Cycles[now.Seat]
	own := v.Own()
	if own == nil || v.Over || now.Round.Over || own.Fate != cycles.Riding {
		p.wish.Press = 0
		return
	}
	if p.wish.Press == 0 && next.Turns[0] == grid.None && next.Heading == own.Heading {
		p.wish = p.bot.Act(v)
		if whim := own.Heading.Turned(1 - 2*p.dice.Below(2)); p.wish.Press == 0 && p.dice.Below(150) == 0 && v.Free(own.Head.Step(whim)) {
			p.wish.Press = uint16(whim)
		}
	}
	lastChance := next.Head != own.Head || next.Fate != cycles.Riding
	if p.wish.Press == 0 || !lastChance && p.dice.Below(2) == 0 {
		p.client.Steer(p.wish.Held, 0)
		return
	}
	p.press(now, own.Heading)
}

// press turns, and notes where the next frame puts the turn.
func (p *cyclesPlayer) press(now client.Snapshot, from grid.Dir) {
	turn := cyclesTurn{heading: grid.DirOf(p.wish.Press)}
	p.client.Steer(p.wish.Held, p.wish.Press)
	p.wish.Press = 0
	if turn.heading == from || turn.heading == from.Opposite() {
		return // a correction has overtaken the wish
	}
	frame, _ := p.client.Frame(now.Round.Number)
	v := frame.Own.To.(*cycles.View)
	shown := &v.Cycles[now.Seat]
	p.presses++
	switch turn.tick, turn.cell = v.Tick, shown.Head; turn.heading {
	case shown.Heading:
		turn.cell = shown.Head.Step(turn.heading.Opposite())
	case shown.Turns[0]:
	default:
		return
	}
	p.nextFrame++
	p.pending = append(p.pending, turn)
}

// judge counts a turn once the server's view settles it, and reports whether it has.
func (p *cyclesPlayer) judge(turn cyclesTurn, known *cycles.View, seat games.Seat) bool {
	own := &known.Cycles[seat]
	dead := own.Fate == cycles.Dead
	made := (dead || known.Over) && own.Head == turn.cell && own.Facing() == turn.heading
	for from, to := range own.Runs() {
		made = made || from == turn.cell && from.Step(turn.heading).Distance(to) < from.Distance(to)
	}
	switch {
	case made:
		p.exact++
	case known.Over && !dead && known.Tick < turn.tick:
		return true // a winner's turn, after the finish
	case dead:
		p.posthumous += count(own.Crash.Tick < turn.tick)
	case !known.Over && known.Tick < turn.tick+cycles.TickRate:
		return false
	}
	p.turns++
	return true
}

func cyclesParty(t *testing.T, people, bots int, seed uint64, settings ...string) *roomtest.Party {
	game := cycles.Game()
	values, err := game.Parse(settings...)
	if err != nil {
		t.Fatal(err)
	}
	return roomtest.Open(t, server.Config{
		Room: room.Config{Games: games.Catalog{game}, Game: game, Settings: values, StartWith: people}, Bots: bots, Secret: [32]byte{byte(seed)},
	})
}

func measureCycles(t *testing.T, seats int, length time.Duration, link func(uint64) simlink.Conditions, seed uint64, settings ...string) (sum cyclesFeel) {
	synctest.Test(t, func(t *testing.T) {
		party, feels := cyclesParty(t, seats, 0, seed, settings...), make([]cyclesFeel, seats)
		for i := range feels {
			n := seed<<8 + uint64(i)
			p := &cyclesPlayer{cyclesFeel: &feels[i], client: party.Join(string(rune('A'+i)), link(n)).Client, dice: dice.New(dice.Seed{n})}
			party.Window([]int{60, 75, 144}[i%3], p.frame)
		}
		time.Sleep(length)
		party.Close()
		for _, f := range feels {
			sum = cyclesFeel{sum.turns + f.turns, sum.exact + f.exact, sum.posthumous + f.posthumous, sum.presses + f.presses, sum.nextFrame + f.nextFrame}
		}
	})
	return sum
}

func (f cyclesFeel) check(t *testing.T, turns int) {
	t.Log(f)
	if f.turns < turns || percent(f.exact, f.turns) < 99.5 || percent(f.nextFrame, f.presses) < 99 {
		t.Errorf("want 99.5%% of at least %d turns, and 99%% of presses", turns)
	}
}

func TestCyclesTurnsHappenWhereTheyWereSeen(t *testing.T) {
	needMinutes(t)
	measureCycles(t, 4, 2*time.Minute, roomtest.Rough, 1).check(t, 500)
}

// TestCyclesFigures prints the figures in docs/performance.md.
func TestCyclesFigures(t *testing.T) {
	needFigures(t)
	for _, c := range []struct {
		seats    int
		settings []string
	}{{2, nil}, {8, nil}, {8, []string{"preset=arcade", "grind=on", "speed=20"}}} {
		t.Log(c.seats, c.settings, measureCycles(t, c.seats, 5*time.Minute, roomtest.Rough, 77, c.settings...))
	}
}

func TestALateWatcherGetsTheWholeBoardAndLongWallsCostNoMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		party := cyclesParty(t, 1, 15, 1, "bots=hard", "width=250", "height=250", "closing=never", "speed=16")
		player := party.Join("Ann", clean(1))
		party.Autoplay(player, 1)
		perPacket := func() float64 {
			before := player.Down.Sent()
			time.Sleep(5 * time.Second)
			after := player.Down.Sent()
			return float64(after.Bytes-before.Bytes) / float64(after.Packets-before.Packets)
		}
		time.Sleep(5 * time.Second)
		early := perPacket()
		time.Sleep(20 * time.Second)
		if late := perPacket(); late > early*1.5 {
			t.Errorf("a packet grew from %.0f bytes to %.0f", early, late)
		} else {
			t.Logf("a packet held %.0f bytes, then %.0f", early, late)
		}

		watcher, err := party.Try(client.Config{Name: "Bo", Watch: true}, roomtest.Rough(2))
		if err != nil {
			t.Fatal(err)
		}
		time.Sleep(2 * time.Second)
		watched, ok := watcher.Frame(1)
		if !ok {
			t.Fatalf("the watcher has no view of %+v", watcher.Snapshot().Round)
		}
		seen, walls := watched.Confirmed.(*cycles.View), 0
		played, _ := player.Frame(1)
		for i := range seen.Size.Cells() {
			cell := seen.Size.At(i)
			walls += count(!seen.Free(cell)) - count(!played.Confirmed.(*cycles.View).Free(cell))
		}
		// The two views are a moment apart.
		if size := len(wire.Encode(seen)); size < 500 || max(walls, -walls) > 16*10 {
			t.Errorf("the watcher's view has %d bytes, and %d walls more than the player's", size, walls)
		}
	})
}
