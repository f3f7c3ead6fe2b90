// Package discovery finds rooms on the LAN.
//
// mDNS, subnet broadcasts and loopback each suggest addresses. A room is listed
// only while it answers queries at one of them, so the list is always live.
// docs/lan.md has the formats and the limits.
package discovery

import (
	"encoding/hex"
	"net/netip"
	"time"

	"lancade/netcode/quiclink"
)

// Details is what a room says of itself.
type Details struct {
	Title             string
	Game              string // the game's ID
	Players, Capacity int
	Round             int // 0 in the lobby
	Locked            bool
	Release           string
	Protocol          int
	Tag               [16]byte // by which those with the share code know the room
}

// Room is a room that answers. Its text is cleaned.
type Room struct {
	ID string
	Details
	Addrs       []netip.AddrPort // those that answer, best first
	Fingerprint quiclink.Fingerprint
	Ping        time.Duration
}

// RoomID is the short name of the room that has this key.
func RoomID(key quiclink.Fingerprint) string { return hex.EncodeToString(key[:8]) }
