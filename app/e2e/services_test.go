//go:build e2e

package e2e

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// Where the lab's public services listen.
const (
	ntfyURL   = "http://192.0.2.11:8080"
	mqttURL   = "tcp://192.0.2.12:1883"
	mqttWSURL = "ws://192.0.2.12:8081"
	stunAddr  = "192.0.2.11:3478"
	stunAddr2 = "192.0.2.12:3478"
	turnURL   = "turn:ada:hush@" + stunAddr
	relayAddr = "192.0.2.13:3478"
)

// publicFlags name the lab's copies of the default services.
func publicFlags() []string {
	return []string{"--rendezvous", ntfyURL, "--rendezvous", mqttURL, "--stun", stunAddr}
}

// daemon starts another program on a host, and waits until it listens on a port.
func (l *lab) daemon(host string, port int, args ...string) (stop func()) {
	l.tb.Helper()
	command := l.command(host, args...)
	log, err := os.Create(filepath.Join(l.tb.TempDir(), "log"))
	if err == nil {
		defer log.Close()
		command.Stdout, command.Stderr = log, log
		err = command.Start()
	}
	if err != nil {
		l.tb.Fatal(err)
	}
	stop = func() {
		_ = command.Process.Signal(syscall.SIGKILL) // it may have ended
		_ = command.Wait()
	}
	l.tb.Cleanup(func() {
		if stop(); l.tb.Failed() {
			text, _ := os.ReadFile(log.Name())
			l.tb.Logf("%s on %s:\n%s", args[0], host, text[max(len(text)-2000, 0):])
		}
	})
	l.until(args[0]+" listens", func() bool {
		return output(l.tb, l.command(host, "ss", "-Hlntu", fmt.Sprintf("sport = :%d", port))) != ""
	})
	return stop
}

func (l *lab) until(what string, holds func() bool) {
	l.tb.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			l.tb.Fatalf("waited in vain until %s", what)
		}
	}
}

func (l *lab) file(text string) string {
	path := filepath.Join(l.tb.TempDir(), "file")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		l.tb.Fatal(err)
	}
	return path
}

// ntfy runs with its default limits, which are ntfy.sh's but for the daily one.
func (l *lab) ntfy(flags ...string) (stop func()) {
	return l.daemon("pub1", 8080, slices.Concat([]string{"ntfy", "serve", "--config", l.file("{}"), "--listen-http", ":8080"}, flags)...)
}

func (l *lab) mosquitto() (stop func()) {
	return l.daemon("pub2", 8081, "mosquitto", "-c", l.file("user root\nallow_anonymous true\nlistener 1883\nlistener 8081\nprotocol websockets\n"))
}

func (l *lab) coturn(host string) {
	dir := l.tb.TempDir()
	l.daemon(host, 3478, "turnserver", "-n", "--no-cli", "--no-tls", "--no-dtls", "--relay-threads", "1", "--listening-ip", l.addr(host),
		"--lt-cred-mech", "--realm", "lab", "--user", "ada:hush", "--log-file", "stdout", "--pidfile", dir+"/pid", "--db", dir+"/db")
}

func (l *lab) publicServices() {
	l.ntfy()
	l.mosquitto()
	l.coturn("pub1")
}

// relay starts 'lancade relay', and returns what hosts give as --relay.
func (l *lab) relay() string {
	return l.run("pub3", "relay", "--listen", relayAddr, "--public-ip", l.addr("pub3")).await("relay").Secret + "@" + relayAddr
}

const mappingRouter = "198.51.101.2"

// miniupnpd has the first home's router offer "upnp" or "natpmp".
func (l *lab) miniupnpd(protocol string) {
	output(l.tb, l.command("ra", "nft", `table inet filter {
		chain miniupnpd {}; chain prerouting_miniupnpd {}; chain postrouting_miniupnpd {};
		chain prerouting { type nat hook prerouting priority -110; jump prerouting_miniupnpd; };
	}`))
	// It serves no documentation address, so within the lab the router moves to the next subnet.
	gateway := "198.51.101.1"
	output(l.tb, exec.Command("ip", "-n", "netlab."+l.name+".net", "addr", "add", gateway+"/24", "dev", "ra"))
	output(l.tb, l.command("ra", "sh", "-ec", "ip addr add "+mappingRouter+"/24 dev eth0; ip route replace default via "+gateway))
	config, port := "ext_ifname=eth0\next_ip="+mappingRouter+"\nlistening_ip=lan\nsecure_mode=yes\n", 1900
	if protocol == "natpmp" {
		config, port = config+"enable_upnp=no\nenable_natpmp=yes\n", 5351
	}
	l.daemon("ra", port, "miniupnpd", "-d", "-f", l.file(config), "-P", filepath.Join(l.tb.TempDir(), "pid"))
}

// forwarded returns the router's mappings, as nft prints them.
func (l *lab) forwarded() (rules []string) {
	for line := range strings.Lines(output(l.tb, l.command("ra", "nft", "list", "chain", "inet", "filter", "prerouting_miniupnpd"))) {
		if strings.Contains(line, "dnat") {
			rules = append(rules, strings.TrimSpace(line))
		}
	}
	return rules
}

// serveCode opens a room whose match never starts, and returns its code.
func (l *lab) serveCode(host string, flags ...string) (*process, string) {
	server := l.run(host, slices.Concat([]string{"serve", "--start-with", "16", "--log-level", "debug"}, flags)...)
	return server, server.await("invite").Code
}

// knock runs a bot until it has joined or failed, and returns that event.
func (l *lab) knock(host, target string, flags ...string) (event, time.Duration) {
	bot := l.run(host, slices.Concat([]string{"bot", target, "--name", rand.Text()[:8], "--log-level", "debug"}, flags)...)
	defer bot.wait()
	defer bot.signal(syscall.SIGTERM)
	defer time.AfterFunc(patience, func() { bot.signal(syscall.SIGKILL) }).Stop()
	for e := range bot.events {
		if e.Event == "joined" || e.Event == "error" {
			return e, e.at().Sub(bot.started)
		}
	}
	l.tb.Fatal("the bot neither joined nor failed")
	return event{}, 0
}

func (l *lab) wantIn(via, host, target string, flags ...string) {
	l.tb.Helper()
	if e, _ := l.knock(host, target, flags...); e.Via != via {
		l.tb.Errorf("with %v, wanted in by %s: %s by %q %s", flags, via, e.Event, e.Via, e.Message)
	}
}

func (l *lab) wantOut(cause, host, target string, flags ...string) {
	l.tb.Helper()
	if e, _ := l.knock(host, target, flags...); !strings.Contains(e.Message, cause) {
		l.tb.Errorf("with %v, wanted %q: %s by %q %s", flags, cause, e.Event, e.Via, e.Message)
	}
}
