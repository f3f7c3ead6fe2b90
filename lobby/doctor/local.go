package doctor

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"time"

	"golang.org/x/net/ipv4"

	"lancade/lobby/lan"
)

func interfaces(context.Context) []Finding {
	var findings []Finding
	for _, n := range lan.Current() {
		f := Finding{"Interface", Good, fmt.Sprintf("%s has %v", n.Interface.Name, n.Prefix), ""}
		if n.Prefix.Addr().IsLinkLocalUnicast() {
			f.Verdict, f.Advice = Limited, "No router gave it this address. It reaches only computers on the same cable or switch."
		}
		findings = append(findings, f)
	}
	if findings == nil {
		return []Finding{{"Interface", Broken, "this computer is on no network", "Join a Wi-Fi network or plug in a cable."}}
	}
	return findings
}

// multicast cannot see what the network does to a packet, only what this machine does.
func multicast(context.Context) []Finding {
	var findings []Finding
	seen := map[int]bool{}
	for _, n := range lan.Current() {
		if !n.Prefix.Addr().Is4() || seen[n.Interface.Index] {
			continue
		}
		seen[n.Interface.Index] = true
		f := Finding{"Multicast", Good, "this computer sends and hears it on " + n.Interface.Name, ""}
		if err := echo(n.Interface); err != nil {
			f.Verdict, f.Detail = Limited, fmt.Sprintf("not on %s: %v", n.Interface.Name, err)
			f.Advice = "Rooms there may be missing from the list. Allow Lancade in the firewall, or join by address."
		}
		findings = append(findings, f)
	}
	return findings
}

// echo sends a packet to mDNS's group, on a port of its own, and waits to hear it.
func echo(ifi net.Interface) error {
	group := &net.UDPAddr{IP: net.IPv4(224, 0, 0, 251)}
	conn, err := net.ListenMulticastUDP("udp4", &ifi, group)
	if err != nil {
		return err
	}
	defer conn.Close()
	group.Port = conn.LocalAddr().(*net.UDPAddr).Port
	if err := ipv4.NewPacketConn(conn).SetMulticastLoopback(true); err != nil {
		return err
	}
	probe := []byte(rand.Text())
	if _, err := conn.WriteToUDP(probe, group); err != nil {
		return err
	}
	_ = conn.SetReadDeadline(time.Now().Add(time.Second))
	if _, err := conn.Read(probe); err != nil {
		return errors.New("nothing came back")
	}
	return nil
}
