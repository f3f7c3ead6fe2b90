package server_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"lancade/games"
	"lancade/games/catalog"
	"lancade/games/fixture"
	"lancade/games/snake"
	"lancade/games/wire"
	"lancade/lobby/client"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
	"lancade/lobby/roomtest"
	"lancade/lobby/server"
	"lancade/netcode/link"
	"lancade/netcode/simlink"
)

func lan() simlink.Conditions { return simlink.Conditions{RTT: 2 * time.Millisecond} }

// hosted runs a test in a room whose host has arrived.
func hosted(t *testing.T, game *games.Game, test func(*testing.T, *roomtest.Party, roomtest.Guest)) {
	synctest.Test(t, func(t *testing.T) {
		p := roomtest.Open(t, server.Config{Room: room.Config{Games: games.Catalog{game}, StartWith: 1}, Hosted: true})
		test(t, p, p.Join("Host", simlink.Conditions{}))
	})
}

func in(phase room.Phase) func(client.Snapshot) bool {
	return func(s client.Snapshot) bool { return s.Phase == phase }
}

func ended(s client.Snapshot) bool { return s.Err != nil }

func TestAnEveningOfSnake(t *testing.T) {
	hosted(t, snake.Game(), func(t *testing.T, p *roomtest.Party, host roomtest.Guest) {
		ann := p.Join("Ann", roomtest.Rough(1))
		ann.Do(&room.Say{Text: "one\x1b[2J more?"})
		time.Sleep(5 * time.Second)
		now := host.Snapshot()
		if line, ping := now.Chat[len(now.Chat)-1], now.Members[1].Ping; line.Name != "Ann" || line.Text != "one[2J more?" || ping < 130 || ping > 170 {
			t.Errorf("the lobby shows %+v and a ping of %d", line, ping)
		}
		ann.Do(&room.Ready{On: true})
		host.Do(&room.Ready{On: true})
		p.Await(ann, "the round", in(room.Playing))

		late := p.Join("Late", roomtest.Rough(2))
		time.Sleep(time.Second)
		frame, ok := late.Frame(1)
		if !ok || frame.Confirmed.(*snake.View).Seat != games.Watcher || len(late.Snapshot().Chat) != 3 {
			t.Fatalf("the latecomer has %+v", late.Snapshot())
		}
		if frame, _ := ann.Frame(1); frame.Confirmed.(*snake.View).Seat != 1 {
			t.Error("Ann sees more than her tile")
		}

		p.Await(ann, "the results", in(room.Results)) // nobody steers
		if frame, _ := ann.Frame(1); len(frame.Confirmed.(*snake.View).Crashes) != 3 {
			t.Errorf("the end shows %+v, want the whole board", frame.Confirmed)
		}
		for _, g := range []roomtest.Guest{host, ann, late} {
			g.Do(&room.Ready{On: true})
		}
		if now := p.Await(late, "the rematch", in(room.Playing)); now.Seat != 2 || now.Round.Number != 2 {
			t.Errorf("the latecomer has seat %d in round %d", now.Seat, now.Round.Number)
		}
		host.Do(&room.ToLobby{})
		p.Await(ann, "the lobby", in(room.Lobby))
		p.Close()
		if err := ann.Snapshot().Err; !errors.Is(err, client.ErrRoomClosed) {
			t.Errorf("Ann's visit ended with %v", err)
		}
	})
}

func TestBotsPlayEveryGameOverARoughLink(t *testing.T) {
	for _, game := range catalog.All() {
		t.Run(game.ID, func(t *testing.T) {
			t.Parallel()
			synctest.Test(t, func(t *testing.T) {
				p := roomtest.Open(t, server.Config{Room: room.Config{Games: games.Catalog{game}, StartWith: 2}, Bots: 1})
				guests := []roomtest.Guest{p.Join("A", roomtest.Rough(1)), p.Join("B", roomtest.Rough(2))}
				for i, g := range guests {
					p.Autoplay(g, uint64(i))
				}
				time.Sleep(2 * time.Minute)
				for _, g := range guests {
					if s, err := g.Stats(), g.Snapshot().Err; err != nil || s.Inputs < 10 || s.Inputs-s.InputsOnTime > 5+s.Inputs/50 {
						t.Errorf("%+v, %v", s, err)
					}
				}
			})
		})
	}
}

func TestABotCoversALeaversSeat(t *testing.T) {
	hosted(t, fixture.Game(), func(t *testing.T, p *roomtest.Party, host roomtest.Guest) {
		ann := p.Join("Ann", lan())
		ann.Do(&room.Ready{On: true})
		host.Do(&room.Ready{On: true})
		time.Sleep(5 * time.Second)
		ann.Leave()
		if seat := p.Await(host, "the results", in(room.Results)).Round.Seats[1]; !seat.Left || seat.Score != 1 || host.Snapshot().Round.Seats[0].Score != 0 {
			t.Errorf("Ann's seat ended as %+v", seat)
		}
	})
}

func TestAStalledWindowLetsGoOfItsKeys(t *testing.T) {
	hosted(t, fixture.Game(), func(t *testing.T, _ *roomtest.Party, host roomtest.Guest) {
		host.Do(&room.Ready{On: true})
		time.Sleep(4 * time.Second)
		host.Steer(fixture.Walk, 0)
		time.Sleep(8 * time.Second)
		frame, _ := host.Frame(1)
		if x := frame.Confirmed.(*fixture.View).Walkers[0].X; x == 0 || x > 45 || host.Snapshot().Err != nil {
			t.Errorf("walked %d steps, and the visit is at %v", x, host.Snapshot().Err)
		}
	})
}

func TestAServedRoomWaitsForEnoughGuestsAndRestsWhenEmpty(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := roomtest.Open(t, server.Config{Room: room.Config{Games: games.Catalog{fixture.Game()}, StartWith: 2}, Bots: 2})
		a := p.Join("A", lan())
		p.Autoplay(a, 1)
		if time.Sleep(time.Minute); a.Snapshot().Phase != room.Lobby {
			t.Fatal("it started with one guest")
		}
		b := p.Join("B", lan())
		p.Autoplay(b, 2)
		p.Await(a, "a third match", func(s client.Snapshot) bool { return s.Round.Number == 3 })
		a.Leave()
		b.Leave()
		if time.Sleep(time.Second); p.Server.Status().Phase != room.Lobby {
			t.Error("the bots play on")
		}
	})
}

func TestTheSameSecretGivesTheSameRounds(t *testing.T) {
	play := func(secret byte) (hashes []string) {
		synctest.Test(t, func(t *testing.T) {
			p := roomtest.Open(t, server.Config{
				Room: room.Config{Games: catalog.All()}, Bots: 3, Secret: [32]byte{secret},
				OnHash: func(_ int, hash string) { hashes = append(hashes, hash) },
			})
			time.Sleep(20500 * time.Millisecond)
			p.Close()
		})
		return hashes
	}
	if first := play(1); len(first) != 17 || !slices.Equal(first, play(1)) || first[0] == play(2)[0] {
		t.Errorf("the hashes are %v", first)
	}
}

func TestRefusalsAndRemovalSayWhy(t *testing.T) {
	hosted(t, fixture.Game(), func(t *testing.T, p *roomtest.Party, host roomtest.Guest) {
		_, err := p.Try(client.Config{Name: "host"}, roomtest.Rough(1))
		if taken, ok := errors.AsType[*room.NameTakenError](err); !ok || taken.Free != "host 2" {
			t.Errorf("a taken name gave %v", err)
		}
		ann := p.Join("Ann", lan())
		host.Do(&room.Lock{On: true})
		host.Do(&room.Remove{Member: ann.Snapshot().Me.ID})
		if err := p.Await(ann, "the removal", ended).Err; !strings.Contains(err.Error(), "removed you") {
			t.Errorf("Ann was told %v", err)
		}
		if _, err := p.Try(client.Config{Name: "Ann"}, lan()); err == nil || err.Error() != room.ErrLocked.Error() {
			t.Errorf("a locked room gave %v", err)
		}
	})
}

func TestAnotherReleaseIsToldWhichThisIs(t *testing.T) {
	hosted(t, fixture.Game(), func(t *testing.T, p *roomtest.Party, _ roomtest.Guest) {
		down, up := simlink.Pipe(lan())
		p.Server.Admit(down)
		// These bytes are the greeting's format, which may never change.
		up.Send([]byte("LANCADE\x7f\x039.9 anything at all"))
		var answer []byte
		_ = up.Receive(func(p link.Packet) { answer = p.Data })
		if want := append([]byte("LANCADE"), protocol.Version, 4, 't', 'e', 's', 't'); !bytes.HasPrefix(answer, want) {
			t.Errorf("the answer is %q", answer)
		}
	})
}

func TestABreachRemovesThatGuestAlone(t *testing.T) {
	request := func(command room.Command) []byte {
		return protocol.Label(protocol.Request, wire.Encode(&room.Request{Command: command}))
	}
	for want, misbehave := range map[string]func(*simlink.End){
		"not theirs":     func(l *simlink.End) { l.Send(request(&room.ToLobby{})) },
		"malformed data": func(l *simlink.End) { l.Send(request(&room.Say{Text: "cut short"})[:5]) },
		"malformed":      func(l *simlink.End) { l.SendDatagram([]byte{byte(protocol.Round), 0xff}) },
		"what no guest":  func(l *simlink.End) { l.Send(protocol.Label(protocol.Status, nil)) },
		"over the size":  func(l *simlink.End) { l.Send(make([]byte, link.MaxRequest+1)) },
		"more than the li": func(l *simlink.End) {
			for range 1000 {
				l.Send(request(&room.Ready{}))
			}
		},
	} {
		hosted(t, fixture.Game(), func(t *testing.T, p *roomtest.Party, host roomtest.Guest) {
			rogue := p.Join("Rogue", lan())
			p.Autoplay(rogue, 1)
			p.Autoplay(host, 2)
			time.Sleep(5 * time.Second)
			misbehave(rogue.Up)
			if err := p.Await(rogue, "the removal", ended).Err; !strings.Contains(err.Error(), want) {
				t.Errorf("the reason is %q, want %q", err, want)
			}
			if now := p.Await(host, "the end", func(s client.Snapshot) bool { return s.Round.Over }); len(now.Members) != 1 || now.Round.Number != 1 {
				t.Errorf("%s: the room is %+v", want, now.Status)
			}
		})
	}
}

func TestAChatFloodIsDroppedNotRelayed(t *testing.T) {
	hosted(t, fixture.Game(), func(t *testing.T, p *roomtest.Party, host roomtest.Guest) {
		ann := p.Join("Ann", lan())
		for range 30 {
			ann.Do(&room.Say{Text: "spam"})
		}
		time.Sleep(time.Second)
		if now := ann.Snapshot(); host.Snapshot().Lines != 7 || now.Err != nil || !strings.Contains(now.Chat[len(now.Chat)-1].Text, "not sent") {
			t.Errorf("the host got %d lines, and Ann has %+v", host.Snapshot().Lines, now)
		}
	})
}

func TestALinkThatNeverGreetsIsClosed(t *testing.T) {
	hosted(t, fixture.Game(), func(t *testing.T, p *roomtest.Party, _ roomtest.Guest) {
		down, up := simlink.Pipe(simlink.Conditions{})
		p.Server.Admit(down)
		start := time.Now()
		if err := up.Receive(func(link.Packet) {}); time.Since(start) != protocol.GreetingTimeout {
			t.Errorf("closed after %v with %v", time.Since(start), err)
		}
	})
}
