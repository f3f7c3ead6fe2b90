package feel

import (
	"net/netip"
	"os"
	"testing"
	"time"

	"lancade/games/catalog"
	"lancade/games/dice"
	"lancade/lobby/client"
	"lancade/netcode/quiclink"
)

// TestCyclesOverQUIC is the half of a measurement in app/e2e that runs inside the lab.
func TestCyclesOverQUIC(t *testing.T) {
	addr, err := netip.ParseAddrPort(os.Getenv("LANCADE_ROOM"))
	if err != nil {
		t.Skip("app/e2e sets LANCADE_ROOM to a room behind a rough link")
	}
	var feel cyclesFeel
	var players []*cyclesPlayer
	for i, name := range []string{"A", "B", "C", "D", "E", "F", "G", "H"} {
		link, _, err := quiclink.Dial(t.Context(), []netip.AddrPort{addr}, nil)
		if err != nil {
			t.Fatal(err)
		}
		c, err := client.Join(t.Context(), link, client.Config{Name: name, Games: catalog.All()})
		if err != nil {
			t.Fatal(err)
		}
		defer c.Leave()
		players = append(players, &cyclesPlayer{cyclesFeel: &feel, client: c, dice: dice.New(dice.Seed{uint64(i)})})
	}
	const turns = 1000
	refresh := time.NewTicker(time.Second / 60)
	defer refresh.Stop()
	for end := time.Now().Add(5 * time.Minute); feel.turns < turns && time.Now().Before(end); <-refresh.C {
		for _, p := range players {
			p.frame()
		}
	}
	feel.check(t, turns)
}
