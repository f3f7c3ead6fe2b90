package room

import (
	"slices"

	"lancade/games"
	"lancade/lobby/text"
)

func (j *Join) apply(r *Room, _ ID) error {
	name := text.Name(j.Name)
	switch {
	case name == "":
		return ErrNoName
	case r.status.Locked:
		return ErrLocked
	}
	if err := r.hasRoomFor(name); err != nil {
		return err
	}
	m := Member{Name: name, Slot: NoSlot}
	if !j.Watch {
		m.Slot = r.slotFor(j.Wish)
	}
	m = r.add(m)
	r.open(account{Stub: j.Stub, Member: m})
	if j.Host {
		r.status.Host, r.status.Epoch.Keeper = m.ID, m.ID
	} else {
		r.announce(m, "joined")
	}
	return nil
}

func (r *Room) hasRoomFor(name string) error {
	switch {
	case len(r.status.Members) >= r.game.MaxSeats+SpareMembers:
		return ErrFull
	case r.nameTaken(name):
		return &NameTakenError{Name: name, Free: text.FreeName(name, r.nameTaken)}
	}
	return nil
}

func (a *AddBot) apply(r *Room, _ ID) error {
	if r.status.Players() < r.game.MaxSeats && len(r.status.Members) < MaxMembers {
		r.addBot(text.Name(a.Name))
	}
	return nil
}

func (r *Room) addBot(name string) {
	if name != "" && r.nameTaken(name) {
		name = text.FreeName(name, r.nameTaken)
	}
	people, _ := r.status.People()
	for n := r.status.Players() - people; name == "" || r.nameTaken(name); n++ {
		name = text.BotName(n)
	}
	r.add(Member{Name: name, Slot: r.freeSlot(), Bot: true, Ready: true})
}

func (r *Room) add(m Member) Member {
	r.lastID++
	m.ID = r.lastID
	r.status.Members = append(r.status.Members, m)
	round := &r.status.Round
	if r.state != nil && r.game.DropIn && !m.Watches() && !round.Over && len(round.Seats) < r.game.MaxSeats &&
		r.state.(games.Opener).AddSeat() {
		round.Seats = append(round.Seats, seatFor(m))
		r.journal.arrivals = append(r.journal.arrivals, r.journal.tape.Ticks)
	}
	return m
}

func (r *Room) nameTaken(name string) bool {
	return slices.ContainsFunc(r.status.Members, func(m Member) bool { return text.SameName(m.Name, name) })
}

func (r *Room) freeSlot() int {
	var taken [MaxMembers + 1]bool
	for _, m := range r.status.Members {
		if !m.Watches() {
			taken[m.Slot] = true
		}
	}
	return slices.Index(taken[:], false)
}

// slotFor grants a wish unless a person has that slot. A bot gives its slot up,
// except in a match, where it is known by it.
func (r *Room) slotFor(wish int) int {
	if wish == 0 {
		return r.freeSlot()
	}
	if i := slices.IndexFunc(r.status.Members, func(m Member) bool { return m.Slot == wish-1 }); i >= 0 {
		if !r.status.Members[i].Bot || r.status.Phase == Playing {
			return r.freeSlot()
		}
		r.status.Members[i].Slot = r.freeSlot()
	}
	return wish - 1
}

func (c *Ready) apply(r *Room, by ID) error {
	if m := r.status.member(by); m != nil && !m.Watches() {
		// In a match, only one who sits out has anything to be ready for.
		m.Ready = c.On && r.status.Phase != Playing
		m.SitsOut = m.SitsOut && !c.On
	}
	return nil
}

func (p *Ping) apply(r *Room, _ ID) error {
	if m := r.status.member(p.Member); m != nil {
		m.Ping = p.Milliseconds
	}
	return nil
}

func (l *Lock) apply(r *Room, _ ID) error {
	r.status.Locked = l.On
	return nil
}

func (i *Invite) apply(r *Room, _ ID) error {
	r.status.Invitation = i.Invitation
	return nil
}

// unready makes every person say again that they are ready.
func (r *Room) unready() {
	for i := range r.status.Members {
		r.status.Members[i].Ready = r.status.Members[i].Bot
	}
	r.forced = false
}
