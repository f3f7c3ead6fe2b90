package room_test

import (
	"errors"
	"slices"
	"strconv"
	"testing"

	"lancade/games"
	"lancade/games/catalog"
	"lancade/games/dice"
	"lancade/games/fixture"
	"lancade/games/wire"
	"lancade/lobby/room"
)

func newRoom() *room.Room {
	return room.New(room.Config{Games: append(games.Catalog{fixture.Game()}, catalog.All()...), StartWith: 1})
}

// party is a room, driven as a server would.
type party struct {
	*room.Room
	t *testing.T
}

// host is the first to arrive.
const host room.ID = 1

func open(t *testing.T, guests ...string) party {
	p := party{newRoom(), t}
	p.do(room.Server, &room.Join{Name: "Host", Host: true})
	for _, name := range guests {
		p.do(room.Server, &room.Join{Name: name})
	}
	return p
}

func (p party) do(by room.ID, command room.Command) {
	p.t.Helper()
	if err := p.Apply(room.Entry{By: by, Command: command}); err != nil {
		p.t.Fatal(err)
	}
	if p.Due() {
		p.do(room.Server, &room.Begin{Seed: dice.Seed{1}})
	}
}

// finish plays out the round, with the given seats walking.
func (p party) finish(walking ...games.Seat) {
	for round := p.Status().Round.Number; p.Status().Phase == room.Playing && p.Status().Round.Number == round; {
		inputs := make([]games.Input, len(p.Status().Round.Seats))
		for _, seat := range walking {
			inputs[seat].Held = fixture.Walk
		}
		p.do(room.Server, &room.Tick{Inputs: inputs})
	}
}

func (p party) wantSeats(want ...string) {
	p.t.Helper()
	var got []string
	for _, seat := range p.Status().Round.Seats {
		got = append(got, seat.Name)
	}
	if p.Status().Phase != room.Playing || !slices.Equal(got, want) {
		p.t.Fatalf("in phase %d the seats are %q, want %q", p.Status().Phase, got, want)
	}
}

func TestAMatchStartsWhenAllAreReadyAndKeepsScore(t *testing.T) {
	p := open(t, "Ann")
	p.do(room.Server, &room.Join{Name: "Eye", Watch: true})
	p.do(host, &room.Set{Game: "walk", Index: 1, Value: 2})
	p.do(host, &room.Ready{On: true})
	if p.Status().Phase != room.Lobby {
		t.Fatal("it started without Ann")
	}
	p.do(2, &room.Ready{On: true})
	p.wantSeats("Host", "Ann")
	p.finish(1)
	p.wantSeats("Host", "Ann")
	p.finish(0, 1)
	ann, _ := p.Status().Member(2)
	if s := p.Status(); s.Phase != room.Results || s.Round.Number != 2 || s.Round.Seats[0].Score != 1 || ann.Score != 2 || ann.Wins != 1 || ann.Ready {
		t.Fatalf("after the match: %+v", s)
	}
	p.do(host, &room.Ready{On: true})
	p.do(2, &room.Ready{On: true})
	if round := p.Status().Round; round.Number != 3 || round.InMatch != 0 || round.Seats[1].Score != 0 {
		t.Errorf("the rematch is %+v", round)
	}
}

func TestTheHostCanStartWithoutSomeone(t *testing.T) {
	p := open(t, "Slow")
	p.do(host, &room.Set{Game: "walk", Index: 1, Value: 3})
	p.do(host, &room.Start{})
	p.wantSeats("Host", "Bot Fern") // the game needs two
	p.finish()
	p.wantSeats("Host", "Bot Fern")
	p.do(2, &room.Ready{On: true})
	p.finish()
	p.wantSeats("Host", "Slow", "Bot Fern")
}

func TestPeopleAreSeatedBeforeBots(t *testing.T) {
	p := open(t)
	for range 2 * fixture.MaxSeats {
		p.do(host, &room.AddBot{})
	}
	p.do(room.Server, &room.Join{Name: "Late"})
	late := p.LastID()
	p.do(late, &room.Ready{On: true})
	p.do(host, &room.Ready{On: true})
	if s := p.Status(); len(s.Members) != fixture.MaxSeats+1 || len(s.Round.Seats) != fixture.MaxSeats || s.Round.SeatOf(late) == games.Watcher {
		t.Errorf("%+v", s)
	}
}

func TestSomeoneMayDropInAndABotCoversWhoLeaves(t *testing.T) {
	p := open(t, "Ann")
	p.do(2, &room.Ready{On: true})
	p.do(host, &room.Ready{On: true})
	p.do(room.Server, &room.Leave{Member: 2})
	p.do(room.Server, &room.Join{Name: "Bo"})
	p.wantSeats("Host", "Ann", "Bo")
	if seat := p.Status().Round.Seats[1]; !seat.Bot || !seat.Left {
		t.Errorf("Ann's seat is %+v", seat)
	}
	p.finish(2)
}

func TestWhoIsRefused(t *testing.T) {
	p := open(t, "Ann")
	join := func(name string) error { return p.Apply(room.Entry{Command: &room.Join{Name: name}}) }
	if taken, ok := errors.AsType[*room.NameTakenError](join(" ANN\u200b")); !ok || join(taken.Free) != nil {
		t.Errorf("a taken name gave %v", taken)
	}
	if err := join("\x1b\n"); !errors.Is(err, room.ErrNoName) {
		t.Errorf("an invisible name gave %v", err)
	}
	p.do(host, &room.Lock{On: true})
	if err := join("Cy"); !errors.Is(err, room.ErrLocked) {
		t.Errorf("a locked room gave %v", err)
	}
	p.do(host, &room.Lock{})
	var err error
	for i := 0; err == nil; i++ {
		err = join("Guest " + strconv.Itoa(i))
	}
	if !errors.Is(err, room.ErrFull) || len(p.Status().Members) != fixture.MaxSeats+room.SpareMembers {
		t.Errorf("%d members, then %v", len(p.Status().Members), err)
	}
}

func TestCommandsNeedTheirAuthority(t *testing.T) {
	p := open(t, "Ann")
	before := p.Hash()
	for by, commands := range map[room.ID][]room.Command{
		2:    {&room.Pick{Game: "snake"}, &room.Set{}, &room.AddBot{}, &room.Remove{Member: host}, &room.Lock{}, &room.OpenWatch{}, &room.Start{}, &room.ToLobby{}},
		host: {&room.Join{Name: "x"}, &room.Leave{Member: 2}, &room.Ping{}, &room.Begin{}, &room.Tick{}},
	} {
		for _, command := range commands {
			if err := p.Apply(room.Entry{By: by, Command: command}); !errors.Is(err, room.ErrNotAllowed) {
				t.Errorf("%T from %d gave %v", command, by, err)
			}
		}
	}
	p.do(host, &room.Set{Game: "walk", Value: -1})
	p.do(host, &room.Set{Game: "snake", Value: 1})
	p.do(host, &room.Pick{Game: "chess"})
	if p.Hash() != before {
		t.Error("the room changed")
	}
}

func TestEachGameKeepsItsSettings(t *testing.T) {
	p := open(t, "Ann")
	p.do(2, &room.Ready{On: true})
	p.do(host, &room.Set{Game: "walk", Value: 33})
	p.do(host, &room.Pick{Game: "snake"})
	p.do(host, &room.Pick{Game: "walk"})
	if _, ready := p.Status().People(); p.Status().Settings[0] != 33 || ready != 0 {
		t.Errorf("%+v", p.Status())
	}
}

func TestASecondWindowIsNoWallhack(t *testing.T) {
	p := open(t, "Ann")
	p.do(room.Server, &room.Join{Name: "Eye", Watch: true})
	p.do(2, &room.Ready{On: true})
	p.do(host, &room.Ready{On: true})
	if got := p.Viewpoint(games.Watcher); got != games.Outsider {
		t.Errorf("a watcher sees as %d", got)
	}
	for _, tick := p.State(); tick <= 0; _, tick = p.State() {
		p.do(room.Server, &room.Tick{Inputs: []games.Input{{}, {Press: fixture.Quit}}})
	}
	p.do(2, &room.Say{Text: "behind the crate"})
	line := p.Chat()[len(p.Chat())-1]
	if p.MayRead(host, line) || p.MayRead(3, line) || !p.MayRead(2, line) {
		t.Errorf("%+v reaches those still in", line)
	}
	p.do(host, &room.OpenWatch{On: true})
	if p.Viewpoint(games.Watcher) != games.Watcher || p.Viewpoint(0) != 0 || !p.MayRead(3, line) {
		t.Error("the host could not let watchers in on it")
	}
}

func randomEntry(r *room.Room, d *dice.Dice) room.Entry {
	anyone := func() room.ID { return room.ID(d.Between(1, int(r.LastID())+1)) }
	if r.Due() {
		return room.Entry{Command: &room.Begin{Seed: d.Seed()}}
	}
	if state, _ := r.State(); state != nil && d.Below(40) > 0 {
		inputs := make([]games.Input, len(r.Status().Round.Seats))
		inputs[d.Below(len(inputs))] = games.Input{Held: uint16(d.Below(4)), Press: uint16(d.Below(5))}
		return room.Entry{Command: &room.Tick{Inputs: inputs}}
	}
	all := append(catalog.All(), fixture.Game())
	entries := []room.Entry{
		{Command: &room.Join{Name: strconv.Itoa(d.Below(9)), Watch: d.Below(5) == 0}},
		{Command: &room.Leave{Member: anyone() + 1}},
		{By: anyone(), Command: &room.Ready{On: d.Below(4) > 0}},
		{By: anyone(), Command: &room.Say{Text: "hi"}},
		{By: host, Command: &room.Pick{Game: all[d.Below(len(all))].ID}},
		{By: host, Command: &room.Set{Game: r.Game().ID, Index: d.Below(8), Value: d.Below(12)}},
		{By: host, Command: &room.AddBot{}},
		{By: host, Command: &room.Plan{Games: []string{"walk", all[d.Below(len(all))].ID}, ByVote: d.Below(2) == 0, Length: d.Below(3)}},
		{By: anyone(), Command: &room.Vote{Game: "walk"}},
		{By: host, Command: &room.Remove{Member: anyone()}},
		{By: host, Command: &room.Start{}},
	}
	if d.Below(30) == 0 {
		return room.Entry{By: host, Command: &room.ToLobby{}}
	}
	return entries[d.Below(len(entries))]
}

func TestTheSameLogBuildsTheSameRoomFromAnySnapshot(t *testing.T) {
	for seed := range uint64(4) {
		d := dice.New(dice.Seed{seed})
		first, second := open(t).Room, open(t).Room
		for i := range 6000 {
			entry := randomEntry(first, &d)
			var copied room.Entry
			if err := wire.Decode(wire.Encode(&entry), &copied); err != nil {
				t.Fatal(err)
			}
			if (first.Apply(entry) == nil) != (second.Apply(copied) == nil) || i%10 == 0 && first.Hash() != second.Hash() {
				t.Fatalf("seed %d: the rooms differ after entry %d, %+v", seed, i, entry.Command)
			}
			if d.Below(100) == 0 {
				second = newRoom()
				if err := wire.Decode(wire.Encode(first), second); err != nil {
					t.Fatalf("seed %d, entry %d: %v", seed, i, err)
				}
			}
		}
		if first.Status().Round.Number < 2 {
			t.Errorf("seed %d played %d rounds", seed, first.Status().Round.Number)
		}
	}
}

func FuzzRequest(f *testing.F) {
	for _, command := range []room.Command{&room.Say{Text: "hi"}, &room.Set{Game: "walk", Value: 3}, &room.Remove{Member: 2}, &room.Start{}} {
		f.Add(wire.Encode(&room.Request{Command: command}))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var request room.Request
		if wire.Decode(data, &request) != nil {
			return
		}
		p := open(t, "Ann")
		_ = p.Apply(room.Entry{By: host, Command: request.Command})
		if err := wire.Decode(wire.Encode(p), newRoom()); err != nil {
			t.Fatalf("%+v broke the room: %v", request.Command, err)
		}
	})
}

func TestAWishedSlotIsGrantedUnlessAPersonHasIt(t *testing.T) {
	p := open(t)
	p.do(host, &room.AddBot{})
	for _, join := range []*room.Join{{Name: "Ann", Wish: 6}, {Name: "Bo", Wish: 6}, {Name: "Cy", Wish: 2}} {
		p.do(room.Server, join)
	}
	var slots []int
	for _, m := range p.Status().Members {
		slots = append(slots, m.Slot)
	}
	if want := []int{0, 3, 5, 2, 1}; !slices.Equal(slots, want) {
		t.Errorf("the host, the bot, Ann, Bo and Cy have slots %v, want %v", slots, want)
	}
}
