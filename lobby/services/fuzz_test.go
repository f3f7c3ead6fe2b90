package services

import "testing"

func FuzzSettings(f *testing.F) {
	f.Add("https://ntfy.example, none", "stun:stun.example", "turn:1700:ada:p%40ss@turn.example:3478?transport=tcp", "hush@[2001:db8::1]")
	f.Fuzz(func(t *testing.T, rendezvous, stun, turn, relay string) {
		set, err := Settings{Rendezvous: Split(rendezvous), STUN: Split(stun), TURN: Split(turn), Relay: relay}.Parse()
		if count := len(set.Rendezvous) + len(set.STUN) + len(set.TURN) + len(set.Relay.Addr); set.LANOnly != (err != nil) || err != nil && count > 0 {
			t.Fatalf("%+v despite %v", set, err)
		}
		addrs := append([]string{set.Relay.Addr}, set.STUN...)
		for _, server := range set.TURN {
			addrs = append(addrs, server.Addr)
		}
		for _, addr := range addrs {
			if again, _ := parseServer(addr); again != addr {
				t.Errorf("%q reads back as %q", addr, again)
			}
		}
	})
}
