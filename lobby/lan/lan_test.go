package lan

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"
)

func understood() map[string][]string {
	return map[string][]string{
		"[192.168.1.5]": {
			"192.168.1.5", " \t192.168.1.5\r\n", `"192.168.1.5"`, "“192.168.1.5”.", "\ufeff192.168.\u200b1.5\u200e", "１９２．１６８．１．５",
			"192。168。1。5", "192.168.001.005", "192. 168. 1. 5", "192.168.1.5:", "192.168.1.5,", "http://192.168.1.5/", "<192.168.1.5>",
			"`192.168.1.5`", "192.168.1.5/24", "::ffff:192.168.1.5", "Hi, join me at 192.168.1.5!", "IP: 192.168.1.5", "' 192.168.1.5 '",
			"[192.168.1.5]", "192.168.1.5\xa0", "192.168.1.5, 192.168.1.5", "[12:30] Ann: 192.168.1.5", "well... try 192.168.1.5", "Room 2: 192.168.1.5",
		},
		"[192.168.1.5:24817]": {
			"192.168.1.5:24817", "192.168.1.5 : 24817", "192.168.1.5: 24817", "192.168.1.5：２４８１７", "192.168.1.5 24817",
			"192.168.1.5 port 24817", "lancade://192.168.1.5:24817/", "(192.168.1.5:24817).", "lancade join 192.168.1.5:24817",
			"it is 192.168.1.5 : 24817 now",
		},
		"[fd00::1]":            {"fd00::1", "[FD00:0::1]", "fd00::1.", "[fd00::1]:"},
		"[::1]":                {"::1", "[::1]", "try ::1"},
		"[[fd00::1]:99]":       {"[fd00::1]:99", "udp://[fd00::1]:99", "[fd00::1] : 99"},
		"[[fe80::1%eth0]:99]":  {"[fe80::1%eth0]:99"},
		"[fe80::1%12]":         {"fe80::1%12"},
		"[anns-pc.local]":      {"Anns-PC.local.", "anns\u2011pc.local"},
		"[pc2:99]":             {"pc2 : 99"},
		"[xn--zo-ija.local]":   {"Zoë.local"},
		"[a:1 10.0.0.2 b.lan]": {"a:1,10.0.0.2,b.lan", "a:1 ，10.0.0.2; b.lan"},
		"[10.0.0.1 fd00::2]":   {"10.0.0.1 or fd00::2", "10.0.0.1\nfd00::2"},
	}
}

func refused() map[string][]string {
	return map[string][]string{
		"type the host's":    {"", " \u200b", `""`, ","},
		"four numbers":       {"192.168.1", "192.168.1.256", "192,168,1,5", "192.168.1.5.24816", "24816", "192.168.1.l5", "join 192.168.1.500", "192.168..5", "0.0.é.0a"},
		"not a port":         {"pc:0", "pc:65536", "10.0.0.1:http", "pc:-1", "join [fd00::1]:99999"},
		"space in it":        {"Anns PC", "see you at eight"},
		"host is missing":    {":24816"},
		"no single computer": {"0.0.0.0", "[::]:24816", "224.0.0.251", "255.255.255.255"},
		"adapter":            {"fe80::1"},
		"IPv6":               {"fd00:::1", "10.0.0.1:1:2"},
		"letters, digits":    {"ann@pc", "a..b", "0-/0", "0_/0", "udp://_0", strings.Repeat("a", 64)},
		"too long":           {strings.Repeat("a", MaxAddressBytes+1)},
		"the limit is 16":    {strings.Join(strings.Split("abcdefghijklmnopq", ""), ",")},
	}
}

func TestParseAddress(t *testing.T) {
	for want, texts := range understood() {
		for _, text := range texts {
			if got, err := ParseAddress(text); fmt.Sprint(got) != want {
				t.Errorf("%+q gave %v, %v; want %s", text, got, err, want)
			}
		}
	}
	for cause, texts := range refused() {
		for _, text := range texts {
			if got, err := ParseAddress(text); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%+q gave %v, %v; want %q", text, got, err, cause)
			}
		}
	}
}

func FuzzParseAddress(f *testing.F) {
	for _, table := range []map[string][]string{understood(), refused()} {
		for _, texts := range table {
			for _, text := range texts {
				f.Add(text)
			}
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		targets, err := ParseAddress(text)
		if (err == nil) == (len(targets) == 0) {
			t.Fatalf("%v, %v", targets, err)
		}
		for _, target := range targets {
			if again, err := ParseAddress(target.String()); !slices.Equal(again, []Target{target}) {
				t.Errorf("%+q gave %v, which reads back as %v, %v", text, target, again, err)
			}
		}
	})
}

func TestResolve(t *testing.T) {
	lookup := func(_ context.Context, _, host string) ([]netip.Addr, error) {
		switch host {
		case "pc":
			return []netip.Addr{netip.MustParseAddr("::ffff:10.0.0.1"), netip.MustParseAddr("fd00::1")}, nil
		case "gone":
			return nil, &net.DNSError{IsNotFound: true}
		case "slow":
		default:
			t.Errorf("looked up %q", host)
		}
		return nil, &net.DNSError{IsTimeout: true}
	}
	for text, want := range map[string]string{
		"pc":                     "[10.0.0.1:7 [fd00::1]:7]",
		"gone,10.0.0.1:9,pc:9":   "[10.0.0.1:9 [fd00::1]:9]",
		"psst, go to 10.0.0.2":   "[10.0.0.2:7]",
		"gone":                   `no computer is called "gone"`,
		"slow":                   "no name server answered",
		"10.0.0.256":             "four numbers",
		"my password is hunter2": "space in it",
	} {
		if got := fmt.Sprint(resolve(t.Context(), text, 7, lookup)); !strings.Contains(got, want) {
			t.Errorf("%q gave %s, want %s", text, got, want)
		}
	}
}

func network(name, prefix string) Network {
	return Network{netip.MustParsePrefix(prefix), net.Interface{Name: name, Flags: net.FlagBroadcast, HardwareAddr: make([]byte, 6)}}
}

func TestRealAdaptersComeFirst(t *testing.T) {
	tunnel := network("home", "10.8.0.2/24")
	tunnel.Interface.HardwareAddr = nil
	networks := Networks{
		network("docker0", "172.17.0.1/16"), network("vEthernet (WSL)", "172.20.0.1/20"), tunnel,
		network("eth0", "169.254.3.4/16"), network("Wi-Fi", "2001:db8::5/64"), network("Wi-Fi", "192.168.1.5/24"),
	}
	networks.sort()
	if got := fmt.Sprint(networks.Addresses()); got != "[192.168.1.5 2001:db8::5 169.254.3.4 172.17.0.1 172.20.0.1 10.8.0.2]" {
		t.Error(got)
	}
}

func TestIsLocal(t *testing.T) {
	networks := Networks{network("eth0", "2001:db8:0:1::5/64"), network("eth0", "192.0.2.9/25")}
	for addr, want := range map[string]bool{
		"127.0.0.1": true, "::1": true, "10.9.9.9": true, "::ffff:192.168.7.7": true, "fd12::1": true, "fe80::1%eth0": true,
		"169.254.1.1": true, "2001:db8:0:1::99": true, "::ffff:192.0.2.100": true,
		"2001:db8:0:2::99": false, "192.0.2.200": false, "100.64.0.1": false, "0.0.0.0": false,
	} {
		if networks.IsLocal(netip.MustParseAddr(addr)) != want {
			t.Errorf("%s: want %v", addr, want)
		}
	}
}

func TestBroadcast(t *testing.T) {
	for prefix, want := range map[string]string{"192.168.1.5/24": "192.168.1.255", "10.1.4.9/22": "10.1.7.255", "10.0.0.1/32": "", "fd00::1/16": ""} {
		if got, ok := network("eth0", prefix).Broadcast(); ok != (want != "") || ok && got.String() != want {
			t.Errorf("%s gave %v", prefix, got)
		}
	}
}
