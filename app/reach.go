package app

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"lancade/lobby/discovery"
	"lancade/lobby/invite"
	"lancade/lobby/lan"
	"lancade/lobby/protocol"
	"lancade/netcode/link"
	"lancade/netcode/quiclink"
	"lancade/scenes"
)

// firstOnLAN is the target that stands for the first room found.
const firstOnLAN = "lan"

// searchFor is how long that search lasts.
const searchFor = 5 * time.Second

var errNoRoom = errors.New("no room was found on this network; guest Wi-Fi or a firewall may hide it, so try the address that the host's lobby shows")

// dialer makes a new link to one room.
type dialer func(context.Context) (link.Link, error)

func meansLAN(target string) bool { return strings.EqualFold(strings.TrimSpace(target), firstOnLAN) }

func isCode(target string) bool {
	parsed, _ := invite.ParseTarget(target)
	return !parsed.Code.IsZero()
}

// checkTarget finds mistakes in a target without using the network.
func checkTarget(target string) error {
	if meansLAN(target) {
		return nil
	}
	_, err := invite.ParseTarget(target)
	return err
}

// locate works out how to reach a target.
func (a *app) locate(ctx context.Context, target string, progress func(scenes.Progress)) (dialer, error) {
	if meansLAN(target) {
		found, err := a.firstRoom(ctx)
		return dialRoom(found), err
	}
	invited, err := invite.ParseTarget(target)
	if err != nil {
		return nil, err
	} else if !invited.Code.IsZero() {
		guest := a.guest(invite.Share{Code: invited.Code}, 0, func(step invite.Step) { progress(scenes.Progress{Step: step}) })
		return guest.Dialer(invited, func(reply string) {
			a.events.Reply(reply)
			progress(scenes.Progress{Step: invite.Connecting, Reply: reply})
		}), nil
	}
	addrs, err := a.resolve(ctx, target)
	return dialQUIC(addrs, nil), err
}

// resolve looks up typed addresses, and keeps those that may be dialled.
func (a *app) resolve(ctx context.Context, typed string) ([]netip.AddrPort, error) {
	addrs, err := lan.Resolve(ctx, typed, quiclink.DefaultPort)
	if addrs = slices.DeleteFunc(addrs, func(at netip.AddrPort) bool { return a.mayDial(at) != nil }); err == nil && len(addrs) == 0 {
		err = errBeyondLAN
	}
	return addrs, err
}

var errBeyondLAN = errors.New("that address is beyond this network, and LAN only is on")

func (a *app) mayDial(to netip.AddrPort) error {
	if a.services().LANOnly && !lan.IsLocal(to.Addr()) {
		return errBeyondLAN
	}
	return nil
}

func dialRoom(found discovery.Room) dialer { return dialQUIC(found.Addrs, &found.Fingerprint) }

func dialQUIC(addrs []netip.AddrPort, pin *quiclink.Fingerprint) dialer {
	var pinned atomic.Pointer[quiclink.Fingerprint]
	pinned.Store(pin)
	return func(ctx context.Context) (link.Link, error) {
		l, key, err := quiclink.Dial(ctx, addrs, pinned.Load())
		if err == nil {
			pinned.CompareAndSwap(nil, &key) // a bare address pins on first contact
		}
		return l, err
	}
}

// firstRoom returns the first room found that will have us. Failing that it
// returns any, whose refusal says more than "none found" would.
func (a *app) firstRoom(ctx context.Context) (discovery.Room, error) {
	const patience = time.Second // for a better room, once any is found
	ctx, cancel := context.WithTimeout(ctx, searchFor)
	defer cancel()
	var best discovery.Room
	settled := false
	err := discovery.Browse(ctx, a.log, func(rooms []discovery.Room) {
		for _, found := range rooms {
			switch {
			case settled:
			case found.Protocol == protocol.Version && !found.Locked:
				best, settled = found, true
				cancel()
			case best.ID == "":
				best = found
				time.AfterFunc(patience, cancel)
			}
		}
	})
	if err == nil && best.ID == "" {
		err = errNoRoom
	}
	return best, err
}
