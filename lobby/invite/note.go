// Package invite brings a guest who has a share code to the host who gave it
// out: across the LAN, by WebRTC through any rendezvous, or with two texts that
// they carry by hand. docs/internet.md describes the path.
package invite

import (
	"log/slog"
	"math"

	"lancade/games/wire"
	"lancade/lobby/services"
	"lancade/lobby/sharecode"
	"lancade/netcode/link"
	"lancade/netcode/quiclink"
	"lancade/netcode/rtclink"
)

// Config is what hosts and guests both need.
type Config struct {
	Share
	Services services.Set
	// Connector gives the machine's networks. The servers come from Services.
	Connector rtclink.Connector
	// Term rises with each new host of a room. A host does not answer a guest who
	// knows of a later one.
	Term int
	Log  *slog.Logger
}

// narrowed returns the config with only the services that its room is reached through.
func (cfg Config) narrowed() Config {
	if cfg.LANOnly = cfg.LANOnly || cfg.Services.LANOnly; cfg.LANOnly {
		cfg.Services = services.Set{LANOnly: true}
	}
	cfg.Services = cfg.Services.For(cfg.Code)
	return cfg
}

// Peers returns a connector for links between the room's members.
func (cfg Config) Peers() rtclink.Connector {
	return cfg.narrowed().Services.Connector(cfg.Connector, cfg.Pass)
}

type kind byte

const (
	offer kind = iota
	answer
	invitation // the host's offer, carried by hand
	reply
)

// nonce is drawn for each offer. An answer repeats it, so a recorded answer fits
// no later offer, and a host answers each nonce once.
type nonce [12]byte

// note is what host and guest tell each other, always sealed with the code. The
// handshake names the key of the link, so only its author can be at the other end.
type note struct {
	kind      kind
	nonce     nonce
	handshake []byte
	term      int

	// Only from a host.
	proof          []byte // of the handshake, by the key that guests know the room by
	user, password string // a pass for the code's relay
}

// Code implements [wire.Value]. Later releases may add fields at the end.
func (n *note) Code(c *wire.Codec) {
	const maxLogin = 128
	c.Int(&n.kind, offer, reply)
	c.Fixed(n.nonce[:])
	c.Bytes(&n.handshake, link.MaxHandshake)
	c.Int(&n.term, 0, math.MaxInt32)
	c.Bytes(&n.proof, quiclink.ProofSize)
	c.String(&n.user, maxLogin)
	c.String(&n.password, maxLogin)
	var later []byte
	c.Rest(&later)
}

func (n note) seal(keys *sharecode.Keys) []byte { return keys.Seal(wire.Encode(&n)) }

func open(keys *sharecode.Keys, sealed []byte, want kind) (n note, ok bool) {
	data, ok := keys.Open(sealed)
	ok = ok && wire.Decode(data, &n) == nil && n.kind == want
	return n, ok
}

// vouched is a link to the room that signed a host's note.
type vouched struct {
	link.Link
	host note
}

func (v vouched) Peer() link.Peer {
	peer := v.Link.Peer()
	// A host who could merely name a room would be shown the guest's ticket to it.
	if key, ok := quiclink.Prover(v.host.proof, v.host.handshake); ok {
		peer.Key = key.String()
	}
	return peer
}
