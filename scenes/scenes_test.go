package scenes

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"lancade/games"
	"lancade/games/catalog"
	"lancade/games/snake"
	"lancade/lobby/client"
	"lancade/lobby/discovery"
	"lancade/lobby/doctor"
	"lancade/lobby/invite"
	"lancade/lobby/replay"
	"lancade/lobby/room"
	"lancade/lobby/roomtest"
	"lancade/lobby/server"
	"lancade/lobby/services"
	"lancade/netcode/link"
	"lancade/netcode/simlink"
	"lancade/scenes/boards/mine"
	"lancade/scenes/input"
	"lancade/scenes/options"
	"lancade/scenes/paint"
	"lancade/scenes/ui"
)

// player is a program whose every way leads into one simulated room, and the
// person in front of it.
type player struct {
	t        *testing.T
	party    *roomtest.Party
	app      *App
	rooms    []discovery.Room
	door     *invite.Host
	progress *Progress
	findings []doctor.Finding
	watch    bool
	redial   func(context.Context, *room.Status) (link.Link, error)
	internet atomic.Pointer[services.Settings]

	library replay.Library
	// The two ends of the last visit's link.
	uplink, downlink *simlink.End

	scenes     []string
	failures   []error
	best, left atomic.Int64
	leftRight  atomic.Bool
	stored     atomic.Pointer[options.Options]
	unsaved    atomic.Pointer[error] // what saving the options fails with
}

func (p *player) Games() games.Catalog { return p.library.Games }
func (*player) Version() (string, int) { return roomtest.Release, 1 }
func (*player) Name() string           { return "Ada" }
func (*player) SetName(string) error   { return nil }
func (p *player) Best(string) int      { return int(p.best.Load()) }
func (p *player) Shown(scene string)   { p.scenes = append(p.scenes, scene) }
func (p *player) Failed(err error)     { p.failures = append(p.failures, err) }

func (*player) Warnings() []Warning { return nil }

func (p *player) Options() options.Options {
	if stored := p.stored.Load(); stored != nil {
		return *stored
	}
	return options.Default()
}

func (p *player) ChangeOptions(edit func(*options.Options)) error {
	if err := p.unsaved.Load(); err != nil {
		return *err
	}
	next := p.Options().Clone()
	edit(&next)
	p.stored.Store(&next)
	return nil
}

func (p *player) LeftRight() bool { return p.leftRight.Load() }

func (p *player) SetLeftRight(on bool) error {
	p.leftRight.Store(on)
	return nil
}

func (p *player) Replays() replay.Library { return p.library }

func (p *player) SetBest(_ string, score int) error {
	p.best.Store(int64(score))
	return nil
}

func (p *player) Host(_ context.Context, name string) (*Visit, error) {
	recorder := replay.NewRecorder(p.library, roomtest.Release, func(replay.Outcome) {})
	guest, err := p.party.Try(client.Config{Name: name, Watch: p.watch, Redial: p.redial, OnRecord: recorder.Add}, simlink.Conditions{})
	if err != nil {
		recorder.Close()
		return nil, err
	}
	p.uplink, p.downlink = guest.Up, guest.Down
	addresses := []string{"192.168.1.20"}
	return &Visit{Client: guest.Client, Replays: recorder, Addresses: func() []string { return addresses }, Door: func() *invite.Host { return p.door }, Leave: func() {
		guest.Leave()
		recorder.Close()
		p.left.Add(1)
	}}, nil
}

func (p *player) Practice(ctx context.Context, name string) (*Visit, error) { return p.Host(ctx, name) }

func (p *player) JoinRoom(ctx context.Context, name string, _ discovery.Room) (*Visit, error) {
	return p.Host(ctx, name)
}

// answering is the one address that does.
const answering = "192.168.1.20"

// Join waits for an answer.
func (p *player) Join(ctx context.Context, name, target string, _ bool, progress func(Progress)) (*Visit, error) {
	if strings.Contains(target, answering) {
		return p.Host(ctx, name)
	}
	if p.progress != nil {
		progress(*p.progress)
	}
	<-ctx.Done()
	p.left.Add(1)
	return nil, ctx.Err()
}

func (p *player) Browse(ctx context.Context, changed func([]discovery.Room)) error {
	changed(p.rooms)
	<-ctx.Done()
	return nil
}

func play(t *testing.T, rooms []discovery.Room, test func(p *player)) {
	t.Helper()
	playIn(t, room.Config{Title: "A room", Games: catalog.All(), StartWith: 1}, rooms, test)
}

func playIn(t *testing.T, own room.Config, rooms []discovery.Room, test func(p *player)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		canvas, err := paint.NewCanvas()
		if err != nil {
			t.Fatal(err)
		}
		p := &player{t: t, rooms: rooms, library: replay.Library{Dir: t.TempDir(), Games: own.Games}}
		p.party = roomtest.Open(t, server.Config{Hosted: true, Room: own})
		p.app = New(t.Context(), p, Start{}, Devices{Canvas: canvas, Input: &input.State{}, Clipboard: ui.Clipboard{}})
		defer p.app.Close()
		p.app.art["gold"] = mine.Art()
		p.press(input.None)
		test(p)
	})
}

const frameTime = time.Second / 30

func (p *player) draw() {
	p.app.canvas.Begin(paint.MinWidth, paint.MinHeight, frameTime.Seconds())
	p.app.Frame()
	p.app.Presented()
}

func (p *player) frame(in input.State) {
	time.Sleep(frameTime)
	in.LeftRight, in.Gamepad = p.app.input.LeftRight, p.app.input.Gamepad
	*p.app.input = in
	p.draw()
	if calls := p.app.canvas.DrawCalls(); calls > 30 {
		p.t.Fatalf("%d draw calls in the %s", calls, p.app.scene)
	}
}

func (p *player) press(actions ...input.Action) {
	for _, a := range actions {
		p.frame(input.State{Presses: []input.Press{{Action: a}}})
		for range 8 {
			p.frame(input.State{})
		}
	}
}

func (p *player) await(scene string) {
	p.t.Helper()
	for deadline := time.Now().Add(5 * time.Minute); p.app.shown != scene; p.frame(input.State{}) {
		if time.Now().After(deadline) {
			p.t.Fatalf("no %s after %v", scene, p.scenes)
		}
	}
}

func TestEveryGameHasArt(t *testing.T) {
	for _, game := range catalog.All() {
		if art := gallery()[game.ID]; art.NewBoard == nil || art.Card == nil || art.Keys == nil {
			t.Errorf("%s has no drawing", game.ID)
		}
	}
}

func TestFromMenuToRematchAndOutByKeys(t *testing.T) {
	play(t, nil, func(p *player) {
		p.press(input.Confirm, input.Next, input.Confirm, input.Previous, input.Confirm)
		if seats := len(p.app.stay.now.Round.Seats); seats != 2 {
			p.t.Errorf("%d seats after adding a bot", seats)
		}
		p.await("results")
		if score := p.app.stay.now.Round.Seats[0].Score; p.Best("snake") != score {
			p.t.Errorf("the best is %d after scoring %d", p.Best("snake"), score)
		}
		p.press(input.Confirm, input.Back, input.Up, input.Previous, input.Confirm)
		want := []string{"menu", "waiting", "lobby", "game", "results", "game", "menu"}
		if !slices.Equal(p.scenes, want) || p.left.Load() != 1 || p.failures != nil {
			p.t.Errorf("saw %v, left %d times, failures %v", p.scenes, p.left.Load(), p.failures)
		}
	})
}

func TestATurnIsInTheFrameOfItsKey(t *testing.T) {
	play(t, nil, func(p *player) {
		p.press(input.Confirm, input.Confirm)
		scene := &p.app.stay.round.scene
		for scene.Frame.Tick < 12 {
			p.frame(input.State{})
		}
		head := func() snake.Head { return scene.Frame.Own.To.(*snake.View).Head }
		turn := head().Heading.Turned(1)
		p.frame(input.State{Presses: []input.Press{{Action: input.Action(turn)}}})
		if h := head(); h.Turns.Next(h.Heading) != turn {
			p.t.Errorf("after a press of %v the frame's head is %+v", turn, h)
		}
	})
}

func TestSteadyFramesMakeNoGarbage(t *testing.T) {
	play(t, nil, func(p *player) {
		for _, scene := range []string{"menu", "lobby", "game", "results"} {
			p.await(scene)
			for range 120 {
				p.frame(input.State{})
			}
			if allocations := testing.AllocsPerRun(50, p.draw); allocations > 0 {
				p.t.Errorf("%v allocations a frame in the %s", allocations, scene)
			}
			if scene != "game" {
				p.press(input.Confirm)
			}
		}
	})
}

func TestATakenNameIsOnePressFromAFreeOne(t *testing.T) {
	rooms := []discovery.Room{{ID: "a", Game: "snake", Protocol: 1}, {ID: "b", Protocol: 2}}
	play(t, rooms, func(p *player) {
		p.party.Join("Ada", simlink.Conditions{})
		p.press(input.Right, input.Down, input.Confirm)
		if !slices.Equal(p.scenes, []string{"menu"}) {
			p.t.Errorf("a room of another release led to %v", p.scenes)
		}
		p.press(input.Up, input.Confirm)
		p.await("failure")
		p.press(input.Confirm)
		p.await("lobby")
		if name := p.app.stay.now.Me.Name; name != "Ada 2" {
			p.t.Errorf("joined as %q", name)
		}
	})
}

func TestAWaitCanBeCancelled(t *testing.T) {
	play(t, nil, func(p *player) {
		p.press(input.Down, input.Confirm)
		p.frame(input.State{Typed: []rune("10.0.0.9")})
		p.press(input.Confirm, input.Back)
		if want := []string{"menu", "join", "waiting", "menu"}; !slices.Equal(p.scenes, want) || p.left.Load() != 1 || p.failures != nil {
			p.t.Errorf("saw %v, cancelled %d times, failures %v", p.scenes, p.left.Load(), p.failures)
		}
	})
}

func TestARoomThatClosesLeadsBackToTheMenu(t *testing.T) {
	play(t, nil, func(p *player) {
		p.press(input.Confirm, input.Confirm)
		p.party.Close()
		p.await("failure")
		if len(p.failures) != 1 || p.app.menu.failure.message != "The host closed the room." {
			p.t.Errorf("%v is shown as %q", p.failures, p.app.menu.failure.message)
		}
		p.press(input.Back)
		p.await("menu")
	})
}
