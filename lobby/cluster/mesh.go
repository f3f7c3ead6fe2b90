package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"time"

	"go.etcd.io/raft/v3"

	"lancade/games/wire"
	"lancade/lobby/protocol"
	"lancade/netcode/link"
)

// The first byte of a message between members.
const (
	cardMessage byte = iota
	raftMessage
	noteMessage
)

var errOtherCluster = errors.New("it belongs to another cluster with the same secret; start only one mirror with no peer")

// card is who is at one end of a link. It is the first message, and is repeated
// to show that the link works.
type card struct {
	id, cluster ID
	addr, door  netip.AddrPort
	plan        Plan
	timing      Timing
	others      []netip.AddrPort // the members that it knows of
}

func (k *card) Code(c *wire.Codec) {
	k.id.Code(c)
	k.cluster.Code(c)
	protocol.CodeAddress(c, &k.addr)
	protocol.CodeAddress(c, &k.door)
	c.Int(&k.plan, Staying, Leaving)
	k.timing.Code(c)
	protocol.CodeAddresses(c, &k.others)
}

// peer is a link to another machine with the secret.
type peer struct {
	link.Link
	card                   // the latest; zero until the first
	dialled netip.AddrPort // zero if the other end did
	silent  int            // heartbeats
}

// mesh keeps one link to every other member, used or not, so that an election
// waits for no handshake.
type mesh struct {
	links    map[*peer]bool
	peers    map[ID]*peer // those of this cluster
	going    map[ID]bool  // members who have said so
	dialing  map[netip.AddrPort]bool
	aliases  map[netip.AddrPort]netip.AddrPort // what those in Config.Peers call themselves
	refusals map[netip.AddrPort]error          // why those will never do
}

func newMesh() mesh {
	return mesh{
		links: map[*peer]bool{}, peers: map[ID]*peer{}, going: map[ID]bool{}, dialing: map[netip.AddrPort]bool{},
		aliases: map[netip.AddrPort]netip.AddrPort{}, refusals: map[netip.AddrPort]error{},
	}
}

// Admit takes over a link whose other end has proved that it belongs.
func (n *Node) Admit(l link.Link) {
	n.admitting.Lock()
	defer n.admitting.Unlock()
	if n.ctx.Err() != nil {
		l.Close(protocol.Farewell)
	} else {
		n.tasks.Go(func() { n.attend(&peer{Link: l}) })
	}
}

// Tell sends the leader a note, which may be lost.
func (n *Node) Tell(note wire.Value) {
	if p := n.peers[n.leader]; p != nil {
		p.Send(new(wire.Codec).Append([]byte{noteMessage}, note))
	}
}

// attend reads a link for as long as it lasts.
func (n *Node) attend(p *peer) {
	defer context.AfterFunc(n.ctx, func() { p.Close(protocol.Farewell) })()
	n.do(func() {
		n.links[p] = true
		p.Send(n.ownCard())
	})
	_ = p.Receive(func(packet link.Packet) { // whatever ends it, another is made
		n.do(func() {
			if err := n.take(p, packet.Data); err != nil {
				n.refuse(cmp.Or(p.dialled, p.Peer().Addr), err)
				n.hangUp(p)
			}
		})
	})
	n.do(func() { n.hangUp(p) })
}

func (n *Node) hangUp(p *peer) {
	p.Close(protocol.Farewell)
	delete(n.links, p)
	if n.peers[p.id] == p {
		delete(n.peers, p.id)
	}
}

func (n *Node) take(p *peer, data []byte) error {
	p.silent = 0
	switch {
	case !n.links[p]:
	case len(data) == 0:
		return wire.ErrMalformed
	case data[0] == cardMessage:
		return n.takeCard(p, data[1:])
	case n.peers[p.id] != p:
	case data[0] == raftMessage:
		delete(n.missed, p.id)
		return n.takeRaft(p.id, data[1:])
	case data[0] == noteMessage:
		n.machine.Hear(data[1:])
	}
	return nil
}

func (n *Node) takeCard(p *peer, data []byte) error {
	var theirs card
	if err := protocol.Ungreet(data, n.release, &theirs); err != nil {
		return err
	}
	if p.card = theirs; slices.Contains(n.cfg.Peers, p.dialled) {
		n.aliases[p.dialled] = p.addr
	}
	switch {
	case p.id == n.id:
		n.hangUp(p)
		return nil
	case p.cluster == 0:
		return nil // it adopts this one's, and says so
	case n.cluster == 0:
		n.adopt(theirs)
	case p.cluster != n.cluster:
		return errOtherCluster
	}
	if p.plan != Staying && n.Has(p.id) {
		n.going[p.id] = true
	}
	// When two have dialled each other, both keep the link that the lower ID dialled.
	if old := n.peers[p.id]; old != nil && old != p {
		if lower := n.id < p.id; old.dialled.IsValid() == lower && p.dialled.IsValid() != lower {
			n.hangUp(p)
			return nil
		}
		n.hangUp(old)
	}
	n.peers[p.id] = p
	return nil
}

// adopt settles which cluster this machine is to be part of.
func (n *Node) adopt(theirs card) {
	if theirs.timing != n.cfg.Timing {
		n.log.Info("this mirror takes the cluster's timing", "heartbeat", theirs.timing.Heartbeat, "misses", theirs.timing.Misses)
	}
	n.cluster, n.cfg.Timing, n.storage = theirs.cluster, theirs.timing, raft.NewMemoryStorage()
	n.ticker.Reset(n.cfg.Timing.Heartbeat)
	n.startRaft()
	n.sendCards()
}

func (n *Node) ownCard() []byte {
	own := card{id: n.id, cluster: n.cluster, addr: n.cfg.Addr, door: n.cfg.Door, plan: n.plan, timing: n.cfg.Timing}
	for _, m := range n.members {
		own.others = append(own.others, m.Addr)
	}
	return append([]byte{cardMessage}, protocol.Greet(n.release, &own)...)
}

func (n *Node) sendCards() {
	own := n.ownCard()
	for p := range n.links {
		p.Send(own)
	}
}

func (n *Node) tendLinks() {
	for p := range n.links {
		if p.silent++; p.silent > n.cfg.Timing.linkLife() {
			n.hangUp(p)
		}
	}
	if n.ticks%n.cfg.Timing.cardGap() == 0 {
		n.sendCards()
		n.dialMissing()
	}
}

func (n *Node) linkedTo(addr netip.AddrPort) bool {
	for _, p := range n.peers {
		if p.addr == addr {
			return true
		}
	}
	return false
}

// dialMissing dials the members. One who is out of touch also tries all that it has heard of.
func (n *Node) dialMissing() {
	var wanted []netip.AddrPort
	for _, m := range n.members {
		wanted = append(wanted, m.Addr)
	}
	if !n.InTouch() {
		wanted = append(wanted, n.cfg.Peers...)
		for _, p := range n.peers {
			wanted = append(wanted, p.others...)
		}
	}
	timeout := n.cfg.Timing.Heartbeat * time.Duration(n.cfg.Timing.linkLife())
	for _, addr := range wanted {
		if name := cmp.Or(n.aliases[addr], addr); name == n.cfg.Addr || n.dialing[addr] || n.linkedTo(name) {
			continue
		}
		n.dialing[addr] = true
		n.tasks.Go(func() {
			ctx, cancel := context.WithTimeout(n.ctx, timeout)
			l, err := n.cfg.Dial(ctx, addr)
			if cancel(); err == nil {
				n.attend(&peer{Link: l, dialled: addr})
			}
			n.do(func() {
				if delete(n.dialing, addr); errors.Is(err, ErrStranger) {
					n.refuse(addr, ErrStranger)
				}
			})
		})
	}
}

// refuse notes a machine that is no use, and gives up if all that were named are such.
func (n *Node) refuse(addr netip.AddrPort, why error) {
	const remembered = 4 * protocol.MaxMirrors
	if n.refusals[addr] != nil || len(n.refusals) == remembered {
		return
	}
	n.refusals[addr] = fmt.Errorf("cannot join %v: %w", addr, why)
	if !n.joined && !slices.ContainsFunc(n.cfg.Peers, func(named netip.AddrPort) bool { return n.refusals[named] == nil }) {
		n.err = n.whyNotIn()
	} else {
		n.log.Warn("turned a mirror away", "at", addr, "why", why)
	}
}

func (n *Node) whyNotIn() error {
	for _, p := range n.peers {
		if len(p.others) == protocol.MaxMirrors {
			return fmt.Errorf("the cluster is full: it has %d mirrors", protocol.MaxMirrors)
		}
	}
	switch {
	case n.cluster != 0:
		return fmt.Errorf("the cluster did not let this mirror in within %v: most of its mirrors are down or out of reach", JoinTimeout)
	case len(n.refusals) > 0:
		return errors.Join(slices.Collect(maps.Values(n.refusals))...)
	}
	return fmt.Errorf("no mirror of a running cluster answered at %v within %v", n.cfg.Peers, JoinTimeout)
}
