package discovery

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"reflect"
	"sync"
	"time"

	"lancade/lobby/lan"
	"lancade/netcode/quiclink"
)

// Browse looks for rooms until ctx ends, and then returns nil. On each change it
// calls changed, on the caller's goroutine, with all rooms in order of title. The
// list is the callee's to keep but not to alter.
func Browse(ctx context.Context, log *slog.Logger, changed func(rooms []Room)) error {
	return browse(ctx, log, quiclink.DefaultPort, false, changed)
}

// BrowseLoopback is [Browse] for this machine alone, on the [quiclink.PortSpan]
// ports from firstPort. Nothing that it sends reaches a network.
func BrowseLoopback(ctx context.Context, log *slog.Logger, firstPort int, changed func(rooms []Room)) error {
	return browse(ctx, log, firstPort, true, changed)
}

// event is something for the browsing goroutine to do.
type event func(*finder)

func browse(ctx context.Context, log *slog.Logger, firstPort int, loopbackOnly bool, changed func([]Room)) error {
	sockets, err := openSockets(log, loopbackOnly)
	if err != nil {
		return err
	}
	var helpers sync.WaitGroup
	defer helpers.Wait()
	defer sockets.close()

	events := make(chan event)
	post := func(e event) {
		select {
		case events <- e:
		case <-ctx.Done():
		}
	}
	for _, socket := range sockets {
		helpers.Go(func() { readPackets(socket, post) })
	}
	if !loopbackOnly {
		helpers.Go(func() {
			onEachNetwork(ctx, func(ctx context.Context, networks lan.Networks) {
				post(func(f *finder) { f.moveTo(networks) })
				search(ctx, log, networks, func(addr netip.AddrPort) {
					post(func(f *finder) { f.consider(addr) })
				})
			})
		})
	}

	f := newFinder(uint16(firstPort), time.Now, sockets.send)
	f.tick()
	ticker := time.NewTicker(tickEvery)
	defer ticker.Stop()
	var shown []Room
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
			f.tick()
		case e := <-events:
			e(f)
		}
		if rooms := f.rooms(); !reflect.DeepEqual(rooms, shown) {
			shown = rooms
			changed(rooms)
		}
	}
}

func readPackets(socket *net.UDPConn, post func(event)) {
	buf := make([]byte, maxPacket)
	for {
		n, from, err := socket.ReadFromUDPAddrPort(buf)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		// Other errors concern one packet, such as an oversized one on Windows.
		if p, ok := decode(buf[:max(n, 0)]); err == nil && ok {
			post(func(f *finder) { f.receive(p, from) })
		}
	}
}

// sockets is one for IPv4 and, if the machine has it, one for IPv6. Not every
// system broadcasts from a socket that serves both.
type sockets []*net.UDPConn

func openSockets(log *slog.Logger, loopbackOnly bool) (sockets, error) {
	var local net.UDPAddr
	if loopbackOnly {
		local.IP = loopback().AsSlice()
	}
	v4, err := net.ListenUDP("udp4", &local)
	if err != nil {
		return nil, fmt.Errorf("cannot look for rooms: %w", err)
	}
	if loopbackOnly {
		return sockets{v4}, nil
	}
	v6, err := net.ListenUDP("udp6", nil)
	if err != nil {
		log.Debug("looking for rooms without IPv6", "cause", err)
		return sockets{v4}, nil
	}
	return sockets{v4, v6}, nil
}

// send treats a failure as a lost packet: networks come and go.
func (s sockets) send(p packet, to netip.AddrPort) {
	socket := s[0]
	if to.Addr().Is6() {
		socket = s[len(s)-1]
	}
	_, _ = socket.WriteToUDPAddrPort(p.encode(), to)
}

func (s sockets) close() {
	for _, socket := range s {
		_ = socket.Close()
	}
}

func loopback() netip.Addr { return netip.AddrFrom4([4]byte{127, 0, 0, 1}) }
