package app

import (
	"net/netip"
	"testing"
)

func TestAServerCannotAimItsGuestsInwards(t *testing.T) {
	const loop, home, world = "127.0.0.1", "192.168.1.9", "203.0.113.7"
	for pair, want := range map[[2]string]bool{
		{loop, loop}: true, {loop, home}: true, {home, home}: true, {home, world}: true, {world, world}: true,
		{home, loop}: false, {world, loop}: false, {world, home}: false, {world, "::ffff:" + home}: false, {world, "169.254.0.9"}: false,
		{home, "224.0.0.251"}: false, {home, "255.255.255.255"}: false, {home, "0.0.0.0"}: false,
	} {
		if got := mayRefer(netip.MustParseAddr(pair[0]), netip.MustParseAddr(pair[1])); got != want {
			t.Errorf("from %s to %s: %v", pair[0], pair[1], got)
		}
	}
}
