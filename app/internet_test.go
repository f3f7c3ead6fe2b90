package app

import (
	"context"
	"io"
	"log/slog"
	"sync"
	"testing"
	"time"

	"lancade/app/events"
	"lancade/games/catalog"
	"lancade/lobby/room"
	"lancade/lobby/sharecode"
	"lancade/netcode/link"
	"lancade/netcode/simlink"
)

func TestRemovingAPlayerReplacesTheCodeForThoseWhoStay(t *testing.T) {
	a := &app{games: catalog.All(), configDir: t.TempDir(), log: slog.New(slog.DiscardHandler), events: events.NewWriter(io.Discard, true)}
	a.prefs, a.secret = sync.OnceValue(a.openPrefs), sync.OnceValue(a.readSecret)
	cfg, err := a.serverConfig(roomOptions{}, 1)
	if err != nil {
		t.Fatal(err)
	}
	cfg.Hosted = true
	r := a.newRoom(t.Context(), cfg)
	r.start()
	t.Cleanup(r.close) // last, so that no guest is left to inherit the room and open it to the LAN
	enter := func(name string) *visit {
		v, err := a.enter(t.Context(), func(context.Context) (link.Link, error) {
			theirs, ours := simlink.Pipe(simlink.Conditions{})
			r.Admit(theirs)
			return ours, nil
		}, visitOptions{name: name})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(v.leave)
		return v
	}
	awaitCodeOtherThan := func(v *visit, old sharecode.Code) sharecode.Code {
		for deadline := time.Now().Add(time.Minute); v.share().Code == old; time.Sleep(time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("the code stayed %q", old)
			}
		}
		return v.share().Code
	}
	host, door := enter("Host"), a.invite(r)
	pest, friend := enter("Pest"), enter("Friend")
	first := awaitCodeOtherThan(pest, sharecode.Code{})
	awaitCodeOtherThan(friend, sharecode.Code{})

	host.Do(&room.Remove{Member: pest.Snapshot().Me.ID})
	<-pest.Done()
	if second := awaitCodeOtherThan(friend, first); second != door.Code() || pest.share().Code != first {
		t.Errorf("after %v, the room has %v, the friend %v and the pest %v", first, door.Code(), second, pest.share().Code)
	}
}
