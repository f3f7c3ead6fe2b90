package app

import (
	"context"
	"net/netip"
	"os"
	"time"

	"golang.org/x/time/rate"

	"lancade/app/prefs"
	"lancade/lobby/discovery"
	"lancade/lobby/invite"
	"lancade/lobby/lan"
	"lancade/lobby/room"
	"lancade/lobby/services"
	"lancade/lobby/sharecode"
	"lancade/netcode/link"
	"lancade/netcode/rtclink"
	"lancade/scenes"
)

// loopbackOnly names the variable that keeps WebRTC within this machine, for tests.
const loopbackOnly = "LANCADE_LOOPBACK_ONLY"

func confined() bool { return os.Getenv(loopbackOnly) != "" }

func (a *app) openPrefs() *prefs.Store {
	stored, err := prefs.Open(a.configDir)
	if err == nil {
		_, err = stored.Get().Internet.Parse()
	}
	if err != nil {
		// The game is no worse for it, so play on with what could be read.
		a.log.Warn("settings", "err", err)
		a.warnings = append(a.warnings, scenes.Warning{Title: "A problem with your settings", Cause: err})
	}
	return stored
}

// services returns the servers that the flags and the settings name just now.
func (a *app) services() services.Set {
	set, _ := a.internet.Over(a.prefs().Get().Internet).Parse() // mistakes were reported on reading
	if confined() {
		return services.Set{LANOnly: true}
	}
	return set
}

// machine returns a connector that knows this machine's networks, and no servers.
func (a *app) machine() rtclink.Connector {
	c := rtclink.Connector{Log: a.log}
	if !confined() {
		c.Networks = subnets
	}
	return c
}

func subnets() []netip.Prefix {
	var prefixes []netip.Prefix
	for _, n := range lan.Current() {
		prefixes = append(prefixes, n.Prefix)
	}
	return prefixes
}

func (a *app) inviteConfig(share invite.Share, term int) invite.Config {
	return invite.Config{Share: share, Term: term, Services: a.services(), Connector: a.machine(), Log: a.log}
}

// connector returns how this process makes WebRTC links to others in a room, as
// the flags, the settings and the room's share have it just now.
func (a *app) connector(share invite.Share) rtclink.Connector {
	return a.inviteConfig(share, 0).Peers()
}

// peers links a visit to other guests, through whichever relay its room has by then.
type peers struct {
	*app
	visit *visit
}

func (p peers) Call(ctx context.Context, exchange func([]byte) ([]byte, error)) (link.Link, error) {
	return p.connector(p.visit.share()).Call(ctx, exchange)
}

func (p peers) Answer(ctx context.Context, offer []byte, reply func([]byte)) (link.Link, error) {
	return p.connector(p.visit.share()).Answer(ctx, offer, reply)
}

// guest returns the way to whoever answers for a code, from some term on.
func (a *app) guest(share invite.Share, term int, onStep func(invite.Step)) *invite.Guest {
	cfg := invite.GuestConfig{Config: a.inviteConfig(share, term), OnStep: onStep}
	if !confined() {
		cfg.Browse = func(ctx context.Context, changed func([]discovery.Room)) error {
			return discovery.Browse(ctx, a.log, changed)
		}
	}
	return invite.NewGuest(cfg)
}

// invite opens a room to all who have its code. An inherited room keeps its code.
func (a *app) invite(r *hostedRoom) *invite.Host {
	status, changed := r.Status(), make(chan struct{}, 1)
	host := invite.Open(r.ctx, invite.HostConfig{
		Config:   a.inviteConfig(invite.ParseShare(status.Invitation), status.Epoch.Number),
		Identity: r.identity, Admit: r.Admit, MapPort: true,
		OnUsable: func(code sharecode.Code) { a.events.Invite(code.String()) },
		OnReplace: func() {
			select {
			case changed <- struct{}{}:
			default:
			}
		},
	})
	r.invitation.Store(host)
	r.tasks.Go(func() {
		defer host.Close()
		for renew := time.Tick(passRenewal); ; {
			r.Invite(host.Share().String())
			select {
			case <-changed:
			case <-renew:
			case <-r.Done(): // the server gives each guest the reason first
				return
			}
		}
	})
	return host
}

// passRenewal is how often members are given a fresh pass for the room's relay.
const passRenewal = 30 * time.Minute

// newSeekAllowance keeps a room that misses its guests from asking the public
// services for a rival again and again.
func newSeekAllowance() *rate.Limiter { return rate.NewLimiter(rate.Every(10*time.Minute), 2) }

// dialSuccessor asks the rendezvous services for a later host of a room that runs here.
func (a *app) dialSuccessor(r *hostedRoom, status *room.Status) dialer {
	return func(ctx context.Context) (link.Link, error) {
		share := invite.ParseShare(status.Invitation)
		if share.Code.IsZero() || r.seeks.Tokens() < 1 {
			return nil, errNoRoom
		}
		return invite.NewGuest(invite.GuestConfig{Config: a.inviteConfig(share, status.Epoch.Number+1), OnStep: func(step invite.Step) {
			if step == invite.Asking {
				r.seeks.Allow()
			}
		}}).Dial(ctx)
	}
}
