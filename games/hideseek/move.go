package hideseek

import (
	"slices"

	"lancade/games"
	"lancade/games/grid"
)

// advance runs one tick of the systems that the server and prediction share,
// for some seats. The others stand where they are.
func (w *World) advance(who Set, input func(games.Seat) games.Input) {
	w.Tick++
	for seat := range who.All() {
		from := w.Positions[seat]
		w.control(seat, input(seat))
		w.physics(seat)
		w.collision(seat, who)
		w.Motions[seat].Moving = w.Positions[seat] != from
	}
	w.footsteps(who)
}

// control turns an input into a motion.
func (w *World) control(seat games.Seat, in games.Input) {
	m, heading := &w.Motions[seat], Heading(in.Held%Sneak)
	m.Sneaking = in.Held&Sneak != 0 && w.Roles[seat] != Ghost
	if m.Moving = heading >= 1 && heading <= Headings && !w.Held(seat); m.Moving {
		m.Facing = heading
	}
}

// Velocity returns how far a seat's motion takes it in a tick.
func (w *World) Velocity(seat games.Seat) Vec {
	m := w.Motions[seat]
	if !m.Moving {
		return Vec{}
	}
	speeds := [...][2]int{Hider: {hiderSpeed, hiderSneak}, Seeker: {seekerSpeed, seekerSneak}, Ghost: {seekerSpeed, seekerSpeed}}
	return m.Facing.step(speeds[w.Roles[seat]][bit(m.Sneaking)])
}

// physics moves a body. It has no inertia, so a key acts in full at once.
func (w *World) physics(seat games.Seat) {
	w.Positions[seat] = w.Positions[seat].add(w.Velocity(seat))
}

// collision takes a body that moved back out of walls and players, which makes
// it slide along them. Only the mover gives way: nobody can be shoved.
func (w *World) collision(seat games.Seat, simulated Set) {
	if !w.Motions[seat].Moving {
		return
	}
	at, velocity := w.Level.eject(w.Positions[seat]), w.Velocity(seat)
	for other := range (w.Present &^ only(seat)).All() {
		// Prediction leaves out those who were on the move: they are no longer there.
		if !at.within(2*Radius, w.Positions[other]) || !w.block(seat, other) || !simulated.Has(other) && w.Motions[other].Moving {
			continue
		}
		if away := at.sub(w.Positions[other]); away.dot(velocity) < 0 {
			at = w.Level.eject(at.add(away.resized(min(2*Radius-away.length(), seekerSpeed))))
		}
	}
	w.Positions[seat] = at
}

// block reports whether two players stand in each other's way. Once the seeking
// has begun, a touch between the sides is a catch instead.
func (w *World) block(a, b games.Seat) bool {
	return w.Hiding() || w.Roles[a] == w.Roles[b] && w.Roles[a] != Ghost && !w.Held(a) && !w.Held(b)
}

// eject returns the nearest place at which a body is clear of the solid tiles
// around it. A body moves less than its radius at a time, so its middle is never
// in one, and only the nearest two sides and their corner can touch it.
func (l *Level) eject(at Vec) Vec {
	cell := at.Cell()
	side := grid.Point{X: bit(at.X%Tile >= Tile/2)*2 - 1, Y: bit(at.Y%Tile >= Tile/2)*2 - 1}
	corner := middle(cell).add(Vec{side.X * Tile / 2, side.Y * Tile / 2})
	if (corner.X-at.X)*side.X < Radius && l.Solid(cell.Add(grid.Point{X: side.X})) {
		at.X = corner.X - side.X*Radius
	}
	if (corner.Y-at.Y)*side.Y < Radius && l.Solid(cell.Add(grid.Point{Y: side.Y})) {
		at.Y = corner.Y - side.Y*Radius
	}
	if at.within(Radius-1, corner) && l.Solid(cell.Add(side)) {
		at = corner.add(at.sub(corner).resized(Radius))
	}
	return at
}

// footsteps fades old ripples and makes new ones.
func (w *World) footsteps(who Set) {
	w.Ripples = slices.DeleteFunc(w.Ripples, func(r Ripple) bool { return w.Tick-r.Born >= RippleLife })
	var lately Set
	for _, r := range w.Ripples {
		if !r.Pulse && w.Tick-r.Born < stride {
			lately |= only(r.Seat)
		}
	}
	since := w.Tick - w.LastStretch()
	pulse := since >= 0 && since%pulseEvery == 0 && w.Tick < w.Deadline
	for seat := range who.All() {
		ripple, m := Ripple{Born: w.Tick, At: w.Positions[seat], Seat: seat}, w.Motions[seat]
		if m.Moving && !m.Sneaking && w.Roles[seat] != Ghost && !lately.Has(seat) {
			w.Ripples = append(w.Ripples, ripple)
		}
		if ripple.Pulse = true; pulse && w.Roles[seat] == Hider {
			w.Ripples = append(w.Ripples, ripple)
		}
	}
}
