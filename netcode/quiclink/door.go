package quiclink

import (
	"context"
	"net"
	"net/netip"
	"sync"

	"github.com/quic-go/quic-go"
)

// Limits on handshakes that have begun and are not yet accepted.
const (
	proveAddressAbove    = 32 // beyond this a forged source address gets nowhere
	maxPendingPerAddress = 128
	maxPending           = 512
)

// door decides who may begin a handshake, and counts those under way.
type door struct {
	admit func(netip.Addr) bool

	mu      sync.Mutex
	pending map[netip.Addr]int
	total   int
}

// leaveKey finds, in a connection's context, the function that frees its place.
type leaveKey struct{}

// enter takes a place for a new connection until leaveDoor is called or the
// connection ends. On an error quic-go sends a refusal and keeps no state.
func (d *door) enter(ctx context.Context, client *quic.ClientInfo) (context.Context, error) {
	addr := addrPort(client.RemoteAddr).Addr()
	if !d.admit(addr) {
		return nil, ErrRefused
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.total >= maxPending || d.pending[addr] >= maxPendingPerAddress {
		return nil, ErrRefused
	}
	d.total++
	d.pending[addr]++
	leave := sync.OnceFunc(func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.total--
		if d.pending[addr]--; d.pending[addr] == 0 {
			delete(d.pending, addr)
		}
	})
	context.AfterFunc(ctx, leave)
	return context.WithValue(ctx, leaveKey{}, leave), nil
}

func leaveDoor(ctx context.Context) {
	if leave, ok := ctx.Value(leaveKey{}).(func()); ok {
		leave()
	}
}

func (d *door) crowded(net.Addr) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.total >= proveAddressAbove
}
