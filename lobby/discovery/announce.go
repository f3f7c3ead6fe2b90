package discovery

import (
	"context"
	"log/slog"
	"maps"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"lancade/lobby/lan"
	"lancade/netcode/quiclink"
)

// Socket is a room's UDP port. A [quiclink.Listener] is one.
type Socket interface {
	Port() int
	ReadOther(ctx context.Context, buf []byte) (n int, from netip.AddrPort, err error)
	WriteOther(packet []byte, to netip.AddrPort) error
}

// AnnounceConfig describes a room to [Announce].
type AnnounceConfig struct {
	Socket      Socket
	Fingerprint quiclink.Fingerprint
	// Details is called for each query, always from the same goroutine.
	Details func() Details
	// Public answers queries from anywhere, not only from local networks.
	Public bool
	// LoopbackOnly leaves out mDNS, for a socket that is bound to loopback.
	LoopbackOnly bool
	Log          *slog.Logger
}

// Announcement keeps a room findable.
type Announcement struct {
	stop    context.CancelFunc
	running sync.WaitGroup
}

// Announce makes a room findable until Close. It returns at once and cannot
// fail: whatever means the network lacks is logged, and tried again when the
// network changes.
func Announce(cfg AnnounceConfig) *Announcement {
	ctx, stop := context.WithCancel(context.Background())
	a := &Announcement{stop: stop}
	r := newResponder(cfg)
	a.running.Go(func() { r.serve(ctx) })
	if !cfg.LoopbackOnly {
		a.running.Go(func() {
			onEachNetwork(ctx, func(ctx context.Context, networks lan.Networks) {
				r.networks.Store(&networks)
				publish(ctx, cfg, networks)
			})
		})
	}
	return a
}

// Close takes the room off everyone's list. Call it before closing the socket.
func (a *Announcement) Close() {
	a.stop()
	a.running.Wait()
}

// onEachNetwork runs job until the machine's networks change, and then afresh.
// It returns when ctx has ended and the last job with it.
func onEachNetwork(ctx context.Context, job func(context.Context, lan.Networks)) {
	stop := func() {}
	lan.Watch(ctx, func(networks lan.Networks) {
		stop()
		jobCtx, cancel := context.WithCancel(ctx)
		var running sync.WaitGroup
		running.Go(func() { job(jobCtx, networks) })
		stop = func() {
			cancel()
			running.Wait()
		}
	})
	stop()
}

// Replies in one second. A browser asks for about five.
const (
	maxRepliesPerAddress = 100
	maxReplies           = 2000
)

// responder answers hails and queries.
type responder struct {
	AnnounceConfig
	networks atomic.Pointer[lan.Networks]

	second    time.Time // when the counts began
	replies   int
	repliesTo map[netip.Addr]int
	// Who asked in this second and in the one before, with their last query.
	askers, earlier map[netip.AddrPort]packet
}

func newResponder(cfg AnnounceConfig) *responder {
	r := &responder{AnnounceConfig: cfg, askers: map[netip.AddrPort]packet{}}
	r.networks.Store(new(lan.Networks))
	return r
}

func (r *responder) serve(ctx context.Context) {
	buf := make([]byte, maxPacket)
	for ctx.Err() == nil {
		n, from, err := r.Socket.ReadOther(ctx, buf)
		if err != nil {
			break
		}
		if reply, ok := r.reply(buf[:n], from, time.Now()); ok {
			_ = r.Socket.WriteOther(reply, from) // the asker asks again
		}
	}
	maps.Copy(r.earlier, r.askers)
	for asker, query := range r.earlier {
		query.kind = kindGoodbye
		_ = r.Socket.WriteOther(query.encode(), asker) // silence says the same, later
	}
}

func (r *responder) reply(data []byte, from netip.AddrPort, now time.Time) ([]byte, bool) {
	if !r.Public && !r.networks.Load().IsLocal(from.Addr()) {
		return nil, false
	}
	p, ok := decode(data)
	if !ok || p.kind != kindHail && p.kind != kindQuery || !r.allow(from.Addr(), now) {
		return nil, false
	}
	if p.kind == kindHail {
		p.kind = kindHere
	} else {
		r.askers[from] = p
		p.kind, p.key, p.details = kindAnswer, r.Fingerprint, r.Details()
	}
	return p.encode(), true
}

func (r *responder) allow(addr netip.Addr, now time.Time) bool {
	if now.Sub(r.second) >= time.Second {
		r.second, r.replies, r.repliesTo = now, 0, map[netip.Addr]int{}
		r.earlier, r.askers = r.askers, map[netip.AddrPort]packet{}
	}
	if r.replies >= maxReplies || r.repliesTo[addr] >= maxRepliesPerAddress {
		return false
	}
	r.replies++
	r.repliesTo[addr]++
	return true
}
