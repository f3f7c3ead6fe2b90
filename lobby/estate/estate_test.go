package estate

import (
	"bytes"
	"errors"
	"testing"

	"lancade/games"
	"lancade/games/dice"
	"lancade/games/fixture"
	"lancade/games/wire"
	"lancade/lobby/room"
	"lancade/netcode/delta"
)

func catalog() games.Catalog { return games.Catalog{fixture.Game()} }

// bequest plays some ticks, and returns the room and the pages that its heir got.
func bequest(tb testing.TB, ticks int) (*room.Room, *Will, []Page) {
	r, will := room.New(room.Config{Games: catalog(), Game: catalog()[0], Settings: games.Values{600, 1, 0}}), NewWill()
	var pages []Page
	commands := []room.Command{&room.Join{Name: "Somebody"}, &room.Start{}, &room.Begin{Seed: dice.Seed{9}}}
	for i := range ticks {
		commands = append(commands, &room.Tick{Inputs: []games.Input{{Held: uint16(i / 7 % 2)}, {}}})
	}
	for i, command := range commands {
		entry := room.Entry{Command: command}
		if err := r.Apply(entry); err != nil {
			tb.Fatal(err)
		}
		if will.Record(entry); i%15 == 0 || i == len(commands)-1 {
			page, _ := will.Page(r, Key{7})
			pages = append(pages, page)
		}
	}
	return r, will, pages
}

func TestTheWillOpensOnlyWithItsSeal(t *testing.T) {
	r, will, pages := bequest(t, 3000)
	var vault Vault
	size := 0
	for _, page := range pages {
		if err := vault.Keep(page); err != nil || bytes.Contains(page.Sealed, []byte("Somebody")) {
			t.Fatalf("a page is readable, or gives %v", err)
		}
		size += len(page.Sealed)
	}
	if _, err := vault.Open(NewWill().Seal(), catalog(), 1); !errors.Is(err, ErrWrongSeal) {
		t.Errorf("another seal gave %v", err)
	}
	got, err := vault.Open(will.Seal(), catalog(), 1)
	if err != nil || got.Room.Hash() != r.Hash() || got.Key != (Key{7}) {
		t.Fatalf("got %+v, %v", got, err)
	}
	if len(vault.pages) > maxEntries/15+2 || size > 3000*8 {
		t.Errorf("%d pages are kept, of %d bytes sent", len(vault.pages), size)
	}
}

func TestAVaultIsBounded(t *testing.T) {
	var vault Vault
	for pages := 0; vault.Keep(Page{}) == nil; pages++ {
		if pages > maxVault {
			t.Fatal("it takes pages without end")
		}
	}
}

// FuzzWill is a host that seals nonsense.
func FuzzWill(f *testing.F) {
	r, _, _ := bequest(f, 200)
	tick := wire.Encode(&room.Entry{Command: &room.Tick{Inputs: make([]games.Input, 2)}})
	f.Add(wire.Encode(r), tick)
	f.Fuzz(func(t *testing.T, snapshot, entry []byte) {
		seal := Seal{1}
		plain := wire.Encode(&content{Room: snapshot, Entries: [][]byte{delta.Append(nil, nil, entry)}})
		vault := Vault{pages: [][]byte{seal.cipher().Seal(nil, nil, plain, nil)}}
		if got, err := vault.Open(seal, catalog(), 1); err == nil && !got.Room.Game().Settings.Allow(got.Room.Status().Settings) {
			t.Errorf("opened %+v", got.Room.Status())
		}
	})
}
