package replay

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"lancade/games"
	"lancade/games/catalog"
	"lancade/games/dice"
	"lancade/games/fixture"
	"lancade/games/tape"
	"lancade/games/wire"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
)

// play returns the record of a round among three bots, and shows each tick to
// visit. The bots mostly rest, which ends a round soon and keeps its file small.
func play(tb testing.TB, game *games.Game, seed uint64, visit func(r *room.Room, tick int)) []byte {
	return playFor(tb, game, seed, 10*time.Second, visit)
}

// playFor lets the bots act for some of each minute.
func playFor(tb testing.TB, game *games.Game, seed uint64, awake time.Duration, visit func(r *room.Room, tick int)) []byte {
	tb.Helper()
	r := room.New(room.Config{Games: games.Catalog{game}})
	apply := func(command room.Command) {
		if err := r.Apply(room.Entry{Command: command}); err != nil {
			tb.Fatal(err)
		}
	}
	for range 3 {
		apply(&room.AddBot{})
	}
	apply(&room.Begin{Seed: dice.Seed{seed, 1}})
	var bots []games.Bot
	for view := game.NewView(); ; {
		state, tick := r.State()
		if visit != nil && tick >= 0 {
			visit(r, tick)
		}
		if r.Status().Round.Over {
			return r.Record()
		} else if r.Record() != nil {
			tb.Fatal("the seed is given away in mid-round")
		}
		inputs := make([]games.Input, len(r.Status().Round.Seats))
		for seat := range inputs {
			if seat == len(bots) {
				bots = append(bots, game.NewBot(r.Status().Settings, dice.Seed{seed, uint64(seat)}))
			}
			if tick >= 0 && game.Duration(tick)%time.Minute < awake {
				state.Show(games.Seat(seat), view)
				inputs[seat] = bots[seat].Act(view)
			}
		}
		apply(&room.Tick{Inputs: inputs})
	}
}

func noon() time.Time { return time.Date(2027, time.January, 2, 12, 0, 0, 0, time.UTC) }

func build(tb testing.TB, game *games.Game, record []byte) *Replay {
	tb.Helper()
	r, err := Build(tb.Context(), games.Catalog{game}, record, "0.1.0", noon())
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

// walk returns a replay of the fixture.
func walk(tb testing.TB, seed uint64) *Replay {
	return build(tb, fixture.Game(), play(tb, fixture.Game(), seed, nil))
}

func viewAt(tb testing.TB, p *Player, tick int, seat games.Seat) games.View {
	tb.Helper()
	now, err := p.At(float64(tick), seat)
	if err != nil {
		tb.Fatalf("tick %d, seat %d: %v", tick, seat, err)
	}
	return now.Frame.Confirmed
}

func TestAReplayShowsWhatEverySeatSaw(t *testing.T) {
	type sight struct {
		tick int
		seat games.Seat
		view []byte
	}
	for _, game := range append(catalog.All(), fixture.Game()) {
		t.Run(game.ID, func(t *testing.T) {
			var sights []sight
			view := game.NewView()
			r := build(t, game, play(t, game, 7, func(r *room.Room, tick int) {
				if state, _ := r.State(); tick%61 == 0 || (tick+1)%segmentStates < 2 || r.Status().Round.Over {
					for seat := games.Watcher; int(seat) < len(r.Status().Round.Seats); seat++ {
						state.Show(seat, view)
						sights = append(sights, sight{tick, seat, wire.Encode(view)})
					}
				}
				if tick == 100 || tick == 101 {
					_ = r.Apply(room.Entry{Command: &room.AddBot{}}) // who drops in, if the game allows
				}
			}))
			if game.DropIn && (len(r.Seats) != 5 || r.Seats[3].From != 101 || !slices.Contains(r.Marks, Mark{102, 4, "Drops in"})) {
				t.Errorf("after two dropped in: %+v, %+v", r.Seats, r.Marks)
			}
			if len(r.Marks) == 0 {
				t.Error("nothing is marked")
			}
			d, p := dice.New(dice.Seed{1}), NewPlayer(r)
			d.Shuffle(sights)
			for _, s := range sights {
				if !bytes.Equal(wire.Encode(viewAt(t, p, s.tick, s.seat)), s.view) {
					t.Fatalf("seat %d saw something else at tick %d", s.seat, s.tick)
				}
			}
			if err := r.Verify(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
}

// successor is the fixture as a later release has it: nobody walks, and a state's
// wire form may have gained a byte.
type successor struct {
	games.State
	longer bool
}

func (s successor) Step(inputs []games.Input) { s.State.Step(make([]games.Input, len(inputs))) }

func (s successor) Code(c *wire.Codec) {
	if s.State.Code(c); s.longer {
		c.Fixed([]byte{0})
	}
}

func later(longer bool, migrations ...games.Migration) games.Catalog {
	game := fixture.Game()
	game.NewState = func(setup games.Setup) games.State { return successor{fixture.Game().NewState(setup), longer} }
	game.Settings = append(game.Settings, games.Toggle("new", "New", "Added since.", true))
	game.Migrations = migrations
	return games.Catalog{game}
}

func TestAReplayOutlivesItsRules(t *testing.T) {
	current := walk(t, 1)
	file := edited(t, current, func(i *Info) { i.Rules, i.Release = protocol.Version-1, "0.0.9" })
	addByte := func(_ games.Setup, state []byte) ([]byte, error) { return slices.Concat(state, []byte{0}), nil }
	for name, release := range map[string]games.Catalog{"other rules": later(false), "another form": later(true, addByte)} {
		r, err := Read(file, release)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if x := viewAt(t, NewPlayer(r), 300, 1).(*fixture.View).Walkers[1].X; x != 300 {
			t.Errorf("%s: walked %d in 300 ticks", name, x)
		}
		if err := r.Verify(t.Context()); !errors.Is(err, ErrRulesChanged) || !strings.Contains(err.Error(), "0.0.9") {
			t.Errorf("%s: verifying gave %v", name, err)
		}
	}
	if _, err := Read(file, later(true)); !errors.Is(err, ErrDamaged) {
		t.Errorf("another form with no migration gave %v", err)
	}
	if r, err := Read(file, games.Catalog{fixture.Game()}); err != nil || r.Verify(t.Context()) != nil {
		t.Errorf("a release that changed only other games cannot verify it (%v)", err)
	}
}

func TestVerifyNoticesTampering(t *testing.T) {
	honest := walk(t, 1)
	for name, file := range map[string][]byte{
		"seed":   edited(t, honest, func(i *Info) { i.Seed = make([]byte, seedSize) }),
		"end":    edited(t, honest, func(i *Info) { i.End = make([]byte, len(i.End)) }),
		"winner": edited(t, honest, func(i *Info) { i.Seats[1].Points++ }),
		"length": edited(t, honest, func(i *Info) { i.Ticks-- }),
		"inputs": repacked(t, honest, map[string][]byte{inputsPart: {1, 1, 1}}),
	} {
		r, err := Read(file, games.Catalog{fixture.Game()})
		if err == nil {
			err = r.Verify(t.Context())
		}
		if !errors.Is(err, ErrMismatch) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAHostsRecordIsNotTrusted(t *testing.T) {
	honest := play(t, fixture.Game(), 1, nil)
	for name, c := range map[string]struct {
		edit func(*room.Record)
		want error
	}{
		"game":         {func(r *room.Record) { r.Game = "../../x" }, ErrBadRecord},
		"setting":      {func(r *room.Record) { r.Setup.Settings[2] = 1 << 30 }, ErrBadRecord},
		"seats":        {func(r *room.Record) { r.Setup.Seats = 500 }, ErrBadRecord},
		"late arrival": {func(r *room.Record) { r.Seats, r.Arrivals = append(r.Seats, room.Seat{}), []int{9999} }, ErrBadRecord},
		"inputs":       {func(r *room.Record) { r.Tape.Data = []byte{1, 0x70} }, ErrBadRecord},
		"seed":         {func(r *room.Record) { r.Setup.Seed[0]++ }, ErrDiverged},
		"points":       {func(r *room.Record) { r.Seats[0].Points++ }, ErrDiverged},
		"endless":      {func(r *room.Record) { r.Tape.Ticks = tape.MaxTicks }, ErrDiverged},
		"too long":     {func(r *room.Record) { r.Tape = tape.Tape{Full: true} }, ErrTooLong},
		"name":         {func(r *room.Record) { r.Seats[0].Name = "\x1b[2JAda\n" }, nil},
	} {
		var record room.Record
		if err := wire.Decode(honest, &record); err != nil {
			t.Fatal(err)
		}
		c.edit(&record)
		r, err := Build(t.Context(), games.Catalog{fixture.Game()}, wire.Encode(&record), "", noon())
		if !errors.Is(err, c.want) || err == nil && strings.ContainsAny(r.Seats[0].Name, "\x1b\n") {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
	if _, err := Build(t.Context(), nil, nil, "", noon()); !errors.Is(err, ErrNoRecord) {
		t.Errorf("no record gave %v", err)
	}
}

// BenchmarkBuild makes a replay of a round among three bots that never rest.
func BenchmarkBuild(b *testing.B) {
	for _, game := range catalog.All() {
		b.Run(game.ID, func(b *testing.B) {
			record := playFor(b, game, 1, time.Minute, nil)
			var r *Replay
			for b.Loop() {
				r = build(b, game, record)
			}
			minutes := r.Duration().Minutes()
			b.ReportMetric(float64(len(record))/1000/minutes, "record-kB/min")
			b.ReportMetric(float64(len(r.Bytes()))/1000/minutes, "file-kB/min")
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N)/minutes, "ms/min")
		})
	}
}

func FuzzBuild(f *testing.F) {
	all := append(catalog.All(), fixture.Game())
	for _, game := range all {
		f.Add(play(f, game, 1, nil))
	}
	f.Fuzz(func(t *testing.T, record []byte) {
		if r, err := Build(t.Context(), all, record, "", noon()); err == nil && r.Verify(t.Context()) != nil {
			t.Errorf("what was built does not verify: %v", r.Verify(t.Context()))
		}
	})
}
