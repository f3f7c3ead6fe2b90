// Package lan knows this machine's networks, and reads addresses as people type them.
package lan

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"time"
)

// Network is one of this machine's addresses and the subnet around it.
type Network struct {
	Prefix    netip.Prefix // its Addr is this machine's own
	Interface net.Interface
}

// Networks is a list of networks, best first.
type Networks []Network

// Current lists the networks that are up, apart from loopback and IPv6's
// link-local ones. It is empty if the system will not tell.
func Current() Networks {
	var networks Networks
	interfaces, _ := net.Interfaces()
	for _, ifi := range interfaces {
		const live = net.FlagUp | net.FlagRunning
		if ifi.Flags&(live|net.FlagLoopback) != live {
			continue
		}
		addrs, _ := ifi.Addrs() // it has just gone
		for _, addr := range addrs {
			prefix, err := netip.ParsePrefix(addr.String())
			if err == nil && (prefix.Addr().Is4() || prefix.Addr().IsGlobalUnicast()) {
				networks = append(networks, Network{prefix, ifi})
			}
		}
	}
	networks.sort()
	return networks
}

func (ns Networks) sort() {
	slices.SortStableFunc(ns, func(a, b Network) int { return cmp.Compare(a.rank(), b.rank()) })
}

// rank is lower for an address that a friend in the same house is likelier to reach.
func (n Network) rank() int {
	rank := 0
	if n.virtual() {
		rank += 4
	}
	if n.Prefix.Addr().IsLinkLocalUnicast() { // what an adapter takes when it finds no router
		rank += 2
	}
	if n.Prefix.Addr().Is6() {
		rank++
	}
	return rank
}

// virtual guesses at VPNs, containers and virtual machines. No portable call
// tells, and a wrong guess only changes the order.
func (n Network) virtual() bool {
	if n.Interface.Flags&net.FlagPointToPoint != 0 || len(n.Interface.HardwareAddr) == 0 {
		return true
	}
	name := strings.ToLower(n.Interface.Name)
	starts := []string{"docker", "br-", "veth", "virbr", "lxc", "lxd", "cni", "podman", "bridge", "tun", "tap", "zt", "feth", "ham"}
	words := []string{"vpn", "virtual", "vmnet", "vbox", "vnic", "zerotier", "tailscale"}
	return slices.ContainsFunc(starts, func(s string) bool { return strings.HasPrefix(name, s) }) ||
		slices.ContainsFunc(words, func(s string) bool { return strings.Contains(name, s) }) ||
		// Windows calls VirtualBox's adapter "Ethernet 2", but its hardware address gives it away.
		strings.HasPrefix(n.Interface.HardwareAddr.String(), "0a:00:27")
}

// Broadcast returns the address of everyone on the subnet, if it has one.
func (n Network) Broadcast() (netip.Addr, bool) {
	if !n.Prefix.Addr().Is4() || n.Prefix.Bits() > 30 || n.Interface.Flags&net.FlagBroadcast == 0 {
		return netip.Addr{}, false
	}
	addr := n.Prefix.Addr().As4()
	binary.BigEndian.PutUint32(addr[:], binary.BigEndian.Uint32(addr[:])|^uint32(0)>>n.Prefix.Bits())
	return netip.AddrFrom4(addr), true
}

// Addresses returns this machine's address on each network.
func (ns Networks) Addresses() []netip.Addr {
	addrs := make([]netip.Addr, len(ns))
	for i, n := range ns {
		addrs[i] = n.Prefix.Addr()
	}
	return addrs
}

// Index returns the position of the first network that holds addr, or -1.
func (ns Networks) Index(addr netip.Addr) int {
	addr = addr.Unmap().WithZone("")
	return slices.IndexFunc(ns, func(n Network) bool { return n.Prefix.Contains(addr) })
}

// IsLocal reports whether addr is loopback, private, link-local or on one of ns.
func (ns Networks) IsLocal(addr netip.Addr) bool {
	addr = addr.Unmap()
	return addr.IsLoopback() || addr.IsPrivate() || addr.IsLinkLocalUnicast() || ns.Index(addr) >= 0
}

// Addresses returns this machine's addresses, best first: real adapters before
// VPNs and virtual ones, and IPv4 before IPv6.
func Addresses() []netip.Addr { return Current().Addresses() }

// IsLocal reports whether addr belongs to this machine's own networks. It asks
// the system only about a public address.
func IsLocal(addr netip.Addr) bool { return Networks{}.IsLocal(addr) || Current().IsLocal(addr) }

const watchEvery = 2 * time.Second

// Watch calls changed with the current networks, and again soon after any
// adapter or address comes or goes, until ctx ends.
func Watch(ctx context.Context, changed func(Networks)) {
	ticker := time.NewTicker(watchEvery)
	defer ticker.Stop()
	for last := ""; ; {
		// Two questions to the system, where Current asks one for each adapter.
		interfaces, _ := net.Interfaces()
		addrs, _ := net.InterfaceAddrs()
		if now := fmt.Sprint(interfaces, addrs); now != last {
			last = now
			changed(Current())
		}
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}

// IsPublic reports whether addr could be reached from anywhere on the internet.
func IsPublic(addr netip.Addr) bool {
	addr = addr.Unmap()
	// "This network", the inside of a provider's NAT, protocol assignments, benchmarks, and the unassigned end.
	reserved := []string{"0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "198.18.0.0/15", "240.0.0.0/4"}
	return addr.IsGlobalUnicast() && !addr.IsPrivate() &&
		!slices.ContainsFunc(reserved, func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(addr) })
}
