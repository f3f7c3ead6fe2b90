package scenes

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"lancade/games/catalog"
	"lancade/games/dice"
	"lancade/games/snake"
	"lancade/lobby/client"
	"lancade/lobby/discovery"
	"lancade/lobby/doctor"
	"lancade/lobby/invite"
	"lancade/lobby/room"
	"lancade/lobby/roomtest"
	"lancade/lobby/text"
	"lancade/netcode/link"
	"lancade/netcode/simlink"
	"lancade/scenes/input"
	"lancade/scenes/options"
)

// hardNames are as long as names can be, in many scripts.
func hardNames() []string {
	return []string{
		"WWWWWWWWWWWWWWWWWWWW", "Стремительная Выдра", "すばやいカワウソと勇敢なアオサギの大冒険", "ثعلب الماء السريع جدا",
		"Γρήγορη Ενυδρίδα Ωμέ", "날쌘 수달과 용감한 왜가리의 모험", "לוטרה מהירה Otter 12", "तेज़ ऊदबिलाव और बहादुर बगुला",
		"นากว่องไวกับนกกระสาผู้กล้า", "Rái Cá Nhanh Nhẹn Ặỡ", "🦦🔥🐍🎉 Otter 水獭 Выдра", "敏捷的水獭和勇敢的苍鹭一起去远方探险旅行",
		"Żółć Świstak Łoś Žlu", "სწრაფი წავი და ყანჩა", "<b>%s</b> [red]\\n&lt", "Mmmmmmmmm Ğüşiöç Ååå",
	}
}

// tour takes a host with many guests through every screen, and stops at each.
type tour struct {
	*player
	names []string // the host's first
	stop  func(name string)
}

func takeTour(t *testing.T, names []string, stop func(p *player, name string), legs ...func(tour)) {
	t.Helper()
	playIn(t, room.Config{Title: names[0] + "'s room", Games: catalog.All(), StartWith: 1}, nil, func(p *player) {
		p.app.name = names[0]
		trip := tour{p, names, func(name string) { stop(p, name) }}
		for _, leg := range legs {
			leg(trip)
		}
	})
}

func takeWholeTour(t *testing.T, names []string, stop func(p *player, name string)) {
	t.Helper()
	takeTour(t, names, stop, tour.menu, tour.settings, tour.lobby, tour.games, tour.party, tour.replays)
	takeTour(t, names, stop, tour.watching)
}

// pass lets time go by, in few frames.
func (t tour) pass(d time.Duration) {
	const step = 100 * time.Millisecond
	for ; d > 0; d -= step {
		time.Sleep(step - frameTime)
		t.app.canvas.Time += (step - frameTime).Seconds()
		t.frame(input.State{})
	}
}

// see stops once the screen has settled.
func (t tour) see(name string) {
	t.pass(time.Second)
	t.stop(name)
}

// until draws a frame now and then, while it waits for the room.
func (t tour) until(what string, holds func(now client.Snapshot) bool) {
	t.t.Helper()
	for deadline := time.Now().Add(time.Hour); !holds(t.app.stay.now); t.pass(time.Millisecond) {
		if time.Sleep(300 * time.Millisecond); time.Now().After(deadline) {
			t.t.Fatalf("no %s after %v", what, t.scenes)
		}
	}
}

func (t tour) listRooms() {
	var rooms []discovery.Room
	for i, game := range t.Games() {
		rooms = append(rooms, discovery.Room{ID: game.ID, Ping: time.Duration(i*i) * time.Millisecond,
			Title: t.names[i+1] + "'s room", Game: game.ID, Players: 2 + 3*i, Capacity: game.MaxSeats, Round: i % 2 * 12, Protocol: 1})
	}
	rooms[2].Protocol, rooms[2].Release, rooms[3].Locked = 2, "0.2.0", true
	t.app.menu.found.Store(&neighbourhood{rooms: rooms})
}

func (t tour) menu() {
	t.see("menu-looking")
	t.pass(patience * time.Second)
	t.see("menu-empty")
	t.listRooms()
	t.see("menu")

	t.use("change")
	t.see("name")
	t.app.input.Gamepad = true
	t.press(input.Primary)
	t.see("name-by-gamepad")
	t.press(input.Back, input.Back)
	t.app.input.Gamepad = false

	t.app.Choose(func(o *options.Options) {
		o.Recent = []string{"192.168.1.20", "den.local:24817", "[2001:db8:85a3::7334]:24817", "10.0.0.9"}
	})
	t.use("Join with a code")
	t.see("join")
	t.progress = &Progress{Step: invite.Connecting}
	t.write("10.0.0.9")
	t.press(input.Confirm)
	t.see("joining")
	t.app.menu.attempt.progress.Store(&Progress{Reply: "LANCADE-REPLY-A."})
	t.see("reply")
	t.press(input.Back)
	t.app.fail("Could not join", fmt.Errorf("%w. Ask the host to check it, and to keep the room open", invite.ErrNoRoom), way{})
	t.see("failure")
	t.press(input.Back)
	t.app.warn(Warning{"A problem with your settings", errors.New(
		`the settings file has a mistake on line 7, so it was set aside as C:\Users\Public\AppData\Roaming\lancade\settings.toml.broken-20270104-183000.000`)})
	t.see("warning")
	t.press(input.Back)
}

func (t tour) settings() {
	t.findings = []doctor.Finding{
		{Check: "Interface", Verdict: doctor.Good, Detail: "wlan0 has 192.168.1.20/24"},
		{Check: "NAT", Verdict: doctor.Broken, Detail: "unknown: UDP is blocked, or there is no internet", Advice: "Where only TCP gets out, the host needs a 'lancade relay'."},
		{Check: "Port mapping", Verdict: doctor.Limited, Detail: "the router offers none", Advice: "With UPnP or NAT-PMP on in the router, more friends can join a room that you host."},
	}
	t.use("Settings")
	for i, page := range t.app.settings.sections {
		t.pick("section", i)
		t.see("settings-" + strings.ToLower(strings.Fields(page.title())[0]))
	}
	t.pick("section", 2)
	t.pick("key", 5)
	t.see("settings-key")
	t.press(input.Back, input.Back)
}

// gather opens the room, and has the guests play as bots would.
func (t tour) gather() (guests []roomtest.Guest) {
	t.door = invite.Open(t.t.Context(), invite.HostConfig{LANOnly: true, Log: slog.Default()})
	t.t.Cleanup(t.door.Close)
	t.use("Host")
	for i, name := range t.names[1:] {
		guest := t.player.party.Join(name, simlink.Conditions{RTT: time.Duration(4*i) * time.Millisecond})
		if i < 3 {
			guest.Do(&room.Say{Text: [...]string{"one more round?", "only if I get the tile by the food this time", "gg"}[i]})
		}
		guests = append(guests, guest)
	}
	return guests
}

func (t tour) autoplay(guests []roomtest.Guest) {
	for i, guest := range guests {
		t.player.party.Autoplay(guest, uint64(i))
	}
}

func (t tour) lobby() {
	guests := t.gather()
	t.see("lobby-waiting")
	t.autoplay(guests)
	s := t.app.stay
	s.subject = s.now.Members[2]
	s.sharing.byHand = new(atomic.Pointer[byHand])
	s.sharing.byHand.Store(&byHand{invitation: new(invite.Invitation)})
	for name, dialog := range map[string]roomDialog{
		"leave": leaveDialog, "remove": removeDialog, "addresses": addressDialog, "replace": replaceDialog, "react": reactDialog,
		"invitation": invitationDialog, "battlesnake": snakeDialog, "quit": quitDialog, "end-match": endMatchDialog,
	} {
		s.dialog = dialog
		t.see("lobby-" + name)
		t.press(input.Back)
	}
}

// choose picks a game, with settings for a short match.
func (t tour) choose(host *client.Client, id string) {
	game, err := t.Games().Find(id)
	if err != nil {
		t.t.Fatal(err)
	}
	values, err := game.Settings.Parse(map[string][]string{
		"snake": {"lives=2", "speed=wild", "length=60"}, "cycles": {"target=1", "pickups=on", "closing=15"}, "hideseek": {"seekers=8", "time=20", "map=garden"},
		"flashlight": {"rounds=1", "shrink=4"}, "dragons": {"waves=1", "dragons=9"},
	}[id]...)
	if err != nil {
		t.t.Fatal(err)
	}
	host.Do(&room.Pick{Game: id})
	for i, value := range values {
		t.pass(frameTime)
		host.Do(&room.Set{Game: id, Index: i, Value: value})
	}
}

// playAWhile takes the host through the countdown and into the thick of a round.
func (t tour) playAWhile(id string) {
	s := t.app.stay
	t.choose(s.visit.Client, id)
	t.see(id + "-lobby")
	ctx, stop := context.WithCancel(t.t.Context())
	defer stop()
	go s.visit.Client.Autoplay(ctx, dice.Seed{1})
	t.await("game")
	t.see(id + "-countdown")
	switch id {
	case "snake":
		for steered := 0; steered < 8 && !s.now.Round.Over; t.pass(time.Millisecond) {
			if v := s.round.scene.Frame.Own.To.(*snake.View); v.Head.Here && s.age() > 8 {
				steered++
			} else {
				steered = 0
			}
		}
	case "hideseek":
		time.Sleep(21 * time.Second) // each frame would let go of what the bot holds
		t.pass(time.Second / 2)
	default:
		t.pass(map[string]time.Duration{"cycles": 8, "flashlight": 7, "dragons": 5}[id] * time.Second)
	}
	t.stop(id)
	t.app.input.Gamepad, t.app.input.Symbols = true, true // the longest names of buttons
	t.stop(id + "-by-gamepad")
	t.app.input.Gamepad, t.app.input.Symbols = false, false
}

func (t tour) finish(name string) {
	t.until("end", func(now client.Snapshot) bool { return now.Round.Over })
	if name != "cycles" { // which does not linger, and has no camera to pull back
		t.pass(time.Second / 2)
	}
	t.see(name + "-over")
	t.until("results", func(now client.Snapshot) bool { return now.Phase == room.Results })
	t.pass(time.Second)
	t.see(name + "-results")
}

func (t tour) games() {
	for _, game := range t.Games() {
		t.playAWhile(game.ID)
		if game.ID == "cycles" {
			t.press(input.React1, input.Graphs, input.Back)
			t.see("game-menu-and-graphs")
			t.press(input.Back, input.Graphs)
		}
		t.finish(game.ID)
		if game.ID == "dragons" {
			t.app.stay.do(&room.Say{Text: "That was close! One more, with two waves this time?"})
			t.press(input.React2, input.Chat)
			t.see("chat-and-reactions")
			t.press(input.Back)
		}
		t.press(input.Back)
	}
}

func (t tour) party() {
	s := t.app.stay
	s.do(&room.Plan{Games: []string{"cycles", "snake", "hideseek", "flashlight", "dragons"}, Length: 2})
	s.dialog = partyDialog
	t.see("party-plan")
	t.press(input.Back)
	s.do(&room.Plan{Games: []string{"cycles", "snake", "hideseek", "flashlight", "dragons"}, Length: 2, ByVote: true})
	for _, name := range []string{"party-first", "party-last"} {
		s.do(&room.Vote{Game: "cycles"})
		if t.pass(time.Second); name == "party-first" {
			t.stop("party-lobby")
		}
		s.do(&room.Ready{On: true})
		t.await("game")
		t.until("results", func(now client.Snapshot) bool { return now.Phase == room.Results })
		t.see(name)
	}
	t.await("podium")
	t.see("party-podium")
}

func (t tour) replays() {
	t.use("Watch replay")
	t.await("replay")
	t.pass(3 * time.Second)
	t.see("replay")
	t.press(input.Chat)
	t.see("replay-note")
	t.press(input.Back)
	t.press(input.Back)
	t.app.stay.leave()
	t.await("menu")
	t.use("Replays")
	t.see("replays")
}

// watching is what somebody sees who is neither the host nor seated.
func (t tour) watching() {
	host := t.player.party.Join(t.names[0], simlink.Conditions{})
	t.app.name, t.watch = "Projector", true
	t.redial = func(context.Context, *room.Status) (link.Link, error) { return nil, errors.New("nobody answers") }
	t.autoplay(t.gather())
	host.Do(&room.OpenWatch{On: true})
	t.see("watching-lobby")
	t.player.party.Autoplay(host, 99)
	for _, game := range t.Games() {
		host.Do(&room.ToLobby{})
		host.Do(&room.Pick{Game: game.ID})
		t.pass(time.Second)
		t.until("round", func(now client.Snapshot) bool { return now.Phase == room.Playing && now.Game == game.ID })
		t.pass(6 * time.Second)
		t.stop("watching-" + game.ID)
		if game.ID == "flashlight" {
			screening := &Screening{Game: game.ID, Names: t.names}
			screening.Add(t.app.stay.round.scene.Frame.Confirmed, 0, 1)
			t.app.projector = newProjector(t.app, screening)
			t.see("screening")
			t.app.projector = nil
		}
	}
	t.uplink.Cut(true)
	t.downlink.Cut(true)
	t.until("offer", func(now client.Snapshot) bool { return now.Lost > offerAfter })
	t.see("reconnecting")
}

// A name may be cut short to fit, and so may a room's title. Our own words never are.
func TestNoScreenCutsItsOwnWordsShort(t *testing.T) {
	if testing.Short() {
		t.Skip("sixteen players play every game")
	}
	var widest []string // all alike, so that it does not matter who wins
	for i := range 16 {
		widest = append(widest, strings.Repeat("W", i)+"M"+strings.Repeat("W", text.MaxNameGraphemes-1-i))
	}
	takeWholeTour(t, widest, func(p *player, screen string) {
		p.app.canvas.OnText = func(_, lost string) {
			if title := "'s room"; !strings.HasSuffix(title, strings.TrimLeft(lost, "WM, ")) {
				p.t.Errorf("%s has no room for %q", screen, lost)
			}
		}
		p.draw()
		p.app.canvas.OnText = nil
	})
}
