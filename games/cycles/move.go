package cycles

import (
	"slices"

	"lancade/games"
	"lancade/games/grid"
)

// Predict implements [games.View].
func (v *View) Predict(in games.Input) bool {
	if v.Over {
		return true
	}
	own := v.Own()
	if own != nil {
		own.control(in)
	}
	v.advance()
	return own == nil || own.Fate != Blocked
}

func (c *Cycle) control(in games.Input) {
	if c.Fate != Riding {
		return
	}
	c.Throttle = in.Held&Boost != 0
	if in.Held&Destruct == 0 {
		c.Fuse = 0
	} else {
		c.Fuse = max(c.Fuse, 1)
	}
	turn := grid.DirOf(in.Press)
	switch in.Press {
	case TurnLeft:
		turn = c.Turns.Last(c.Heading).Turned(-1)
	case TurnRight:
		turn = c.Turns.Last(c.Heading).Turned(1)
	}
	if turn != grid.None {
		c.Turns.Push(turn, c.Heading)
	}
}

// advance runs one tick. Each stage sees to every cycle before the next begins,
// and reads nothing that it writes to another, so seat order decides nothing.
func (v *View) advance() {
	v.Tick++
	for i := range v.Cycles {
		c := &v.Cycles[i]
		if distance := v.wear(c); distance > 0 {
			c.decay(&v.walls, distance, c.Fate != Dead)
		}
	}
	var space [maxSeats]move
	moves := space[:len(v.Cycles)]
	for i := range moves {
		if c := &v.Cycles[i]; c.Fate == Riding {
			v.runEngine(c)
			moves[i] = move{riding: true, from: c.Head, to: c.Head}
			if c.Along%CellLength+v.pace(c) >= CellLength {
				moves[i].to = c.Head.Step(c.Facing())
				moves[i].walled = !v.Free(moves[i].to)
			}
		}
	}
	for i, m := range moves {
		if m.riding {
			v.ride(games.Seat(i), moves)
		}
	}
	for i, m := range moves {
		if c := &v.Cycles[i]; c.Fate == Riding && m.steps() {
			v.collect(c)
		}
	}
}

// move is where a cycle means to be after this tick.
type move struct {
	riding, walled bool
	from, to       grid.Point
}

func (m move) steps() bool { return m.to != m.from }

// meets reports whether two cycles swap cells or enter one. A slower cycle is
// entering its cell for as long as it has not left.
func (m move) meets(other move) bool {
	return m.to == other.to && (!m.walled || !other.walled) || m.to == other.from && m.from == other.to
}

func (v *View) ride(seat games.Seat, moves []move) {
	c, m := &v.Cycles[seat], moves[seat]
	crash := Crash{Tick: v.Tick, By: seat}
	for i, other := range moves {
		if other.riding && games.Seat(i) != seat && m.meets(other) {
			crash.Cause, crash.By = HitCycle, games.Seat(i)
		}
	}
	switch {
	case crash.Cause == HitCycle:
	case m.walled && v.inside(m.to, v.Inset(v.Tick)):
		crash.Cause = HitWall
	case m.walled:
		crash.Cause = HitBorder
	case c.Fuse == FuseTime:
		crash.Cause = SelfDestruct
	default:
		c.Along += v.pace(c)
		if m.steps() {
			c.extend(&v.walls, c.Turns.Pop(c.Heading))
		}
		if c.Fuse > 0 {
			c.Fuse++
		}
		return
	}
	c.Along += min(v.pace(c), CellLength-1-c.Along%CellLength)
	c.Fate, c.Crash, c.Boosting = Blocked, crash, false
}

// runEngine decides whether a cycle boosts in this tick, and settles its fuel.
func (v *View) runEngine(c *Cycle) {
	if v.Tick > c.EffectUntil {
		c.Effect = NoItem
	}
	c.Spent = c.Throttle && (c.Spent || c.Fuel < burnRate)
	c.Boosting = c.Throttle && !c.Spent && (!v.Grind || v.BesideWall(c))
	c.Fuel = min(c.Fuel+c.flow(), FullTank)
}

// BesideWall reports whether a wall or the border is to a cycle's left or right.
func (v *View) BesideWall(c *Cycle) bool {
	return !v.Free(c.Head.Step(c.Heading.Turned(-1))) || !v.Free(c.Head.Step(c.Heading.Turned(1)))
}

// flow returns the fuel that a cycle gains in a tick.
func (c *Cycle) flow() int {
	switch {
	case c.Fate != Riding || c.Effect == Nitro || c.Effect == Leak:
		return 0
	case c.Boosting:
		return -burnRate
	}
	return 1
}

// pace returns the distance that a cycle covers in a tick.
func (v *View) pace(c *Cycle) int {
	if c.Fate != Riding {
		return 0
	}
	pace := v.Speed
	if c.Effect == Sludge {
		pace /= 2
	}
	if c.Boosting {
		pace *= boostFactor
	}
	return pace
}

// wear returns the distance by which a cycle's wall decays in a tick.
func (v *View) wear(c *Cycle) int {
	if c.Gone || v.Tick <= decayDelay {
		return 0
	}
	return v.Decay
}

// collect picks up what lies on a cycle's cell. No item acts on a rival, who
// could not foresee it and would be thrown off their line.
func (v *View) collect(c *Cycle) {
	i := v.pickupAt(c.Head)
	if i < 0 {
		return
	}
	item := v.Pickups[i].Item
	v.Pickups = slices.Delete(v.Pickups, i, i+1)
	switch item {
	case Eraser:
		c.erase(&v.walls)
		return
	case Nitro:
		c.Fuel, c.Spent = FullTank, false
	case Leak:
		c.Fuel = 0
	default:
	}
	c.Effect, c.EffectUntil = item, v.Tick+EffectTime
}

func (v *View) pickupAt(cell grid.Point) int {
	return slices.IndexFunc(v.Pickups, func(p Pickup) bool { return p.Point == cell })
}
