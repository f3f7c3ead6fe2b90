package server

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"slices"
	"time"

	"lancade/games"
	"lancade/games/dice"
	"lancade/games/wire"
	"lancade/lobby/cluster"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
	"lancade/netcode"
)

// errOvertaken rejects what a mirror says of someone who has since gone to another.
var errOvertaken = errors.New("the guest has moved on")

// ledger is what the mirrors of a cluster agree on. Like the room in it, it
// changes only by the log, and in the same way everywhere.
type ledger struct {
	room   *room.Room
	secret [32]byte // from which every round's seed follows
	homes  map[room.ID]home
	// queues hold each seat's inputs. A player is told only of those that are in
	// here, and finds them again on any mirror.
	queues []*netcode.Queue
}

// home is which mirror serves a person, and which run of their program.
type home struct {
	mirror cluster.ID
	visit  visit
	again  bool // that run had been here before
}

// visit is the part of a [protocol.Hello] that tells a person's links apart.
type visit struct {
	run    uint64
	losses int
}

func visitOf(hello protocol.Hello) visit { return visit{hello.Visit, hello.Losses} }

func (v *visit) Code(c *wire.Codec) {
	c.Uint64(&v.run)
	c.Int(&v.losses, 0, math.MaxInt32)
}

func (l *ledger) Code(c *wire.Codec) {
	l.room.Code(c)
	c.Fixed(l.secret[:])
	ids := slices.Sorted(maps.Keys(l.homes))
	c.Slice(&ids, math.MaxInt16)
	for _, id := range ids {
		h := l.homes[id]
		h.mirror.Code(c)
		h.visit.Code(c)
		c.Flags(&h.again)
		l.homes[id] = h
	}
	c.Len(&l.queues, games.MaxSeats)
	for seat := range l.queues {
		l.queue(games.Seat(seat)).Code(c)
	}
}

// nextSeed is the same whichever mirror leads, and tells nothing of any other round's.
func (l *ledger) nextSeed() dice.Seed {
	sum := sha256.Sum256(binary.AppendUvarint(l.secret[:], uint64(l.room.Status().Round.Number)))
	return dice.Seed{binary.BigEndian.Uint64(sum[:]), binary.BigEndian.Uint64(sum[8:])}
}

func (l *ledger) queue(seat games.Seat) *netcode.Queue {
	for len(l.queues) <= int(seat) {
		l.queues = append(l.queues, nil)
	}
	if l.queues[seat] == nil {
		l.queues[seat] = new(netcode.Queue)
	}
	return l.queues[seat]
}

// order is an entry of the room's log on its way through the cluster's.
type order struct {
	room.Entry
	arrives bool // it lets in a guest of the mirror that gives it
	visit   visit
}

func (o *order) Code(c *wire.Codec) {
	o.Entry.Code(c)
	if c.Flags(&o.arrives); o.arrives {
		o.visit.Code(c)
	}
}

// subject returns the person whose presence an order speaks of, or [room.Server].
func (o *order) subject() room.ID {
	switch command := o.Command.(type) {
	case *room.Away:
		return command.Member
	case *room.Back:
		return command.Member
	case *room.Leave:
		return command.Member
	case *room.Forget:
		return command.Member
	}
	return room.Server
}

// overtaken reports whether an order is out of date. Only a person's home speaks
// for them while it lives, and of one run's arrivals the last one made stands.
func (l *ledger) overtaken(from cluster.ID, o *order, lives func(cluster.ID) bool) bool {
	h, known := l.homes[o.subject()]
	if o.arrives {
		return known && h.visit.run == o.visit.run && h.visit.losses >= o.visit.losses
	}
	return known && h.mirror != from && lives(h.mirror)
}

// follow does the rest of an order that the room has accepted. It returns who has
// arrived, or [room.Server].
func (l *ledger) follow(from cluster.ID, o *order) room.ID {
	id := o.subject()
	switch o.Command.(type) {
	case *room.Begin:
		l.queues = nil
	case *room.Join:
		id = l.room.LastID()
		remembered := slices.Collect(l.room.Remembered()) // in order of ID
		maps.DeleteFunc(l.homes, func(id room.ID, _ home) bool {
			_, found := slices.BinarySearch(remembered, id)
			return !found
		})
	}
	if !o.arrives {
		return room.Server
	}
	before, known := l.homes[id]
	now := home{mirror: from, visit: o.visit, again: known && before.visit.run == o.visit.run}
	l.homes[id] = now
	// A new run of the program counts its inputs from the start.
	if seat := l.room.Status().Round.SeatOf(id); !now.again && seat != games.Watcher {
		*l.queue(seat) = netcode.Queue{}
	}
	return id
}

// step is the leader's entry for one tick.
type step struct {
	round, tick int
	notes       []note
	bots        room.Tick // inputs of the seats that bots play; zero for the rest
}

func (s *step) Code(c *wire.Codec) {
	c.Int(&s.round, 0, math.MaxInt32)
	c.Signed(&s.tick, games.MaxTick)
	c.Slice(&s.notes, protocol.MaxMirrors)
	s.bots.Code(c)
}

// note is the inputs that one mirror has for the leader. Each repeats all that the
// log still lacks, so the leader keeps only the last and may lose any.
type note struct {
	from  cluster.ID
	round int
	// left is on the sender's clock. arrived is the leader's time in the round.
	left, arrived time.Duration
	offers        []offer
}

func (n *note) Code(c *wire.Codec) {
	n.from.Code(c)
	c.Int(&n.round, 0, math.MaxInt32)
	c.Signed(&n.left, math.MaxInt64/4)
	c.Signed(&n.arrived, math.MaxInt64/4)
	c.Slice(&n.offers, games.MaxSeats)
}

type offer struct {
	seat games.Seat
	run  uint16 // enough of visit.run to tell a restarted program's inputs from the last one's
	netcode.Offer
}

func (o *offer) Code(c *wire.Codec) {
	c.Int(&o.seat, 0, games.MaxSeats-1)
	c.Int(&o.run, 0, math.MaxUint16)
	o.Offer.Code(c)
}

// play queues a step's offers, and fills in every seat's input for its tick. It
// reports false for a step that the room has moved on from.
func (l *ledger) play(s *step, tick *room.Tick) bool {
	round := &l.room.Status().Round
	if state, last := l.room.State(); state == nil || s.round != round.Number || s.tick != last+1 {
		return false
	}
	for _, n := range s.notes {
		for i := range n.offers {
			if o := &n.offers[i]; n.round == s.round && o.run == uint16(l.homes[round.Seat(o.seat).Member].visit.run) {
				l.queue(o.seat).Take(&o.Offer)
			}
		}
	}
	clearInputs(tick, len(round.Seats))
	copy(tick.Inputs, s.bots.Inputs)
	for i, seat := range round.Seats {
		if !seat.Bot {
			tick.Inputs[i] = l.queue(games.Seat(i)).Input(s.tick)
		}
	}
	return true
}
