package survival

import (
	"context"
	"encoding/binary"
	"errors"
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"lancade/games"
	"lancade/games/dice"
	"lancade/lobby/client"
	"lancade/lobby/estate"
	"lancade/lobby/room"
	"lancade/lobby/server"
	"lancade/netcode/link"
	"lancade/netcode/simlink"
)

var errUnreachable = errors.New("unreachable")

// world is some machines and the network between them. Use it in a synctest bubble.
type world struct {
	t      *testing.T
	games  games.Catalog
	onView func(games.View)
	apart  func(a, b *machine) bool // guests who can both reach the host, but not each other
	tasks  sync.WaitGroup
	pulse  link.Pulse // of the first host, as all its guests feel it

	mu       sync.Mutex
	path     simlink.Conditions
	chance   *rand.Rand
	machines []*machine
	wires    []wire
	offered  []link.Link // guests' ends, waiting for their callers
}

type wire struct {
	end  *simlink.End
	a, b *machine
}

// machine is one run of the program.
type machine struct {
	*client.Client // nil on a machine that only serves
	world          *world
	name           string
	ctx            context.Context
	cancel         context.CancelFunc

	// Guarded by the world's lock.
	side    int // machines reach those on the same side
	dead    bool
	server  *server.Server
	resumes []resume
	records map[int][]byte // by round
}

type resume struct {
	at    time.Time
	how   client.Resumption
	seat  games.Seat
	round int
}

func newWorld(t *testing.T, game *games.Game, path simlink.Conditions) *world {
	w := &world{t: t, games: games.Catalog{game}, path: path, chance: rand.New(rand.NewPCG(path.Seed, 7))}
	t.Cleanup(func() {
		for _, m := range w.machines {
			m.quit()
		}
		w.tasks.Wait()
		time.Sleep(time.Minute)
	})
	return w
}

func (w *world) boot(name string) *machine {
	w.mu.Lock()
	defer w.mu.Unlock()
	m := &machine{world: w, name: name, records: map[int][]byte{}}
	m.ctx, m.cancel = context.WithCancel(context.Background())
	w.machines = append(w.machines, m)
	return m
}

// host opens a room with a player in it, and serve one without.
func (w *world) host(cfg server.Config) *machine {
	cfg.Hosted = true
	m := w.serve(cfg)
	theirs, ours := simlink.Pipe(simlink.Conditions{})
	m.server.Admit(theirs)
	if err := m.enter(ours); err != nil {
		w.t.Fatal(err)
	}
	return m
}

func (w *world) serve(cfg server.Config) *machine {
	m := w.boot("Host")
	cfg.Room.Games, cfg.Room.Game, cfg.Key = w.games, w.games[0], estate.Key{1}
	m.run(cfg)
	return m
}

func (w *world) join(name string) *machine {
	m := w.boot(name)
	if err := m.join(); err != nil {
		w.t.Fatalf("%s: %v", name, err)
	}
	return m
}

func (m *machine) join() error {
	l, err := m.dial(m.ctx, nil)
	if err != nil {
		return err
	}
	return m.enter(l)
}

func (m *machine) run(cfg server.Config) func(link.Link) {
	cfg.Log, cfg.Seek = slog.New(slog.NewTextHandler(m.world.t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})), m.dial
	s := server.New(cfg)
	m.world.mu.Lock()
	m.server = s
	m.world.mu.Unlock()
	m.world.tasks.Go(func() { s.Run(m.ctx) })
	return s.Admit
}

func (m *machine) enter(l link.Link) error {
	w := m.world
	cfg := client.Config{
		Name: m.name, Games: w.games, Redial: m.dial, Peers: m,
		Inherit: func(inherited estate.Estate) func(link.Link) { return m.run(server.Config{Estate: &inherited}) },
		OnRecord: func(round int, record []byte) {
			w.mu.Lock()
			defer w.mu.Unlock()
			m.records[round] = record
		},
		OnResume: func(now client.Snapshot, how client.Resumption) {
			w.mu.Lock()
			defer w.mu.Unlock()
			m.resumes = append(m.resumes, resume{time.Now(), how, now.Seat, now.Round.Number})
		},
	}
	copy(cfg.Ticket[:], m.name) // so a restart has the same one
	if w.onView != nil {
		cfg.OnView = func(_ int, view games.View) { w.onView(view) }
	}
	c, err := client.Join(m.ctx, pulsed{l, &w.pulse}, cfg)
	m.Client = c
	return err
}

type pulsed struct {
	link.Link
	pulse *link.Pulse
}

func (p pulsed) Peer() link.Peer {
	peer := p.Link.Peer()
	peer.Pulse = p.pulse
	return peer
}

func (m *machine) autoplay() { m.world.tasks.Go(func() { m.Autoplay(m.ctx, dice.Seed{1}) }) }

// serving reports whether the machine runs a server. The world is locked.
func (m *machine) serving() bool {
	if m.server == nil || m.dead {
		return false
	}
	select {
	case <-m.server.Done():
		return false
	default:
		return true
	}
}

func (w *world) servers() []*machine {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(w.machines), func(m *machine) bool { return !m.serving() })
}

func reach(a, b *machine) bool { return a.side == b.side && !a.dead && !b.dead }

// connect makes a link. The world is locked.
func (w *world) connect(a, b *machine) (server, guest *simlink.End) {
	path := w.path
	path.Seed = w.chance.Uint64()
	server, guest = simlink.Pipe(path)
	w.wires = append(w.wires, wire{server, a, b})
	return server, guest
}

// dial finds any other machine that serves the room, as mDNS or a share code would.
func (m *machine) dial(ctx context.Context, _ *room.Status) (link.Link, error) {
	w := m.world
	select {
	case <-time.After(2 * w.path.RTT):
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	w.mu.Lock()
	found := slices.DeleteFunc(slices.Clone(w.machines), func(other *machine) bool {
		return other == m || !other.serving() || !reach(m, other) || other.server.Key() != estate.Key{1}
	})
	if len(found) == 0 {
		w.mu.Unlock()
		return nil, errUnreachable
	}
	host := found[w.chance.IntN(len(found))]
	theirs, ours := w.connect(m, host)
	admit := host.server.Admit
	w.mu.Unlock()
	admit(theirs)
	return ours, nil
}

// Call implements [link.Connector]. The offer is the caller's number.
func (m *machine) Call(_ context.Context, exchange func([]byte) ([]byte, error)) (link.Link, error) {
	w := m.world
	w.mu.Lock()
	offer := binary.BigEndian.AppendUint32(nil, uint32(slices.Index(w.machines, m)))
	w.mu.Unlock()
	answer, err := exchange(offer)
	if err != nil {
		return nil, err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.offered[binary.BigEndian.Uint32(answer)], nil
}

// Answer implements [link.Connector].
func (m *machine) Answer(_ context.Context, offer []byte, reply func([]byte)) (link.Link, error) {
	w := m.world
	w.mu.Lock()
	caller := w.machines[binary.BigEndian.Uint32(offer)]
	if !reach(m, caller) || w.apart != nil && w.apart(m, caller) {
		w.mu.Unlock()
		return nil, errUnreachable
	}
	ours, theirs := w.connect(m, caller)
	w.offered = append(w.offered, theirs)
	answer := binary.BigEndian.AppendUint32(nil, uint32(len(w.offered)-1))
	w.mu.Unlock()
	reply(answer)
	return ours, nil
}

// rewire changes who reaches whom.
func (w *world) rewire(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
	for _, wire := range w.wires {
		wire.end.Cut(!reach(wire.a, wire.b))
	}
}

func (m *machine) move(side int) { m.world.rewire(func() { m.side = side }) }

// quit ends the program cleanly.
func (m *machine) quit() {
	if m.Client != nil {
		m.Leave()
	}
	m.cancel()
}

// crash ends it with no word to anyone.
func (m *machine) crash() {
	m.world.rewire(func() { m.dead = true })
	m.quit()
}

// resumedSince returns the machine's resumptions after a time.
func (m *machine) resumedSince(since time.Time) []resume {
	m.world.mu.Lock()
	defer m.world.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(m.resumes), func(r resume) bool { return r.at.Before(since) })
}
