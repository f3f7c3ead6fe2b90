package lan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"
)

const (
	lookupTimeout   = 3 * time.Second
	maxAddrsPerName = 8
)

// Resolve reads text as [ParseAddress] does and looks up the names in it, and
// nothing else. One target that resolves is enough.
func Resolve(ctx context.Context, text string, defaultPort int) ([]netip.AddrPort, error) {
	return resolve(ctx, text, defaultPort, net.DefaultResolver.LookupNetIP)
}

type lookupFunc func(ctx context.Context, network, host string) ([]netip.Addr, error)

func resolve(ctx context.Context, text string, defaultPort int, lookup lookupFunc) ([]netip.AddrPort, error) {
	targets, err := ParseAddress(text)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	found, errs := make([][]netip.Addr, len(targets)), make([]error, len(targets))
	var lookups sync.WaitGroup
	for i, target := range targets {
		if addr, err := netip.ParseAddr(target.Host); err == nil {
			found[i] = []netip.Addr{addr}
			continue
		}
		lookups.Go(func() { found[i], errs[i] = lookup(ctx, "ip", target.Host) })
	}
	lookups.Wait()

	var all []netip.AddrPort
	for i, addrs := range found {
		for _, addr := range addrs[:min(len(addrs), maxAddrsPerName)] {
			next := netip.AddrPortFrom(addr.Unmap(), cmp.Or(targets[i].Port, uint16(defaultPort)))
			if !slices.Contains(all, next) {
				all = append(all, next)
			}
		}
	}
	if len(all) == 0 {
		return nil, explainLookup(targets[0].Host, errs[0])
	}
	return all, nil
}

// LookupError means that a well-formed name led nowhere, which may be different later.
type LookupError struct{ error }

func explainLookup(host string, err error) error {
	if errors.Is(err, context.Canceled) {
		return context.Canceled
	}
	const advice = "or use the numeric address that the host's lobby shows"
	if dns, ok := errors.AsType[*net.DNSError](err); err == nil || ok && dns.IsNotFound {
		return LookupError{fmt.Errorf("no computer is called %q. Check the spelling, %s", host, advice)}
	}
	return LookupError{fmt.Errorf("cannot look up %q: no name server answered. Check the network, %s", host, advice)}
}
