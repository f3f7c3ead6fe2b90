package app

import (
	"context"
	"errors"
	"net/netip"
	"slices"

	"lancade/lobby/discovery"
	"lancade/lobby/lan"
	"lancade/lobby/room"
	"lancade/netcode/link"
	"lancade/netcode/quiclink"
)

// refind dials a room that was lost: the way that worked before, if any, wherever
// its key now answers on the LAN, and whoever answers for its latest code.
func (a *app) refind(ctx context.Context, before dialer, key string, byCode dialer) (link.Link, error) {
	var elsewhere []dialer
	if byCode != nil {
		elsewhere = append(elsewhere, onlyTo(key, byCode))
	}
	if fingerprint, err := quiclink.ParseFingerprint(key); err == nil {
		elsewhere = append(elsewhere, a.dialByKey(fingerprint, 0))
	}
	ways := []dialer{func(ctx context.Context) (link.Link, error) {
		select {
		case a.searches <- struct{}{}:
			defer func() { <-a.searches }()
			return firstLink(ctx, elsewhere)
		default:
			return nil, errNoRoom // its turn may come with the next try
		}
	}}
	if before != nil {
		ways = append(ways, onlyTo(key, before))
	}
	return firstLink(ctx, ways)
}

// onlyTo keeps a dialer to the room with a key. Anyone who holds a code can answer
// for it, and the greeting would hand them the guest's ticket.
func onlyTo(key string, dial dialer) dialer {
	return func(ctx context.Context) (link.Link, error) {
		l, err := dial(ctx)
		if err == nil && l.Peer().Key != key {
			l.Close("that is another room")
			_ = l.Receive(func(link.Packet) {}) // until it has closed
			return nil, quiclink.ErrWrongKey
		}
		return l, err
	}
}

// searchesAtOnce is for the whole process. A search costs tens of milliseconds and
// megabytes, and asks the LAN and the rendezvous services: a crowd of bots that all
// began one at a hiccup would turn it into an outage.
const searchesAtOnce = 4

// seekRival dials any other server of a room that runs here.
func (a *app) seekRival(ctx context.Context, r *hostedRoom, status *room.Status) (link.Link, error) {
	ways := []dialer{a.dialSuccessor(r, status)}
	if door := r.door.Load(); door != nil {
		ways = append(ways, a.dialByKey(r.identity.Fingerprint(), door.port))
	}
	return firstLink(ctx, ways)
}

// dialByKey looks on the LAN for a room's key, except at one port of this machine.
func (a *app) dialByKey(key quiclink.Fingerprint, ownPort int) dialer {
	return func(ctx context.Context) (link.Link, error) {
		if confined() {
			return nil, errNoRoom
		}
		mine := lan.Addresses()
		own := func(at netip.AddrPort) bool {
			return int(at.Port()) == ownPort && (at.Addr().IsLoopback() || slices.Contains(mine, at.Addr()))
		}
		browsing, stop := context.WithTimeout(ctx, searchFor)
		defer stop()
		var addrs []netip.AddrPort
		err := discovery.Browse(browsing, a.log, func(rooms []discovery.Room) {
			for _, found := range rooms {
				if found.Fingerprint == key && len(addrs) == 0 {
					if addrs = slices.DeleteFunc(slices.Clone(found.Addrs), own); len(addrs) > 0 {
						stop()
					}
				}
			}
		})
		if len(addrs) == 0 {
			return nil, errors.Join(errNoRoom, err)
		}
		return dialQUIC(addrs, &key)(ctx)
	}
}

// firstLink tries several ways at once, and keeps the first link that opens.
func firstLink(ctx context.Context, ways []dialer) (link.Link, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	opened, failed := make(chan link.Link), make(chan error, len(ways))
	for _, dial := range ways {
		go func() {
			l, err := dial(ctx)
			if err != nil {
				failed <- err
				return
			}
			select {
			case opened <- l:
			case <-ctx.Done():
				l.Close("another way was quicker")
				failed <- l.Receive(func(link.Packet) {})
			}
		}()
	}
	err := errNoRoom
	for range ways {
		select {
		case l := <-opened:
			return l, nil
		case err = <-failed:
		}
	}
	return nil, err
}
