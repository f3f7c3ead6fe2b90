package room

import (
	"crypto/sha256"
	"iter"
	"slices"

	"lancade/games"
	"lancade/games/wire"
)

// Ticket is the secret by which a person claims their place again.
type Ticket [16]byte

// Stub is what the room keeps of a ticket. It cannot be turned back into one, so
// the log gives nobody's place away.
type Stub [16]byte

// Stub returns the ticket's stub.
func (t Ticket) Stub() Stub {
	sum := sha256.Sum256(t[:])
	return Stub(sum[:])
}

// maxAccounts leaves room to remember some who have left a full room.
const maxAccounts = MaxMembers + 64

// account is a person who is in the room, or who may yet come back to it.
type account struct {
	Stub    Stub
	Member  Member // as they were when they left; only the ID counts until then
	Left    bool
	Removed bool
}

func (a *account) Code(c *wire.Codec) {
	c.Fixed(a.Stub[:])
	a.Member.Code(c)
	c.Flags(&a.Left, &a.Removed)
}

func (r *Room) account(id ID) *account {
	if i := slices.IndexFunc(r.accounts, func(a account) bool { return a.Member.ID == id }); i >= 0 {
		return &r.accounts[i]
	}
	return nil
}

// open adds an account, in place of any that the same ticket has left behind.
func (r *Room) open(fresh account) {
	r.accounts = slices.DeleteFunc(r.accounts, func(a account) bool { return a.Left && a.Stub == fresh.Stub })
	if len(r.accounts) == maxAccounts {
		oldest := max(slices.IndexFunc(r.accounts, func(a account) bool { return a.Left }), 0)
		r.accounts = slices.Delete(r.accounts, oldest, oldest+1)
	}
	r.accounts = append(r.accounts, fresh)
}

// Holder returns the person whom a ticket belongs to, as they were last seen.
func (r *Room) Holder(ticket Ticket) (Member, bool) {
	stub := ticket.Stub()
	if i := slices.IndexFunc(r.accounts, func(a account) bool { return a.Stub == stub }); i >= 0 {
		return r.accounts[i].Member, true
	}
	return Member{}, false
}

// Remembered yields every person who is here or is still waited for.
func (r *Room) Remembered() iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for _, a := range r.accounts {
			if !yield(a.Member.ID) {
				return
			}
		}
	}
}

func (a *Away) apply(r *Room, _ ID) error {
	if m := r.status.member(a.Member); m != nil && !m.Away && !m.Bot {
		m.Away, m.Ready = true, false
		r.announce(*m, "lost their connection")
		r.cover(m.ID, true, false)
	}
	return nil
}

func (b *Back) apply(r *Room, _ ID) error {
	a := r.account(b.Member)
	switch {
	case a == nil || a.Removed:
		return ErrRemoved
	case a.Left:
		if err := r.hasRoomFor(a.Member.Name); err != nil {
			return err
		}
		m := a.Member
		if !m.Watches() && slices.ContainsFunc(r.status.Members, func(other Member) bool { return other.Slot == m.Slot }) {
			m.Slot = r.freeSlot()
		}
		a.Left, m.Away, m.Ready = false, true, false
		r.status.Members = append(r.status.Members, m)
	}
	if m := r.status.member(b.Member); m != nil && m.Away {
		m.Away, m.SitsOut = false, false
		r.announce(*m, "is back")
		r.cover(m.ID, false, false)
	}
	return nil
}

// cover says who plays a member's seat, if they have one in the last round.
func (r *Room) cover(id ID, bot, left bool) {
	for i := range r.status.Round.Seats {
		if seat := &r.status.Round.Seats[i]; seat.Member == id && (r.state != nil || !bot) {
			seat.Bot, seat.Left = bot, left
		}
	}
}

func (l *Leave) apply(r *Room, _ ID) error {
	r.drop(l.Member, "left")
	return nil
}

func (c *Remove) apply(r *Room, by ID) error {
	if c.Member == by {
		return nil
	}
	r.drop(c.Member, "was removed")
	if a := r.account(c.Member); a != nil {
		a.Removed = true
	}
	return nil
}

func (f *Forget) apply(r *Room, _ ID) error {
	r.drop(f.Member, "did not come back")
	r.accounts = slices.DeleteFunc(r.accounts, func(a account) bool { return a.Member.ID == f.Member })
	return nil
}

// drop takes a member out of the room. A bot plays on in their seat.
func (r *Room) drop(id ID, how string) {
	m, ok := r.status.Member(id)
	if !ok {
		return
	}
	r.status.Members = slices.DeleteFunc(r.status.Members, func(m Member) bool { return m.ID == id })
	if a := r.account(id); a != nil {
		a.Member, a.Left = m, true
		r.announce(m, how)
	}
	r.cover(id, true, true)
	// Bots do not play on to an empty room, unless it was opened for that.
	if r.status.StartWith > 0 && !slices.ContainsFunc(r.status.Members, func(m Member) bool { return !m.Bot }) {
		r.endMatch(Lobby)
	}
}

// SeatsByMember returns each member's seat in the round, or [games.Watcher].
func (s *Status) SeatsByMember() map[ID]games.Seat {
	seats := make(map[ID]games.Seat, len(s.Members))
	for _, m := range s.Members {
		seats[m.ID] = games.Watcher
	}
	for i, seat := range s.Round.Seats {
		if _, here := seats[seat.Member]; here && !seat.Left {
			seats[seat.Member] = games.Seat(i)
		}
	}
	return seats
}
