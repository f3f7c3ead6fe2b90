package protocol

import (
	"math"
	"net/netip"

	"lancade/games/wire"
)

// MaxMirrors is how many machines one cluster has.
const MaxMirrors = 15

// Directory tells a guest where a cluster's mirrors are.
type Directory struct {
	Cluster uint64 // tells it from any other with the same secret
	Addrs   []netip.AddrPort
	Own     int  // which of them the sender is, or -1
	Move    bool // the guest should look for a better one now
}

// Code implements [wire.Value].
func (d *Directory) Code(c *wire.Codec) {
	c.Uint64(&d.Cluster)
	CodeAddresses(c, &d.Addrs)
	c.Int(&d.Own, -1, len(d.Addrs)-1)
	c.Flags(&d.Move)
}

// Sounding is a guest's ping, which a mirror of that cluster returns with its load
// if it takes guests. It needs no greeting.
type Sounding struct {
	Cluster uint64
	Number  int
	Load    int // guests
}

// MaxSoundings are numbered on one link before the numbers come round.
const MaxSoundings = 128

// Code implements [wire.Value].
func (s *Sounding) Code(c *wire.Codec) {
	c.Uint64(&s.Cluster)
	c.Int(&s.Number, 0, MaxSoundings-1)
	c.Int(&s.Load, 0, math.MaxInt16)
}

// CodeAddress codes an address without its zone, which means nothing elsewhere.
func CodeAddress(c *wire.Codec, addr *netip.AddrPort) {
	ip, port := addr.Addr().AsSlice(), addr.Port()
	c.Bytes(&ip, 16)
	c.Int(&port, 0, math.MaxUint16)
	if parsed, ok := netip.AddrFromSlice(ip); c.Reading() && c.Require(ok) {
		*addr = netip.AddrPortFrom(parsed, port)
	}
}

// CodeAddresses codes one address for each mirror.
func CodeAddresses(c *wire.Codec, addrs *[]netip.AddrPort) {
	c.Len(addrs, MaxMirrors)
	for i := range *addrs {
		CodeAddress(c, &(*addrs)[i])
	}
}
