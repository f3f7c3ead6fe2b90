package invite

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"lancade/lobby/discovery"
	"lancade/lobby/rendezvous"
	"lancade/lobby/sharecode"
	"lancade/netcode/link"
	"lancade/netcode/quiclink"
	"lancade/netcode/rtclink"
)

// Step is how far a guest has come.
type Step int

// The steps of a join, in order.
const (
	Looking    Step = iota // on the LAN, and for a rendezvous
	Asking                 // a rendezvous has taken the offer
	Connecting             // the room has answered
	Entering               // the link is open
)

// Why joining fails. Errors wrap one of these in advice for the player.
var (
	ErrNoRoom       = errors.New("no room has this code")
	ErrNoRendezvous = errors.New("no rendezvous is reachable")
	ErrBlocked      = errors.New("both networks block direct links")
)

// GuestConfig describes a guest to [NewGuest].
type GuestConfig struct {
	Config
	// Browse lists the rooms on the LAN, as [discovery.Browse] does. It may be nil.
	Browse func(ctx context.Context, changed func([]discovery.Room)) error
	// OnStep, if set, is told how far each join has come.
	OnStep func(Step)
}

// Guest makes links to the room that has a code. It is safe for concurrent use.
type Guest struct {
	cfg    GuestConfig
	keys   func() *sharecode.Keys
	places []rendezvous.Service
	pass   atomic.Pointer[rtclink.TURN]
}

// NewGuest does no work yet, and uses no network.
func NewGuest(cfg GuestConfig) *Guest {
	cfg.Config = cfg.narrowed()
	g := &Guest{cfg: cfg, keys: sync.OnceValue(cfg.Code.Keys), places: meetingPlaces(cfg.Config, nil)}
	g.pass.Store(&cfg.Pass)
	return g
}

// Dial makes a new link to whoever answers for the code now, or says within ten
// seconds why it cannot. ctx governs only the dialling.
func (g *Guest) Dial(ctx context.Context) (link.Link, error) {
	g.step(Looking)
	l, err := g.race(ctx)
	if err == nil {
		g.step(Entering)
	}
	return l, err
}

func (g *Guest) step(s Step) {
	if g.cfg.OnStep != nil {
		g.cfg.OnStep(s)
	}
}

// keepPass remembers the pass in a host's note, if it has one.
func (g *Guest) keepPass(n note) {
	if n.user != "" && g.cfg.Code.Relay != "" {
		g.pass.Store(&rtclink.TURN{Addr: g.cfg.Code.Relay, User: n.user, Password: n.password})
	}
}

func (g *Guest) connector() rtclink.Connector {
	return g.cfg.Services.Connector(g.cfg.Connector, *g.pass.Load())
}

// searchLAN dials each room that shows the code's tag. The tag vouches for the
// room's key, and the search tells the LAN nothing about the code.
func (g *Guest) searchLAN(ctx context.Context, found func(), done func(link.Link, error)) {
	tried := map[quiclink.Fingerprint]bool{}
	err := g.cfg.Browse(ctx, func(rooms []discovery.Room) {
		for _, r := range rooms {
			if !tried[r.Fingerprint] && r.Tag == g.keys().Tag(r.Fingerprint) {
				tried[r.Fingerprint] = true
				found()
				go func() {
					l, _, err := quiclink.Dial(ctx, r.Addrs, &r.Fingerprint)
					done(l, err)
				}()
			}
		}
	})
	if err != nil {
		g.cfg.Log.Debug("cannot search the LAN", "err", err)
	}
}
