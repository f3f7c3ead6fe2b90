//go:build e2e

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"lancade/lobby/sharecode"
)

// together runs subtests that mostly wait, more at once than t.Parallel would.
func together(t *testing.T, width int, tests map[string]func(*testing.T)) {
	var running sync.WaitGroup
	places := make(chan struct{}, width)
	for name, test := range tests {
		places <- struct{}{}
		running.Go(func() {
			defer func() { <-places }()
			t.Run(name, test)
		})
	}
	running.Wait()
}

func TestEveryPairOfNATs(t *testing.T) {
	kinds, cells := []string{"open", "cone", "symmetric", "noudp"}, map[string]func(*testing.T){}
	for h, host := range kinds {
		for g, guest := range kinds {
			udp := host != "noudp" && guest != "noudp"
			punched := udp && h+g <= 2
			cells[host+" host, "+guest+" guest"] = func(t *testing.T) {
				l := newLab(t, "--nat-a", host, "--nat-b", guest)
				l.publicServices()
				_, code := l.serveCode("a1", publicFlags()...)
				_, relayed := l.serveCode("a2", "--relay", l.relay())
				if punched {
					l.wantIn("webrtc", "b1", code, publicFlags()...)
					l.wantIn("webrtc", "b2", relayed)
				} else {
					l.wantOut("both networks block direct links", "b1", code, publicFlags()...)
					l.wantIn("relay", "b2", relayed)
				}
				if udp {
					l.joinThroughMapping([]string{"upnp", "natpmp"}[(h+g)%2])
				}
			}
		}
	}
	together(t, 6, cells)
}

func (l *lab) joinThroughMapping(protocol string) {
	l.miniupnpd(protocol)
	server := l.run("a3", append([]string{"serve", "--port", "24900", "--log-level", "debug"}, publicFlags()...)...)
	code := server.await("invite").Code
	server.awaitLog("public=" + mappingRouter)
	l.wantIn("webrtc", "b1", code, publicFlags()...)
	if rules := l.forwarded(); len(rules) != 1 || strings.Contains(rules[0], "24900") {
		l.tb.Errorf("%s forwards %q", protocol, rules)
	}
	server.signal(syscall.SIGTERM)
	if status := server.wait(); status != 0 || l.forwarded() != nil {
		l.tb.Errorf("after exit status %d, %s forwards %q", status, protocol, l.forwarded())
	}
}

func TestCodes(t *testing.T) {
	together(t, 5, map[string]func(*testing.T){
		"either rendezvous is enough":        eitherRendezvous,
		"a window joins by pasting":          pasteAndPlay,
		"a wrong code never gets in":         wrongCode,
		"a standard TURN server":             standardTURN,
		"LAN only sends nothing beyond":      lanOnly,
		"a rate limit is named":              rateLimit,
		"the doctor knows each kind of home": doctor,
	})
}

func eitherRendezvous(t *testing.T) {
	l := newLab(t)
	l.coturn("pub1")
	stopNtfy := l.ntfy()
	flags := append(publicFlags(), "--stun", "192.0.2.13:3478") // which is not there
	server, code := l.serveCode("a1", flags...)
	l.wantIn("webrtc", "b1", "come and play: "+strings.ToLower(code)+"!", flags...)
	stopNtfy()
	l.wantOut("no rendezvous is reachable", "b1", code, flags...)
	l.wantIn("quic", "a2", code, flags...)

	l.mosquitto()
	server.awaitLog(`listening" service=` + mqttURL)
	l.wantIn("webrtc", "b1", code, flags...)
	l.wantIn("webrtc", "b1", code, "--rendezvous", mqttWSURL, "--stun", stunAddr)
}

func wrongCode(t *testing.T) {
	l := newLab(t)
	l.publicServices()
	server, _ := l.serveCode("a1", publicFlags()...)
	relayed, _ := l.serveCode("a2", "--relay", l.relay())
	wrong := sharecode.New("").String()
	l.wantOut("no room has this code", "a3", wrong, publicFlags()...)
	l.wantOut("no room has this code", "b1", wrong+"@"+relayAddr)
	if log := server.stderr() + relayed.stderr(); strings.Contains(log, "joined") || strings.Contains(log, "answered an offer") {
		t.Errorf("the hosts noticed:\n%s", log)
	}
	l.run("b2", "serve", "--relay", "guess@"+relayAddr).awaitLog("refused the secret")
}

func standardTURN(t *testing.T) {
	l := newLab(t, "--nat-a", "symmetric", "--nat-b", "noudp")
	l.publicServices()
	flags := append(publicFlags(), "--turn-file", l.file("\ufeff"+turnURL+"\r\n"))
	_, code := l.serveCode("a1", flags...)
	l.wantIn("relay", "b1", code, flags...)
}

func lanOnly(t *testing.T) {
	l := newLab(t)
	l.publicServices()
	output(t, l.command("ra", "nft", `table ip watch {
		counter beyond {};
		chain out { type filter hook forward priority -10; oifname eth0 counter name beyond; };
		chain asked { type filter hook input priority -10; udp dport { 1900, 5351 } counter name beyond; };
	}`))
	count := func() string { return output(t, l.command("ra", "nft", "list", "counter", "ip", "watch", "beyond")) }
	flags := append(publicFlags(), "--lan-only")
	server := l.run("a1", append([]string{"serve", "--start-with", "2", "--log-level", "debug"}, flags...)...)
	code := server.await("invite").Code
	l.run("a2", append([]string{"bot", code}, flags...)...)
	l.run("a3", append([]string{"bot", "lan"}, publicFlags()...)...) // the room's wish holds for its guests' links too
	server.awaitLog("the heir is linked to every witness")
	l.wantOut("LAN only", "a2", sharecode.New(relayAddr).String(), flags...)
	l.wantOut("LAN only", "a2", l.addr("pub1"), flags...)
	l.run("a2", append([]string{"doctor"}, flags...)...).wait()
	if !strings.Contains(count(), "packets 0 ") {
		t.Errorf("the router saw %s", count())
	}
	if l.serveCode("a2", publicFlags()...); strings.Contains(count(), "packets 0 ") {
		t.Error("the router counts nothing even without LAN only")
	}
}

func rateLimit(t *testing.T) {
	l := newLab(t)
	l.ntfy("--visitor-request-limit-burst", "1", "--visitor-request-limit-replenish", "1h")
	l.wantOut("too many requests", "b1", sharecode.New("").String(), "--rendezvous", ntfyURL, "--stun", "none")
}

func doctor(t *testing.T) {
	l := newLab(t, "--nat-b", "symmetric")
	l.ntfy()
	l.coturn("pub1")
	l.coturn("pub2")
	l.miniupnpd("upnp")
	flags := append(publicFlags(), "--stun", stunAddr2, "--turn", turnURL, "--relay", l.relay())
	for host, wanted := range map[string][]string{
		"a1": {
			"ok Interface eth0", "ok Multicast", "ok NAT cone", "ok Port mapping", "ok TURN " + stunAddr, "ok TURN " + relayAddr,
			"ok Rendezvous " + ntfyURL, "failed Rendezvous " + mqttURL, "ok STUN " + stunAddr2,
		},
		"b1": {"limited NAT symmetric", "limited Port mapping"},
	} {
		report := ""
		for e := range l.run(host, append([]string{"doctor"}, flags...)...).events {
			report += fmt.Sprintln(e.Verdict, e.Check, e.Detail)
		}
		if i := slices.IndexFunc(wanted, func(want string) bool { return !strings.Contains(report, want) }); i >= 0 {
			t.Errorf("no %q on %s:\n%s", wanted[i], host, report)
		}
	}
	if rules := l.forwarded(); rules != nil {
		t.Errorf("the doctor left %q", rules)
	}
}

// BenchmarkJoinByCode times 'lancade bot CODE' from its start to joined, cone to
// cone at 80 ms round trip. Run it with -benchtime 50x.
func BenchmarkJoinByCode(b *testing.B) {
	for _, loss := range []string{"0", "10"} {
		for name, rendezvous := range map[string][]string{"ntfy": {ntfyURL}, "mqtt": {mqttURL}, "both": {ntfyURL, mqttURL}} {
			b.Run("loss="+loss+"/"+name, func(b *testing.B) {
				l := newLab(b, "--rtt", "80", "--loss", loss)
				l.ntfy("--visitor-request-limit-burst", "1000") // fifty guests share one address
				l.mosquitto()
				l.coturn("pub1")
				flags := []string{"--stun", stunAddr}
				for _, url := range rendezvous {
					flags = append(flags, "--rendezvous", url)
				}
				_, code := l.serveCode("a1", flags...)
				var times []time.Duration
				for b.Loop() {
					e, took := l.knock("b1", code, flags...)
					if times = append(times, took); e.Event != "joined" {
						b.Errorf("join %d: %s", len(times), e.Message)
					}
				}
				slices.Sort(times)
				b.ReportMetric(float64(times[0].Milliseconds()), "best-ms")
				b.ReportMetric(float64(times[len(times)/2].Milliseconds()), "median-ms")
				b.ReportMetric(float64(times[len(times)-1].Milliseconds()), "worst-ms")
			})
		}
	}
}
