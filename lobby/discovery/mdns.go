package discovery

import (
	"context"
	"log/slog"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/grandcat/zeroconf"

	"lancade/lobby/lan"
)

const (
	service = "_lancade._udp"
	domain  = "local" // with a final dot, zeroconf would add it to the host's name twice

	// The wait before asking again doubles from the first to the last.
	firstAskAgain = time.Second
	lastAskAgain  = 8 * time.Second
)

// publish keeps a room's mDNS records on these networks until ctx ends.
func publish(ctx context.Context, cfg AnnounceConfig, networks lan.Networks) {
	interfaces := multicastInterfaces(networks)
	if len(interfaces) == 0 {
		return
	}
	var addrs []string
	for _, addr := range networks.Addresses()[:min(len(networks), maxAddrsPerRoom)] {
		addrs = append(addrs, addr.String())
	}
	instance := "lancade-" + RoomID(cfg.Fingerprint)
	// zeroconf ignores questions about its host's name, so other resolvers would
	// lose the address when it expires from their cache. It does answer for the
	// instance's name, which therefore serves as both.
	host := instance + "." + service + "." + domain + "."
	txt := []string{"txtvers=1", "fingerprint=" + cfg.Fingerprint.String()}
	server, err := zeroconf.RegisterProxy(instance, service, domain, cfg.Socket.Port(), host, addrs, txt, interfaces)
	if err != nil {
		cfg.Log.Info("the room is not announced by mDNS", "cause", err)
		return
	}
	defer server.Shutdown()
	// zeroconf waits up to half a second before it announces, but it answers a
	// question at once, and to everyone.
	ask(ctx, cfg.Log, interfaces, firstAskAgain, func(netip.AddrPort) {})
	<-ctx.Done()
}

// search reports the addresses that mDNS gives for rooms until ctx ends.
func search(ctx context.Context, log *slog.Logger, networks lan.Networks, found func(netip.AddrPort)) {
	interfaces := multicastInterfaces(networks)
	// A resolver reports each room once and then stops asking, so a lost packet
	// or a room that comes back takes a fresh one.
	for wait := firstAskAgain; len(interfaces) > 0 && ctx.Err() == nil; wait = min(2*wait, lastAskAgain) {
		ask(ctx, log, interfaces, wait, found)
	}
}

// ask sends one question and listens for the given time.
func ask(ctx context.Context, log *slog.Logger, interfaces []net.Interface, wait time.Duration, found func(netip.AddrPort)) {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	var families sync.WaitGroup
	// A resolver for both families fails if the machine lacks either.
	for _, family := range []zeroconf.IPType{zeroconf.IPv4, zeroconf.IPv6} {
		families.Go(func() {
			resolver, err := zeroconf.NewResolver(zeroconf.SelectIPTraffic(family), zeroconf.SelectIfaces(interfaces))
			if err != nil {
				log.Debug("cannot listen for mDNS", "cause", err)
				return
			}
			entries := make(chan *zeroconf.ServiceEntry)
			if err := resolver.Browse(ctx, service, domain, entries); err != nil {
				log.Debug("cannot ask by mDNS", "cause", err)
			}
			for entry := range entries { // the resolver closes it, and is stuck unless it is read
				for _, addr := range entryAddrs(entry) {
					found(addr)
				}
			}
		})
	}
	families.Wait()
	<-ctx.Done()
}

// entryAddrs leaves out addresses that no other machine can have.
func entryAddrs(entry *zeroconf.ServiceEntry) []netip.AddrPort {
	var addrs []netip.AddrPort
	for _, ip := range slices.Concat(entry.AddrIPv4, entry.AddrIPv6) {
		addr, _ := netip.AddrFromSlice(ip)
		addr = addr.Unmap()
		if len(addrs) < maxAddrsPerRoom && (addr.IsGlobalUnicast() || addr.Is4() && addr.IsLinkLocalUnicast()) {
			addrs = append(addrs, netip.AddrPortFrom(addr, uint16(entry.Port)))
		}
	}
	return addrs
}

func multicastInterfaces(networks lan.Networks) []net.Interface {
	var interfaces []net.Interface
	for _, n := range networks {
		listed := slices.ContainsFunc(interfaces, func(ifi net.Interface) bool { return ifi.Index == n.Interface.Index })
		if !listed && n.Interface.Flags&net.FlagMulticast != 0 {
			interfaces = append(interfaces, n.Interface)
		}
	}
	return interfaces
}
