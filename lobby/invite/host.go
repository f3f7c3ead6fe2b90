package invite

import (
	"context"
	"net/netip"
	"sync"
	"sync/atomic"

	"lancade/lobby/portmap"
	"lancade/lobby/sharecode"
	"lancade/netcode/link"
	"lancade/netcode/quiclink"
	"lancade/netcode/rtclink"
)

// HostConfig describes a room to [Open]. With a zero Code it gets a new one.
type HostConfig struct {
	Config
	Identity quiclink.Identity
	// Admit takes each guest's link, on any goroutine.
	Admit func(link.Link)
	// OnUsable, if set, is told of each code once friends can use it.
	OnUsable  func(sharecode.Code)
	OnReplace func() // if set, is called when the share has changed
	// MapPort asks the router to forward a port.
	MapPort bool
}

// Host keeps a room open to those who have its code. Its methods never wait for
// the network, apart from Close, and are safe from any goroutine.
type Host struct {
	cfg   HostConfig
	ctx   context.Context
	stop  context.CancelFunc
	tasks sync.WaitGroup

	socket *rtclink.Socket // the port that the router is asked to forward
	public atomic.Pointer[netip.AddrPort]

	replacing sync.Mutex
	door      atomic.Pointer[door]
}

// Open returns at once, and answers guests until ctx ends. Whatever cannot be
// reached is tried again.
func Open(ctx context.Context, cfg HostConfig) *Host {
	if cfg.Code.IsZero() {
		cfg.Code = sharecode.New(cfg.Services.Relay.Addr)
	}
	h := &Host{cfg: cfg}
	h.ctx, h.stop = context.WithCancel(ctx)
	if cfg.MapPort && !cfg.narrowed().LANOnly {
		h.mapPort()
	}
	h.door.Store(h.openDoor(cfg.Code))
	return h
}

// mapPort has the router forward a port that only WebRTC listens on. Without a
// password from a sealed answer, nothing there replies.
func (h *Host) mapPort() {
	var err error
	if h.socket, err = rtclink.Listen(netip.Addr{}); err != nil {
		h.cfg.Log.Warn("no port to map", "err", err)
		return
	}
	h.cfg.Connector.Mapped = func() (*rtclink.Socket, netip.AddrPort) {
		if public := h.public.Load(); public != nil && public.IsValid() {
			return h.socket, *public
		}
		return nil, netip.AddrPort{}
	}
	h.tasks.Go(func() {
		portmap.Keep(h.ctx, h.socket.Port(), func(m portmap.Mapping, err error) {
			h.public.Store(&m.Public)
			h.cfg.Log.Debug("port mapping", "public", m.Public, "by", m.Protocol, "err", err)
		})
	})
}

// Close removes the port mapping, and silences the links that use it. Call it
// once the guests have been told.
func (h *Host) Close() {
	h.stop()
	h.tasks.Wait()
	if h.socket != nil {
		h.socket.Close()
	}
}

// Code returns the code that admits guests now.
func (h *Host) Code() sharecode.Code { return h.door.Load().cfg.Code }

// Share returns what the room's members are to know. It may wait for [sharecode.Code.Keys].
func (h *Host) Share() Share {
	d := h.door.Load()
	return Share{d.cfg.Code, d.pass(), d.cfg.LANOnly}
}

// Replace makes a new code. The old one stops working; those who are in stay in.
func (h *Host) Replace() {
	h.replacing.Lock()
	defer h.replacing.Unlock()
	h.door.Load().shut()
	// An heir's pass is good for the old code alone, so its new code goes where its own rooms do.
	h.door.Store(h.openDoor(sharecode.New(h.cfg.Services.Relay.Addr)))
	if h.cfg.OnReplace != nil {
		h.cfg.OnReplace()
	}
}

// Tag returns what the room shows on the LAN, or zeros for the first
// moments of a code.
func (h *Host) Tag() [16]byte {
	if keys := h.door.Load().keys.Load(); keys != nil {
		return keys.Tag(h.cfg.Identity.Fingerprint())
	}
	return [16]byte{}
}

// Reach is from where a code works.
type Reach int

// The reaches of a code.
const (
	Opening  Reach = iota // the rendezvous services have yet to answer
	Anywhere              // one of them listens
	Offline               // none does, so the code works on the LAN alone
	Refused               // likewise, because the secret or password is wrong
	LANOnly               // likewise, by choice
)

// Reach returns from where the code works now.
func (h *Host) Reach() Reach { return h.door.Load().reach() }
