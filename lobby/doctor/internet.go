package doctor

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"lancade/lobby/lan"
	"lancade/lobby/portmap"
	"lancade/lobby/relay"
	"lancade/lobby/rendezvous"
	"lancade/netcode/rtclink"
)

func (cfg Config) internetChecks() []check {
	checks := []check{cfg.nat, mapping}
	for _, service := range cfg.Services.Rendezvous {
		checks = append(checks, func(ctx context.Context) []Finding {
			f, _ := meet(ctx, service, rand.Text())
			return []Finding{f}
		})
	}
	for _, server := range cfg.Services.TURN {
		checks = append(checks, func(ctx context.Context) []Finding { return []Finding{cfg.allocate(ctx, server)} })
	}
	if own := cfg.Services.Relay; own.Addr != "" {
		checks = append(checks, func(ctx context.Context) []Finding {
			topic := rand.Text()
			pass := relay.NewPass(own.Addr, own.Secret, topic, time.Now())
			f, open := meet(ctx, relay.Rendezvous(own.Addr, func() rtclink.TURN { return pass }), topic)
			if !open {
				f.Advice = "Check that 'lancade relay' runs there with this secret, and that its firewall lets in TCP and UDP."
				return []Finding{f}
			}
			return []Finding{f, cfg.allocate(ctx, pass)}
		})
	}
	return checks
}

// nat asks every STUN server from one socket, and compares what they saw.
func (cfg Config) nat(ctx context.Context) []Finding {
	servers := cfg.Services.Connector(cfg.Connector, rtclink.TURN{}).STUN
	if len(servers) == 0 {
		return []Finding{{"NAT", Skipped, "no STUN server is set", ""}}
	}
	socket, err := rtclink.Listen(netip.Addr{})
	if err != nil {
		return []Finding{{"NAT", Broken, err.Error(), "Allow Lancade in the firewall."}}
	}
	defer socket.Close()
	findings, seen := make([]Finding, len(servers)), make([]netip.AddrPort, len(servers))
	var asking sync.WaitGroup
	for i, server := range servers {
		asking.Go(func() {
			var err error
			seen[i], err = socket.Reflect(ctx, server)
			if _, unnamed := errors.AsType[*net.DNSError](err); unnamed {
				err = errors.New("its name cannot be looked up")
			}
			if findings[i] = (Finding{"STUN", Good, fmt.Sprintf("%s sees this computer at %v", server, seen[i]), ""}); err != nil {
				findings[i] = Finding{"STUN", Broken, fmt.Sprintf("%s: %v", server, err), ""}
			}
		})
	}
	asking.Wait()
	seen = slices.DeleteFunc(seen, func(addr netip.AddrPort) bool { return !addr.IsValid() })
	return append(findings, natKind(seen, socket.Port(), lan.Addresses()))
}

// natKind judges by the addresses at which servers saw one port of this machine.
func natKind(seen []netip.AddrPort, port uint16, own []netip.Addr) Finding {
	switch {
	case len(seen) == 0:
		return Finding{"NAT", Broken, "unknown: UDP is blocked, or there is no internet", "Where only TCP gets out, the host needs a 'lancade relay'."}
	case slices.Contains(own, seen[0].Addr()):
		return Finding{"NAT", Good, "none: this computer has a public address", ""}
	case slices.ContainsFunc(seen, func(addr netip.AddrPort) bool { return addr != seen[0] }):
		return Finding{"NAT", Limited, "symmetric: each destination sees another port",
			"Most direct links fail, unless the host's router has UPnP or NAT-PMP switched on. A 'lancade relay' always works."}
	case len(seen) > 1:
		return Finding{"NAT", Good, "cone: every destination sees the same port, so most direct links work", ""}
	case seen[0].Port() == port:
		return Finding{"NAT", Good, "probably cone: the router keeps ports as they are", ""}
	}
	return Finding{"NAT", Limited, "perhaps symmetric: the router changes ports", "It takes two STUN servers to tell."}
}

// mapping makes a mapping and removes it.
func mapping(ctx context.Context) []Finding {
	f := Finding{"Port mapping", Limited, portmap.ErrNotOffered.Error(), "With UPnP or NAT-PMP on in the router, more friends can join a room that you host."}
	socket, err := rtclink.Listen(netip.Addr{})
	if err != nil {
		f.Detail = err.Error()
		return []Finding{f}
	}
	defer socket.Close()
	ctx, done := context.WithCancel(ctx)
	defer done()
	portmap.Keep(ctx, socket.Port(), func(m portmap.Mapping, err error) {
		switch done(); {
		case err == nil:
			f.Verdict, f.Detail, f.Advice = Good, fmt.Sprintf("the router forwarded %v by %s", m.Public, m.Protocol), ""
		case !errors.Is(err, portmap.ErrNotOffered):
			f.Detail, f.Advice = err.Error(), ""
		}
	})
	return []Finding{f}
}

// meet sends one message through a rendezvous and back. The subscription lasts until ctx ends.
func meet(ctx context.Context, service rendezvous.Service, topic string) (f Finding, ok bool) {
	probe, outcome := []byte(rand.Text()), make(chan error, 1)
	conclude := func(err error) {
		select {
		case outcome <- err:
		default:
		}
	}
	began := time.Now()
	go func() {
		err := service.Listen(ctx, topic, func(publish rendezvous.Publish) {
			go func() {
				if err := publish(ctx, probe); err != nil {
					conclude(err)
				}
			}()
		}, func(message []byte) {
			if bytes.Equal(message, probe) {
				conclude(nil)
			}
		})
		if ctx.Err() != nil {
			err = errors.New("it does not answer")
		}
		conclude(err)
	}()
	if err := <-outcome; err != nil {
		return Finding{"Rendezvous", Broken, fmt.Sprintf("%v: %v", service, err), "One that works is enough. With none, use an invitation from the lobby."}, false
	}
	return Finding{"Rendezvous", Good, fmt.Sprintf("%v carried a message in %d ms", service, time.Since(began).Milliseconds()), ""}, true
}

// allocate prepares an offer through one TURN server, and looks at it.
func (cfg Config) allocate(ctx context.Context, server rtclink.TURN) Finding {
	connector, relayed := cfg.Connector, false
	connector.TURN = []rtclink.TURN{server}
	_, _ = connector.Call(ctx, func(offer []byte) ([]byte, error) {
		_, relayed = rtclink.Reach(offer)
		return nil, context.Canceled
	})
	if !relayed {
		return Finding{"TURN", Broken, server.Addr + " gave no relayed address", "Check its address, user name and password."}
	}
	return Finding{"TURN", Good, server.Addr + " gave a relayed address", ""}
}
