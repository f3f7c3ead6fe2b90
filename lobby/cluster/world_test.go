package cluster_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/netip"
	"slices"
	"sync"
	"testing"
	"time"

	"lancade/games"
	"lancade/games/dice"
	"lancade/games/fixture"
	"lancade/games/wire"
	"lancade/lobby/client"
	"lancade/lobby/cluster"
	"lancade/lobby/room"
	"lancade/lobby/server"
	"lancade/netcode/link"
	"lancade/netcode/simlink"
)

// world is mirrors, their guests and the network between them. It fails its test
// as soon as two mirrors disagree. Use it in a synctest bubble.
type world struct {
	t     *testing.T
	room  room.Config
	tasks sync.WaitGroup

	mu      sync.Mutex
	timing  cluster.Timing
	between simlink.Conditions // two mirrors
	chance  *rand.Rand
	mirrors []*mirror // every run, in order
	guests  []*guest
	wires   []wiring

	// The one history.
	ticks   map[[2]int]string // by round and tick
	hashes  map[[2]int]string
	presses map[room.ID][]uint16
	tickAt  time.Time
	stall   time.Duration // the longest wait for a tick
}

type wiring struct {
	end  *simlink.End
	a, b *machine
}

// machine is one run of the program.
type machine struct {
	ctx    context.Context
	cancel context.CancelFunc
	// Guarded by the world's lock.
	side int // machines reach those on the same side
	dead bool
}

func newMachine() *machine {
	m := new(machine)
	m.ctx, m.cancel = context.WithCancel(context.Background())
	return m
}

type mirror struct {
	*machine
	*server.Server
	addr netip.AddrPort
	said map[string]bool
}

type guest struct {
	*machine
	*client.Client
	name    string
	path    func(to *mirror) simlink.Conditions
	resumes []resume // guarded by the world's lock
}

type resume struct {
	at   time.Time
	how  client.Resumption
	seat games.Seat
}

func lan() simlink.Conditions {
	return simlink.Conditions{RTT: 2 * time.Millisecond, Jitter: time.Millisecond}
}

// walk is the fixture game with a round that outlasts a test.
func walk(t *testing.T, guests int) room.Config {
	game := fixture.Game()
	settings, err := game.Parse("seconds=600")
	if err != nil {
		t.Fatal(err)
	}
	return room.Config{Games: games.Catalog{game}, Game: game, Settings: settings, StartWith: guests}
}

func newWorld(t *testing.T, cfg room.Config, seed uint64) *world {
	w := &world{
		t: t, room: cfg, between: lan(), chance: rand.New(rand.NewPCG(seed, 1)),
		ticks: map[[2]int]string{}, hashes: map[[2]int]string{}, presses: map[room.ID][]uint16{},
	}
	t.Cleanup(func() {
		for _, g := range w.guests {
			g.Leave()
			g.cancel()
		}
		for _, m := range w.mirrors {
			m.cancel()
		}
		w.tasks.Wait()
		time.Sleep(time.Minute)
	})
	return w
}

func address(host int) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte{10, 0, 0, byte(host)}), 7000)
}

// launch runs a mirror on a host. Only a founder is told what the room is.
func (w *world) launch(host int, peers ...netip.AddrPort) *mirror {
	m := &mirror{machine: newMachine(), addr: address(host), said: map[string]bool{}}
	cfg := server.Config{
		Room: room.Config{Games: w.room.Games},
		Log:  slog.New(slog.NewTextHandler(w.t.Output(), &slog.HandlerOptions{Level: slog.LevelError})),
		Cluster: &cluster.Config{Addr: m.addr, Door: m.addr, Peers: peers, Dial: func(ctx context.Context, to netip.AddrPort) (link.Link, error) {
			return w.dial(ctx, m.machine, to, nil)
		}},
		OnEntry: func(r *room.Room, e room.Entry) { w.witness(m, r, e) },
	}
	if len(peers) == 0 {
		cfg.Room, cfg.Cluster.Timing = w.room, w.timing
	}
	m.Server = server.New(cfg)
	w.mu.Lock()
	w.mirrors = append(w.mirrors, m)
	w.mu.Unlock()
	w.tasks.Go(func() { m.Run(m.ctx) })
	return m
}

// start launches a mirror, and waits until it serves.
func (w *world) start(host int, peers ...netip.AddrPort) *mirror {
	w.t.Helper()
	m := w.launch(host, peers...)
	w.await("a mirror to serve", func() bool { return m.Vitals().Serving })
	return m
}

// cluster starts mirrors, each naming the one before.
func (w *world) cluster(size int) []*mirror {
	all := []*mirror{w.start(1)}
	for host := 2; host <= size; host++ {
		all = append(all, w.start(host, address(host-1)))
	}
	return all
}

func (w *world) await(what string, done func() bool) time.Duration {
	w.t.Helper()
	start := time.Now()
	for ; !done(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > 40*time.Second {
			for _, m := range w.mirrors {
				w.t.Logf("%v: %+v %v", m.addr, m.Vitals(), m.Err())
			}
			w.t.Fatalf("gave up waiting for %s", what)
		}
	}
	return time.Since(start)
}

// witness holds what one mirror applies against what the others have.
func (w *world) witness(m *mirror, r *room.Room, e room.Entry) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if say, ok := e.Command.(*room.Say); ok {
		if m.said[say.Text] {
			w.t.Errorf("%q was said twice", say.Text)
		}
		m.said[say.Text] = true
	}
	tick, ok := e.Command.(*room.Tick)
	if !ok {
		return
	}
	_, number := r.State()
	at := [2]int{r.Status().Round.Number, number}
	agree := func(all map[[2]int]string, own string) (first bool) {
		known, seen := all[at]
		if all[at] = own; seen && known != own {
			w.t.Errorf("two histories at round and tick %v", at)
		}
		return !seen
	}
	if number%20 == 0 {
		agree(w.hashes, r.Hash())
	}
	if !agree(w.ticks, string(wire.Encode(tick))) {
		return
	}
	if !w.tickAt.IsZero() {
		w.stall = max(w.stall, time.Since(w.tickAt))
	}
	w.tickAt = time.Now()
	for seat, in := range tick.Inputs {
		if who := r.Status().Round.Seats[seat]; in.Press != 0 && !who.Bot {
			w.presses[who.Member] = append(w.presses[who.Member], in.Press)
		}
	}
}

// longestStall returns the longest wait for a tick since it was last called.
func (w *world) longestStall() time.Duration {
	w.mu.Lock()
	defer w.mu.Unlock()
	stall := max(w.stall, time.Since(w.tickAt))
	w.stall = 0
	return stall
}

// addressed is a link that knows where it leads.
type addressed struct {
	link.Link
	addr netip.AddrPort
}

func (l addressed) Peer() link.Peer { return link.Peer{Addr: l.addr} }

// dial links a guest, or with none another mirror, to whatever runs at an address.
func (w *world) dial(ctx context.Context, from *machine, addr netip.AddrPort, g *guest) (link.Link, error) {
	for retry := 200 * time.Millisecond; ; retry *= 2 { // as QUIC repeats its first packet
		w.mu.Lock()
		i := slices.IndexFunc(w.mirrors, func(m *mirror) bool { return m.addr == addr && reach(from, m.machine) && !m.stopped() })
		if i >= 0 {
			to, path, pipe := w.mirrors[i], w.between, simlink.Peers
			admit := to.AdmitMirror
			if g != nil {
				path, pipe, admit = g.path(to), simlink.Pipe, to.Admit
			}
			path.Seed = w.chance.Uint64()
			theirs, ours := pipe(path)
			w.wires = append(w.wires, wiring{theirs, from, to.machine})
			w.mu.Unlock()
			time.Sleep(path.RTT)
			admit(theirs)
			return addressed{ours, addr}, nil
		}
		w.mu.Unlock()
		select {
		case <-time.After(retry):
		case <-ctx.Done():
			return nil, errors.New("unreachable")
		}
	}
}

func (m *mirror) stopped() bool {
	select {
	case <-m.Done():
		return true
	default:
		return false
	}
}

func reach(a, b *machine) bool { return a.side == b.side && !a.dead && !b.dead }

// rewire changes who reaches whom.
func (w *world) rewire(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
	for _, wire := range w.wires {
		wire.end.Cut(!reach(wire.a, wire.b))
	}
}

func (w *world) move(side int, mirrors ...*mirror) {
	w.rewire(func() {
		for _, m := range mirrors {
			m.side = side
		}
	})
}

// kill ends a program with no word to anyone.
func (w *world) kill(m *machine) {
	w.rewire(func() { m.dead = true })
	m.cancel()
}

// stop ends a mirror in good order.
func (m *mirror) stop() {
	m.cancel()
	<-m.Done()
}

func (w *world) try(name string, at *mirror, path func(*mirror) simlink.Conditions) (*guest, error) {
	g := &guest{machine: newMachine(), name: name, path: path}
	cfg := client.Config{
		Name: name, Games: w.room.Games,
		DialMirror: func(ctx context.Context, to netip.AddrPort) (link.Link, error) { return w.dial(ctx, g.machine, to, g) },
		OnResume: func(now client.Snapshot, how client.Resumption) {
			w.mu.Lock()
			defer w.mu.Unlock()
			g.resumes = append(g.resumes, resume{time.Now(), how, now.Seat})
		},
	}
	copy(cfg.Ticket[:], name) // so a restart has the same one
	l, err := cfg.DialMirror(g.ctx, at.addr)
	if err == nil {
		g.Client, err = client.Join(g.ctx, l, cfg)
	}
	if err != nil {
		g.cancel()
		return nil, err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.guests = append(w.guests, g)
	return g, nil
}

func nearAll(*mirror) simlink.Conditions { return lan() }

// join lets guests in, all given the same address.
func (w *world) join(count int, at *mirror, path func(*mirror) simlink.Conditions) []*guest {
	w.t.Helper()
	guests := make([]*guest, count)
	for i := range guests {
		var err error
		if guests[i], err = w.try(fmt.Sprint("Guest", len(w.guests)), at, path); err != nil {
			w.t.Fatal(err)
		}
	}
	return guests
}

func (w *world) autoplay(guests ...*guest) {
	for i, g := range guests {
		w.tasks.Go(func() { g.Autoplay(g.ctx, dice.Seed{uint64(i)}) })
	}
}

// firstPress is clear of those that mean something in the fixture game.
const firstPress = 1000

// play starts a round in which each guest presses numbered keys and says numbered
// lines. The function that it returns stops them, and checks that every press that
// a guest made was played once, in order.
func (w *world) play(guests []*guest) (audit func()) {
	for _, g := range guests {
		g.Do(&room.Ready{On: true})
	}
	time.Sleep(4 * time.Second)
	ctx, stop := context.WithCancel(w.t.Context())
	for _, g := range guests {
		w.tasks.Go(func() {
			for i := 0; ctx.Err() == nil && g.ctx.Err() == nil; i++ {
				g.Steer(0, uint16(firstPress+g.Stats().Inputs))
				if i%20 == 0 {
					g.Do(&room.Say{Text: fmt.Sprint(g.name, " ", i)})
				}
				time.Sleep(90 * time.Millisecond)
			}
		})
	}
	w.longestStall()
	return func() {
		w.t.Helper()
		stop()
		time.Sleep(3 * time.Second)
		for _, g := range guests {
			now, want := g.Snapshot(), make([]uint16, g.Stats().Inputs)
			for i := range want {
				want[i] = uint16(firstPress + i)
			}
			w.mu.Lock()
			got := w.presses[now.Me.ID]
			w.mu.Unlock()
			if now.Err != nil || now.Lost != 0 || now.Me.Away || len(want) == 0 || !slices.Equal(got, want) {
				w.t.Errorf("%s made %d presses, and the log has %d: %v; err %v, lost for %v", g.name, len(want), len(got), got, now.Err, now.Lost)
			}
		}
	}
}

func (w *world) resumedSince(g *guest, since time.Time) []resume {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(g.resumes), func(r resume) bool { return r.at.Before(since) })
}

func guestsOf(m *mirror, guests []*guest) []*guest {
	return slices.DeleteFunc(slices.Clone(guests), func(g *guest) bool { return g.Peer().Addr != m.addr })
}

func leaderOf(mirrors []*mirror) int {
	return slices.IndexFunc(mirrors, func(m *mirror) bool { return m.Vitals().Leading })
}

// whole reports whether all these mirrors serve, and know of just each other.
func whole(mirrors []*mirror) func() bool {
	return func() bool {
		return !slices.ContainsFunc(mirrors, func(m *mirror) bool { return !m.Vitals().Serving || m.Vitals().Mirrors != len(mirrors) })
	}
}
