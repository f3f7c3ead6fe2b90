package scenes

import (
	"fmt"
	"os"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"lancade/games"
	"lancade/games/catalog"
	"lancade/lobby/room"
	"lancade/scenes/input"
)

// fullRoom has the player host a game for 15 bots.
func fullRoom(t *testing.T, game *games.Game, test func(*player)) {
	play(t, nil, func(p *player) {
		p.press(input.Confirm)
		p.app.stay.do(&room.Pick{Game: game.ID})
		for range 15 {
			p.app.stay.do(&room.AddBot{})
			p.frame(input.State{})
		}
		test(p)
	})
}

// spending is what the frames of play have allocated.
type spending struct{ frames, wasteful, allocations uint64 }

// playFor plays match after match. Each frame follows a pause in which the room
// and the links do their own allocating.
func (p *player) playFor(length, pause time.Duration) (spent spending) {
	var before, after runtime.MemStats
	for end := time.Now().Add(length); time.Now().Before(end); {
		if now := &p.app.stay.now; now.Phase != room.Playing && !now.Me.Ready {
			p.app.stay.do(&room.Ready{On: true})
		}
		synctest.Sleep(pause)
		runtime.ReadMemStats(&before)
		p.app.canvas.Begin(1280, 720, pause.Seconds())
		p.app.Frame()
		runtime.ReadMemStats(&after)
		if p.app.Presented(); p.app.shown == "game" && p.app.stay.round.scene.Frame.Tick > 0 {
			spent.frames++
			spent.wasteful += min(after.Mallocs-before.Mallocs, 1)
			spent.allocations += after.Mallocs - before.Mallocs
		}
	}
	return spent
}

// A frame allocates only for a glyph or a phrase that is new, or to hold more than any before it.
func TestNoGameAllocatesToDrawTheSameAgain(t *testing.T) {
	for _, game := range catalog.All() {
		fullRoom(t, game, func(p *player) {
			again := func() {
				p.app.canvas.Begin(1280, 720, 0)
				p.app.Frame()
			}
			for range 4 {
				p.playFor(4*time.Second, time.Second/2)
				if allocations := testing.AllocsPerRun(5, again); allocations > 0 {
					t.Errorf("%v allocations a frame in the %s of %s", allocations, p.app.shown, game.ID)
				}
			}
		})
	}
}

func liveMegabytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}

// TestAnHourOfPlay prints lines as a benchmark would, which could not enter a
// synctest bubble. The heap is that of window, client and server together.
func TestAnHourOfPlay(t *testing.T) {
	if os.Getenv("LANCADE_FIGURES") == "" {
		t.Skip("a measurement, for go run ./app/bench")
	}
	for _, game := range catalog.All() {
		fullRoom(t, game, func(p *player) {
			p.playFor(10*time.Minute, time.Second/2)
			early := liveMegabytes()
			p.playFor(48*time.Minute, time.Second/2)
			spent := p.playFor(2*time.Minute, time.Second/60)
			fmt.Printf("BenchmarkHour/%s/16 1 %.1f MB %.2f growth-MB %.3f allocs/frame %.2f %%-frames-allocating\n", game.ID, early, liveMegabytes()-early,
				float64(spent.allocations)/float64(spent.frames), 100*float64(spent.wasteful)/float64(spent.frames))
		})
	}
}
