package app

import (
	"net/netip"
	"os"

	"lancade/lobby/lan"
	"lancade/netcode/rtclink"
)

// loopbackOnly names the variable that keeps WebRTC within this machine, for tests.
const loopbackOnly = "LANCADE_LOOPBACK_ONLY"

// connector returns how this process makes WebRTC links, as the flags and the
// settings have it just now. It is a value: a caller may narrow its copy.
func (a *app) connector() rtclink.Connector {
	c := rtclink.Connector{Log: a.log}
	if os.Getenv(loopbackOnly) == "" {
		c.Networks = subnets
	}
	return c
}

func subnets() []netip.Prefix {
	var prefixes []netip.Prefix
	for _, n := range lan.Current() {
		prefixes = append(prefixes, n.Prefix)
	}
	return prefixes
}
