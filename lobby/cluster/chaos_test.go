package cluster_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"lancade/netcode/simlink"
)

//nolint:gochecknoglobals // a flag of the test binary
var seeds = flag.Uint64("seeds", 3, "how many seeds of chaos to run")

// TestChaos strikes five mirrors with faults that a seed chooses, on lossy links,
// often before they have got over the last. A majority of voters always lives.
func TestChaos(t *testing.T) {
	if testing.Short() {
		*seeds = 1
	}
	for seed := range *seeds {
		story(t, fmt.Sprint("seed ", seed), func(t *testing.T) {
			chance := rand.New(rand.NewPCG(seed, 2))
			within := func(most time.Duration) time.Duration { return time.Duration(chance.Int64N(int64(most))) }
			w := newWorld(t, walk(t, 5), seed)
			w.between = simlink.Conditions{RTT: within(40 * time.Millisecond), Jitter: 5 * time.Millisecond, Loss: 0.02}
			path := simlink.Conditions{RTT: within(100 * time.Millisecond), Jitter: 10 * time.Millisecond, Loss: 0.05, Duplicate: 0.02}
			mirrors := w.cluster(5)
			guests := w.join(5, mirrors[0], func(*mirror) simlink.Conditions { return path })
			audit := w.play(guests)

			for range 6 {
				order := chance.Perm(5)
				if leader := leaderOf(mirrors); leader >= 0 && chance.IntN(2) == 0 {
					order = []int{leader, (leader + 1) % 5, (leader + 2) % 5}
				}
				var mend []func()
				for _, i := range order[:1+chance.IntN(2)] {
					m := mirrors[i]
					restart := func() { mirrors[i] = w.launch(i+1, mirrors[order[2]].addr) }
					switch chance.IntN(3) {
					case 0:
						w.kill(m.machine)
						mend = append(mend, restart)
					case 1:
						m.stop()
						mend = append(mend, restart)
					default:
						w.move(1+chance.IntN(2), m)
						mend = append(mend, func() { w.move(0, m) })
					}
					time.Sleep(within(700 * time.Millisecond))
				}
				time.Sleep(within(4 * time.Second))
				for _, do := range mend {
					do()
				}
				time.Sleep(within(time.Second))
				w.await("all five", whole(mirrors))
			}
			time.Sleep(3 * time.Second)
			audit()
		})
	}
}
