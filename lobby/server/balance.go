package server

import (
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"lancade/games/wire"
	"lancade/lobby/cluster"
	"lancade/lobby/protocol"
)

// A mirror never moves a guest: it asks some to look again, and each weighs
// latency against load. One who is far from the others stays.

const (
	balanceEvery = 500 * time.Millisecond
	urgeGap      = 5 * time.Second // before the same guest is asked again
	maxUrged     = 16              // at a time
)

// list tells guests where the mirrors now are.
func (m *mirror) list() {
	d := &protocol.Directory{Cluster: uint64(m.node.Cluster()), Own: -1}
	members, _ := m.node.Members()
	for _, member := range members {
		if member.ID == m.node.ID() && member.Voter {
			d.Own = len(d.Addrs)
		}
		if member.Voter {
			d.Addrs = append(d.Addrs, member.Door)
		}
	}
	m.directory.Store(d)
	for _, g := range m.guests {
		m.direct(g, false)
	}
}

func (m *mirror) direct(g *guest, move bool) {
	d := *m.directory.Load()
	d.Move = move
	g.link.Send(protocol.Message(protocol.Mirrors, &d))
}

// sound answers a guest's ping, on the link's goroutine.
func (m *mirror) sound(g *guest, payload []byte) error {
	var ping protocol.Sounding
	err := wire.Decode(payload, &ping)
	if err == nil && m.open.Load() && ping.Cluster == m.directory.Load().Cluster {
		ping.Load = m.Vitals().Guests
		g.link.SendDatagram(protocol.Message(protocol.Sound, &ping))
	}
	return err
}

// rebalance sheds guests if this mirror has clearly more than another.
func (m *mirror) rebalance(now time.Time) {
	if !m.open.Load() || now.Sub(m.balancedAt) < balanceEvery {
		return
	}
	m.balancedAt = now
	loads, total := map[cluster.ID]int{}, 0
	members, _ := m.node.Members()
	for _, member := range members {
		if member.Voter {
			loads[member.ID] = 0
		}
	}
	for _, person := range m.room.Status().Members {
		home := m.ledger.homes[person.ID].mirror
		if _, listed := loads[home]; listed && !person.Away {
			loads[home]++
			total++
		}
	}
	own, least, mean := loads[m.node.ID()], slices.Min(slices.Collect(maps.Values(loads))), total/len(loads)
	if own > mean && own-least > max(2, mean/8) {
		m.urge(min((own-mean+1)/2, maxUrged), urgeGap)
	}
}

// urge asks some guests to look for a better mirror, but none twice within a gap.
func (m *mirror) urge(count int, gap time.Duration) {
	now := time.Now()
	for _, i := range rand.Perm(len(m.guests)) {
		if g := m.guests[i]; count > 0 && g.hello.Roams && now.Sub(g.urgedAt) >= gap {
			g.urgedAt = now
			m.direct(g, true)
			count--
		}
	}
}
