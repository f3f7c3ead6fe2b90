package scenes

import (
	"flag"
	"slices"
	"testing"

	"lancade/games"
	"lancade/games/catalog"
	"lancade/games/conformance"
	"lancade/games/dice"
	"lancade/games/fixture/goldrush"
	"lancade/games/wire"
	"lancade/lobby/room"
	"lancade/netcode"
	"lancade/netcode/simlink"
	"lancade/scenes/boards"
	"lancade/scenes/boards/mine"
	"lancade/scenes/input"
	"lancade/scenes/paint"
)

var liedRounds = flag.Int("lies", 40, "draw this many `rounds` of each game from a lying server") //nolint:gochecknoglobals // a flag

// liar sends views that decode, but that need not agree with each other or with the room.
type liar struct {
	dice.Dice
	game    *games.Game
	views   [][]byte // stretches of real rounds
	at      int
	damaged int
}

func newLiar(t *testing.T, game *games.Game) *liar {
	l, view := &liar{Dice: dice.New(dice.Seed{}), game: game}, game.NewView()
	for i := range max(len(game.Presets), 4) {
		var choice []string
		if i < len(game.Presets) {
			choice = []string{"preset=" + game.Presets[i].Name}
		}
		values, err := game.Parse(choice...)
		if err != nil {
			t.Fatal(err)
		}
		seats := min(game.MinSeats+i%4*3, game.MaxSeats)
		table := conformance.NewTable(game, seats, values, uint64(i))
		for _, seat := range []games.Seat{games.Outsider, 0, games.Seat(seats - 1), games.Watcher} {
			for range 20 {
				for range game.TickRate / 10 {
					table.Ask()
					table.Step()
				}
				table.State.Show(seat, view)
				l.views = append(l.views, wire.Encode(view))
			}
		}
	}
	return l
}

// view returns the present view or any other, and half the time with some bytes changed.
func (l *liar) view() games.View {
	for view := l.game.NewView(); ; {
		if l.Below(12) == 0 {
			l.at = l.Below(len(l.views))
		}
		data, harm := slices.Clone(l.views[l.at%len(l.views)]), l.Below(2)*l.Between(1, 4)
		for range harm {
			data[l.Below(min(len(data), 8<<l.Below(10)))] = byte(l.Below(1 << l.Between(1, 7)))
		}
		if wire.Decode(data, view) == nil {
			l.damaged += min(harm, 1)
			return view
		}
	}
}

func (l *liar) frame() netcode.Frame {
	l.at++
	frame := netcode.Frame{
		Tick:   float64(l.Below(1<<l.Below(31)) - 4),
		Own:    netcode.Span{From: l.view(), To: l.view(), Blend: 0.5},
		Others: netcode.Span{From: l.view(), To: l.view(), Blend: 0.5}, Confirmed: l.view(),
	}
	in := games.Input{Held: uint16(l.Below(32)), Press: uint16(l.Below(7))}
	for range l.Below(2) * l.Below(40) {
		frame.Own.From.Predict(in)
		frame.Own.To.Predict(in)
	}
	if l.Below(3) == 0 {
		frame.Revised = l.view()
	}
	return frame
}

func TestNothingThatAServerSendsCrashesABoard(t *testing.T) {
	if testing.Short() {
		t.Skip("nothing in it is concurrent")
	}
	canvas, err := paint.NewCanvas()
	if err != nil {
		t.Fatal(err)
	}
	art := gallery()
	art[goldrush.Game().ID] = mine.Art()
	for _, game := range append(catalog.All(), goldrush.Game()) {
		t.Run(game.ID, func(t *testing.T) {
			l := newLiar(t, game)
			for range *liedRounds {
				l.drawRound(canvas, art[game.ID].NewBoard())
			}
			if l.damaged == 0 {
				t.Error("no damaged view decoded")
			}
		})
	}
}

func (l *liar) drawRound(c *paint.Canvas, board boards.Board) {
	s := boards.Scene{Canvas: c, Settings: l.game.Settings.Defaults()}
	for range 12 {
		if s.Round == nil || l.Below(4) == 0 {
			s.Round = &room.Round{Seats: make([]room.Seat, l.Below(1<<l.Below(7))), Over: l.Below(2) == 0, InMatch: l.Below(2)}
			s.Seat = games.Seat(l.Between(int(games.Watcher), len(s.Round.Seats)-1))
		}
		s.Frame = l.frame()
		s.Input = &input.State{
			Presses: []input.Press{{Action: input.Primary}}[:l.Below(2)],
			Pointer: input.Pointer{X: float64(l.Below(1280)), Y: float64(l.Below(720)), Clicked: l.Below(2) == 0},
		}
		c.Begin(1280, 720, 0.1)
		board.Controls(s.Input, nil)
		if l.Below(5) == 0 {
			board.DrawFinal(&s, paint.R(0, 0, 700, 500))
		} else {
			board.Draw(&s)
		}
		if pointer, ok := board.(boards.Pointer); ok {
			pointer.Point(&s)
			pointer.Pointed(games.Seat(l.Below(20)), uint16(l.Below(400)))
		}
	}
}

// The settings screen can hide a whole change of host from the stay.
func TestABoardIsNeverHandedAnotherGamesViews(t *testing.T) {
	play(t, nil, func(p *player) {
		p.press(input.Confirm, input.Confirm)
		p.await("results")
		s := p.app.stay
		s.round.game, s.round.board = "dragons", gallery()["dragons"].NewBoard()
		if s.look() || s.round.scene.Frame.Confirmed != nil {
			p.t.Error("the board of Dragon Arena is to draw a snake")
		}
		if p.press(input.None); p.app.shown != "lobby" {
			p.t.Errorf("the %s is shown for a round that the player never saw", p.app.shown)
		}
	})
}

func TestNoStatusThatAClientAcceptsCrashesAScreen(t *testing.T) {
	if testing.Short() {
		t.Skip("nothing in it is concurrent")
	}
	play(t, nil, func(p *player) {
		p.press(input.Confirm)
		p.party.Autoplay(p.party.Join("Bo", simlink.Conditions{}), 1)
		s, d := p.app.stay, dice.New(dice.Seed{})
		s.do(&room.Plan{Games: []string{"snake", "cycles"}, Length: 2})
		for _, scene := range []string{"lobby", "game", "results"} {
			p.press(input.None)
			p.await(scene)
			truth, drawn := *s, 0
			for range 20 * *liedRounds {
				lie := truth.now
				if lie.Status = damage(&d, lie.Status); lie.Status == nil || !lie.Rules.Settings.Allow(lie.Settings) || lie.Game != lie.Rules.ID {
					continue
				}
				lie.Seat, s.round, s.results = lie.Round.SeatOf(lie.Me.ID), truth.round, results{}
				s.now, s.dialog = lie, []roomDialog{noDialog, partyDialog, pauseDialog}[d.Below(3)]
				for _, wait := range [...]float64{0, finaleAfter + 1} {
					p.app.canvas.Begin(paint.MinWidth, paint.MinHeight, wait)
					s.draw(truth.now)
				}
				drawn++
			}
			if *s = truth; drawn == 0 {
				p.t.Errorf("no damaged status of the %s decoded", scene)
			}
			if scene == "lobby" {
				s.do(&room.Ready{On: true})
			}
		}
	})
}

// damage returns a status with its lists cut and some bytes changed, or nil if it does not decode.
func damage(d *dice.Dice, truth *room.Status) *room.Status {
	lie := truth.Clone()
	lie.Round.Verdict, lie.Party.Played = games.Verdict(d.Below(3)), d.Below(3)
	lie.Round.Seats, lie.Party.Games = lie.Round.Seats[:d.Below(len(lie.Round.Seats)+1)], lie.Party.Games[:d.Below(len(lie.Party.Games)+1)]
	for i := range d.Below(len(lie.Members) + 1) {
		lie.Members[i].Slot = room.NoSlot
	}
	data := wire.Encode(lie)
	for range d.Below(3) {
		data[d.Below(len(data))] = byte(d.Below(1 << d.Between(1, 7)))
	}
	if wire.Decode(data, lie) != nil {
		return nil
	}
	return lie
}
