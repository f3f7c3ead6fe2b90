package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"

	"lancade/lobby/cluster"
	"lancade/lobby/discovery"
	"lancade/lobby/lan"
	"lancade/lobby/server"
	"lancade/netcode/link"
	"lancade/netcode/quiclink"
)

const notPublic = "this room admits only its own network: its servers were not started with --public"

// openMirror returns a room that listens as a mirror, and has not started. It has
// no share code: a guest must be able to dial every mirror.
func (a *app) openMirror(ctx context.Context, cfg server.Config, plan *mirrorPlan, o roomOptions) (*hostedRoom, error) {
	cfg.Key = cluster.KeyOf(plan.secret)
	identity, err := quiclink.IdentityFrom(cfg.Key)
	if err != nil {
		return nil, err
	}
	// A mirror that is not in yet, or is leaving, dials out but lets no handshake begin.
	// A guest with several addresses then gets to one that is of use.
	var joined atomic.Bool
	listeners, err := a.listenAsMirror(identity, plan.addr, o, func() bool { return joined.Load() && ctx.Err() == nil })
	if err != nil {
		return nil, err
	}
	ip, forGuests := plan.addr.Addr(), listeners[len(listeners)-1]
	door := netip.AddrPortFrom(cmp.Or(plan.publicIP, ip), uint16(forGuests.Port()))
	cfg.Cluster = &cluster.Config{
		Addr: netip.AddrPortFrom(ip, uint16(listeners[0].Port())), Door: door, Peers: plan.peers, Timing: plan.timing,
		Dial: func(ctx context.Context, to netip.AddrPort) (link.Link, error) {
			if err := a.mayDial(to); err != nil {
				return nil, err
			}
			l, err := quiclink.DialPeer(ctx, to, identity)
			if errors.Is(err, quiclink.ErrWrongKey) || errors.Is(err, quiclink.ErrNotARoom) {
				err = cluster.ErrStranger
			}
			return l, err
		},
	}

	var (
		r            *hostedRoom
		announcement *discovery.Announcement
	)
	cfg.OnStanding = func(now server.Standing) {
		if now.Serving && !joined.Swap(true) {
			a.events.Hosting(discovery.RoomID(identity.Fingerprint()), forGuests.Port(), []string{door.String()})
			announcement = discovery.Announce(discovery.AnnounceConfig{
				Socket: forGuests, Fingerprint: identity.Fingerprint(), Public: o.public, LoopbackOnly: ip.IsLoopback(),
				Details: func() discovery.Details { return a.details(r.Status(), [16]byte{}) }, Log: a.log,
			})
		}
		a.events.Mirror(now)
	}
	r = a.newRoom(ctx, cfg)
	if len(plan.peers) > 0 {
		a.log.Info("joining a cluster, whose room takes the place of any that the flags describe", "peers", plan.peers)
	}

	var accepting sync.WaitGroup
	for _, listener := range listeners {
		accepting.Go(func() {
			r.accept(listener, func(l link.Link) {
				switch peer := l.Peer(); {
				case peer.Key != "":
					r.AdmitMirror(l)
				case o.admits(peer.Addr.Addr()):
					r.Admit(l)
				default:
					l.Close(notPublic)
				}
			})
		})
	}
	r.tasks.Go(func() {
		accepting.Wait()
		if <-r.Done(); announcement != nil {
			announcement.Close()
		}
		a.closePorts(listeners...)
	})
	return r, nil
}

// listenAsMirror opens the cluster's port and then, if --port names another, that one.
func (a *app) listenAsMirror(identity quiclink.Identity, addr netip.AddrPort, o roomOptions, open func() bool) ([]*quiclink.Listener, error) {
	if err := a.checkPublic(o); err != nil {
		return nil, err
	}
	ip := addr.Addr()
	// Mirrors with addresses beyond any LAN must get as far as proving the secret.
	abroad := !lan.Networks{}.IsLocal(ip) && !a.services().LANOnly
	cfg := quiclink.ListenConfig{
		Identity: identity, Port: int(addr.Port()), Exact: true, Peers: true,
		Admit: func(from netip.Addr) bool { return open() && (abroad || o.admits(from)) },
	}
	if ip.IsLoopback() {
		cfg.Bind = ip
	} else if !slices.Contains(lan.Addresses(), ip) {
		a.log.Warn("this machine does not have the address of --cluster, which is right only if a router forwards it here", "address", ip, "own", lan.Addresses())
	}
	first, err := quiclink.Listen(cfg)
	if err != nil {
		return nil, fmt.Errorf("--cluster %v: %w", addr, err)
	} else if !o.port.given || o.port.value == first.Port() {
		return []*quiclink.Listener{first}, nil
	}
	cfg.Port, cfg.Exact, cfg.Peers = o.port.value, false, false
	cfg.Admit = func(from netip.Addr) bool { return open() && o.admits(from) }
	second, err := quiclink.Listen(cfg)
	if err != nil {
		a.closePorts(first)
		return nil, err
	}
	return []*quiclink.Listener{first, second}, nil
}

// mirrorDialer returns how a guest reaches the other mirrors of the room at the end
// of a link. Each must hold the same key.
func (a *app) mirrorDialer(first link.Peer) func(context.Context, netip.AddrPort) (link.Link, error) {
	pin, err := quiclink.ParseFingerprint(first.Key)
	if err != nil || first.Via != "quic" {
		return nil
	}
	return func(ctx context.Context, to netip.AddrPort) (link.Link, error) {
		if !mayRefer(first.Addr.Addr(), to.Addr()) {
			return nil, quiclink.ErrNoRoute
		} else if err := a.mayDial(to); err != nil {
			return nil, err
		}
		l, _, err := quiclink.Dial(ctx, []netip.AddrPort{to}, &pin)
		return l, err
	}
}

// mayRefer keeps a server from aiming its guests at anything nearer to them than itself.
func mayRefer(server, to netip.Addr) bool {
	switch to = to.Unmap(); {
	case to.IsLoopback():
		return server.IsLoopback()
	case to.IsGlobalUnicast() || to.IsLinkLocalUnicast():
		return lan.IsLocal(server) || !lan.IsLocal(to)
	}
	return false
}
