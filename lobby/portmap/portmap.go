// Package portmap asks the home router to forward a UDP port, by NAT-PMP or UPnP.
// It talks to the default gateway alone.
package portmap

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"time"

	"github.com/jackpal/gateway"

	"lancade/lobby/lan"
)

const (
	// lease is short, because a crash leaves the mapping until it runs out.
	lease      = 20 * time.Minute
	minRenewal = 10 * time.Second // however short a lease the router grants
	retryEvery = 5 * time.Minute
	askWait    = 4 * time.Second
	removeWait = time.Second // the program is waiting to exit
)

// ErrNotOffered means that the router has neither protocol switched on.
var ErrNotOffered = errors.New("the router offers neither UPnP nor NAT-PMP")

// Mapping is a forwarded port.
type Mapping struct {
	Public   netip.AddrPort
	Protocol string
}

// router is one protocol's way to one router.
type router interface {
	protocol() string
	address(ctx context.Context) (netip.Addr, error)
	// forward makes or renews a mapping, from the wanted public port if it can.
	forward(ctx context.Context, port, wanted uint16) (public uint16, lease time.Duration, err error)
	remove(ctx context.Context, port, public uint16) error
}

// Keep has a port of this machine forwarded until ctx ends, and removes the
// mapping before it returns. It tells changed of each success and failure.
func Keep(ctx context.Context, port uint16, changed func(Mapping, error)) {
	keep(ctx, port, find, changed)
}

func keep(ctx context.Context, port uint16, find func(context.Context) (router, error), changed func(Mapping, error)) {
	for ctx.Err() == nil {
		r, err := find(ctx)
		if err == nil {
			err = hold(ctx, r, port, changed)
		}
		if ctx.Err() == nil {
			changed(Mapping{}, err)
			sleep(ctx, retryEvery)
		}
	}
}

// hold renews a mapping halfway through each lease, until ctx ends or the router refuses.
func hold(ctx context.Context, r router, port uint16, changed func(Mapping, error)) error {
	public, mapped := port, false
	defer func() {
		if mapped {
			removing, cancel := context.WithTimeout(context.WithoutCancel(ctx), removeWait)
			defer cancel()
			_ = r.remove(removing, port, public) // the lease runs out anyway
		}
	}()
	for ctx.Err() == nil {
		// A request that was cut short could leave a mapping that nobody removes.
		asking, cancel := context.WithTimeout(context.WithoutCancel(ctx), askWait)
		addr, granted, life, err := ask(asking, r, port, public)
		cancel()
		if err != nil {
			return err
		}
		public, mapped = granted, true
		changed(Mapping{netip.AddrPortFrom(addr, public), r.protocol()}, nil)
		sleep(ctx, max(min(life, lease)/2, minRenewal))
	}
	return nil
}

func ask(ctx context.Context, r router, port, wanted uint16) (addr netip.Addr, public uint16, life time.Duration, err error) {
	if addr, err = r.address(ctx); err == nil && !lan.IsPublic(addr) {
		return addr, 0, 0, fmt.Errorf("the router's outer address is %v, so it is behind another router or the provider's", addr)
	} else if err == nil {
		public, life, err = r.forward(ctx, port, wanted)
	}
	if err != nil {
		err = fmt.Errorf("the router refused to forward a port by %s: %w", r.protocol(), err)
	}
	return addr, public, life, err
}

// find returns the first protocol in which the gateway answers.
func find(ctx context.Context) (router, error) {
	ip, err := gateway.DiscoverGateway()
	addr, _ := netip.AddrFromSlice(ip.To4())
	networks := lan.Current()
	i := networks.Index(addr)
	if err != nil || i < 0 || !addr.IsPrivate() {
		return nil, errors.New("this computer is behind no home router")
	}
	ctx, cancel := context.WithTimeout(ctx, askWait)
	defer cancel()
	found := make(chan router, 2)
	go func() { found <- findPMP(ctx, addr) }()
	go func() { found <- findUPnP(ctx, networks[i].Prefix.Addr(), addr) }()
	for range cap(found) {
		select {
		case r := <-found:
			if r != nil {
				return r, nil
			}
		case <-ctx.Done():
		}
	}
	return nil, ErrNotOffered
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
