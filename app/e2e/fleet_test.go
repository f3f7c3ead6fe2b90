//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
)

// followed is a process all of whose events are kept.
type followed struct {
	*process
	silent chan struct{} // its output has ended
	mu     sync.Mutex
	past   []event
}

func follow(p *process) *followed {
	f := &followed{process: p, silent: make(chan struct{})}
	go func() {
		defer close(f.silent)
		for e := range p.events {
			f.mu.Lock()
			f.past = append(f.past, e)
			f.mu.Unlock()
		}
	}()
	return f
}

// all returns the events so far of some kinds.
func (f *followed) all(kinds ...string) (found []event) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, e := range f.past {
		if slices.Contains(kinds, e.Event) {
			found = append(found, e)
		}
	}
	return found
}

// last returns the zero event if there has been none of the kind.
func (f *followed) last(kind string) (e event) {
	if found := f.all(kind); len(found) > 0 {
		e = found[len(found)-1]
	}
	return e
}

// end signals the process, and returns its exit status. Unlike wait it drops no event.
func (f *followed) end(s syscall.Signal) int {
	f.signal(s)
	defer time.AfterFunc(patience, func() { f.signal(syscall.SIGKILL) }).Stop()
	<-f.silent
	return f.wait()
}

// mirror is one run of a mirror.
type mirror struct {
	*followed
	addr, gameLog string
}

func (m *mirror) standing() event { return m.last("mirror") }

// fleet is a cluster of up to five: two mirrors on a1, two on a2, and one on a3.
type fleet struct {
	*lab
	dir     string
	addrs   []string
	mirrors []*mirror // the latest run at each address
	runs    []*mirror
}

func hostOf(i int) string { return fmt.Sprint("a", 1+i/2) }

// newFleet starts mirrors from one cluster file. Only the first is told of the room.
func newFleet(l *lab, size int, room ...string) *fleet {
	f := &fleet{lab: l, dir: l.tb.TempDir()}
	for i := range 5 {
		f.addrs = append(f.addrs, fmt.Sprintf("%s:%d", l.addr(hostOf(i)), 7000+i))
	}
	file, _ := json.Marshal(map[string]any{"mirrors": f.addrs}) // plain data
	for name, text := range map[string][]byte{"cluster.json": file, "secret": []byte("a secret of a good length\r\n")} {
		if err := os.WriteFile(filepath.Join(f.dir, name), text, 0o600); err != nil {
			l.tb.Fatal(err)
		}
	}
	f.start(0, append(room, "--first")...)
	for i := 1; i < size; i++ {
		f.start(i)
	}
	f.awaitWhole()
	return f
}

func (f *fleet) clusterFile() string { return filepath.Join(f.dir, "cluster.json") }

// start runs a mirror, and waits until it serves.
func (f *fleet) start(i int, args ...string) *mirror {
	m := &mirror{addr: f.addrs[i], gameLog: filepath.Join(f.dir, fmt.Sprint("run", len(f.runs)))}
	m.followed = follow(f.run(hostOf(i), slices.Concat([]string{
		"serve", "--cluster", m.addr, "--cluster-file", f.clusterFile(), "--secret-file", filepath.Join(f.dir, "secret"),
		"--hashes", "--game-log", m.gameLog, "--lan-only", "--for", "5m",
	}, args)...))
	if f.runs = append(f.runs, m); i == len(f.mirrors) {
		f.mirrors = append(f.mirrors, m)
	}
	f.mirrors[i] = m
	f.until("a mirror serves", func() bool { return m.standing().Serving })
	return m
}

func every[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

func (f *fleet) awaitWhole() {
	f.tb.Helper()
	f.until("every mirror knows every other", func() bool {
		return every(f.mirrors, func(m *mirror) bool { return m.standing().Serving && m.standing().Mirrors == len(f.mirrors) })
	})
}

// awaitPlay waits until some mirrors have played a further second.
func (f *fleet) awaitPlay(mirrors ...*mirror) {
	f.tb.Helper()
	since := time.Now()
	f.until("play goes on", func() bool {
		return every(mirrors, func(m *mirror) bool { return m.last("state").at().After(since) })
	})
}

func (f *fleet) loads() (guests []int) {
	for _, m := range f.mirrors {
		guests = append(guests, m.standing().Guests)
	}
	return guests
}

func (f *fleet) awaitLoads(least, most int) {
	f.tb.Helper()
	f.until(fmt.Sprintf("each has %d to %d guests", least, most), func() bool {
		return slices.Min(f.loads()) >= least && slices.Max(f.loads()) <= most
	})
}

// pick returns the index of the leader, or of the busiest other mirror.
func (f *fleet) pick(leader bool) (best int) {
	f.until("there is a leader", func() bool {
		best = -1
		for i, m := range f.mirrors {
			if now := m.standing(); now.Leader == leader && (best < 0 || now.Guests > f.mirrors[best].standing().Guests) {
				best = i
			}
		}
		return best >= 0
	})
	return best
}

// whereabouts returns each bot's latest arrival.
func whereabouts(bots *followed) map[string]event {
	latest := map[string]event{}
	for _, e := range bots.all("joined", "resumed") {
		latest[e.Name] = e
	}
	return latest
}

// strike lets something befall mirrors, and waits until their bots are elsewhere and
// play goes on. It returns how long each of those bots took.
func (f *fleet) strike(bots *followed, victims []*mirror, mishap func()) (taken []time.Duration) {
	f.tb.Helper()
	stranded := func() (names []string) {
		for name, e := range whereabouts(bots) {
			if slices.ContainsFunc(victims, func(m *mirror) bool { return m.addr == e.Server }) {
				names = append(names, name)
			}
		}
		return names
	}
	names, start := stranded(), time.Now().Truncate(time.Millisecond)
	mishap()
	f.until("the bots have moved", func() bool { return len(stranded()) == 0 })
	f.awaitPlay(slices.DeleteFunc(slices.Clone(f.mirrors), func(m *mirror) bool { return slices.Contains(victims, m) })...)
	for _, e := range bots.all("resumed") {
		if i := slices.Index(names, e.Name); i >= 0 && e.Reason == "new_server" && !e.at().Before(start) {
			taken, names = append(taken, e.at().Sub(start)), slices.Delete(names, i, i+1)
		}
	}
	return taken
}

// checkSeats fails unless the bots are all there, each still in its first seat.
func (f *fleet) checkSeats(bots *followed, count int) {
	f.tb.Helper()
	joined, now := bots.all("joined"), whereabouts(bots)
	if failures := bots.all("error"); len(joined) != count || len(failures) > 0 {
		f.tb.Errorf("%d of %d bots joined; errors: %+v", len(joined), count, failures)
	}
	for _, e := range joined {
		if now[e.Name].Seat != e.Seat {
			f.tb.Errorf("%s went from seat %d to %+v", e.Name, e.Seat, now[e.Name])
		}
	}
}

// checkOneHistory holds every run's hashes and game log against the others'. It
// returns how many lines it compared.
func (f *fleet) checkOneHistory() (compared int) {
	f.tb.Helper()
	hashes := map[[2]int]string{}
	ticks := map[string]string{} // the lines of the log, by their round and tick
	for _, m := range f.runs {
		for _, e := range m.all("state") {
			at := [2]int{e.Round, e.Tick}
			if known, ok := hashes[at]; ok && known != e.Hash {
				f.tb.Fatalf("two hashes at round and tick %v", at)
			}
			hashes[at] = e.Hash
		}
		text, err := os.ReadFile(m.gameLog)
		if err != nil {
			f.tb.Fatal(err)
		}
		own := map[string]string{}
		for line := range strings.Lines(string(text)) {
			if at, _, _ := strings.Cut(line, `"command"`); strings.Contains(at, "tick") {
				own[at] += line
			}
		}
		for at, lines := range own {
			// A run may have come or gone among the lines of one tick.
			short, long := lines, ticks[at]
			if len(short) > len(long) {
				short, long = long, short
			}
			if !strings.Contains(long, short) {
				f.tb.Fatalf("the game logs differ:\n%s\n%s", long, short)
			}
			ticks[at], compared = long, compared+strings.Count(short, "\n")
		}
	}
	if compared == 0 || len(hashes) == 0 {
		f.tb.Error("the mirrors share no history")
	}
	return compared
}
