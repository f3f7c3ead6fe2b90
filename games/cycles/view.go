package cycles

import (
	"lancade/games"
	"lancade/games/grid"
	"lancade/games/wire"
)

// View is the whole board.
type View struct {
	Rules
	Seat    games.Seat // whose view this is
	Tick    int        // stands still once the round is over
	Over    bool
	Cycles  []Cycle // by seat
	Pickups []Pickup

	walls bitmap // follows from the cycles' trails
}

// Rules are the settings that a player needs to predict and draw.
type Rules struct {
	Size     grid.Size `json:"size"`
	Speed    int       `json:"speed"`   // cells a second
	Decay    int       `json:"decay"`   // the same
	Closing  int       `json:"closing"` // seconds until the border closes in; 0 for never
	Target   int       `json:"target"`
	Grind    bool      `json:"grind"`
	Survival bool      `json:"survival"`
	Bounty   bool      `json:"bounty"`
}

// Cycle is one rider and their wall.
type Cycle struct {
	Trail
	Turns grid.Turns
	Fate  Fate

	Fuel     int
	Throttle bool // Boost is held
	Boosting bool
	Spent    bool // the tank ran dry, and Boost has not been let go since
	Fuse     int  // ticks for which Destruct has been held

	Effect      Item
	EffectUntil int // tick

	Crash Crash // once the fate is not Riding
}

// Fate is how a cycle is doing.
type Fate uint8

// The fates.
const (
	Riding  Fate = iota
	Blocked      // predicted to crash, which only the server may declare
	Dead
)

// Crash is how a ride ended.
type Crash struct {
	Tick  int        `json:"tick"`
	Cause Cause      `json:"cause"`
	By    games.Seat `json:"by"` // whose wall or cycle it was; otherwise the rider's own seat
}

// Cause is what ended a ride.
type Cause uint8

// The causes.
const (
	HitBorder Cause = iota
	HitWall
	HitCycle
	SelfDestruct
)

// Pickup is an item lying on the board.
type Pickup struct {
	grid.Point
	Item Item `json:"item"`
}

// Item is a kind of pickup.
type Item uint8

// The items. All but the eraser last for EffectTime, or until the next.
const (
	NoItem Item = iota
	Nitro       // a tank that stays full
	Eraser      // removes the rider's own wall
	Sludge      // half speed
	Leak        // a tank that stays empty
)

// Good reports whether an item is worth a detour.
func (i Item) Good() bool { return i == Nitro || i == Eraser }

// Own returns the viewer's cycle, or nil for a watcher.
func (v *View) Own() *Cycle {
	if v.Seat < 0 {
		return nil
	}
	return &v.Cycles[v.Seat]
}

// Facing returns the direction of the coming step, or of the one that crashed.
func (c *Cycle) Facing() grid.Dir { return c.Turns.Next(c.Heading) }

// Inset returns by how many cells the border has closed in at a tick.
func (r *Rules) Inset(tick int) int {
	if r.Closing == 0 {
		return 0
	}
	middle := (min(r.Size.W, r.Size.H) + 1) / 2
	return min(max(tick-r.Closing*TickRate, 0), closingTime) * middle / closingTime
}

func (r *Rules) inside(cell grid.Point, inset int) bool {
	return min(cell.X, cell.Y, r.Size.W-1-cell.X, r.Size.H-1-cell.Y) >= inset
}

// Free reports whether a cell is within the border and has no wall.
func (v *View) Free(cell grid.Point) bool {
	return v.inside(cell, v.Inset(v.Tick)) && !v.walls.has(cell)
}

// Code implements [wire.Value]. While nobody touches a key, only the tick's
// bytes change, so a delta costs the same however long the walls are.
func (v *View) Code(c *wire.Codec) {
	c.Int(&v.Tick, 0, games.MaxTick)
	c.Flags(&v.Over, &v.Grind, &v.Survival, &v.Bounty)
	c.Int(&v.Size.W, minSide, maxSide)
	c.Int(&v.Size.H, minSide, maxSide)
	c.Int(&v.Speed, 1, maxSpeed)
	c.Int(&v.Decay, 0, maxSpeed)
	c.Int(&v.Closing, 0, maxClosing)
	c.Int(&v.Target, 1, maxTarget)
	c.Len(&v.Cycles, maxSeats)
	c.Int(&v.Seat, games.Outsider, games.Seat(len(v.Cycles)-1))
	if c.Reading() {
		v.walls.reset(v.Size)
	}
	for i := range v.Cycles {
		v.codeCycle(c, &v.Cycles[i])
	}
	c.Len(&v.Pickups, maxPickups)
	for i := range v.Pickups {
		v.Size.CodePoint(c, &v.Pickups[i].Point)
		c.Int(&v.Pickups[i].Item, Nitro, Leak)
	}
}

// codeCycle puts what a turn changes together, which keeps deltas short.
func (v *View) codeCycle(c *wire.Codec, cycle *Cycle) {
	c.Int(&cycle.Fate, Riding, Dead)
	c.Int(&cycle.Crash.Tick, 0, games.MaxTick)
	c.Int(&cycle.Crash.Cause, HitBorder, SelfDestruct)
	c.Int(&cycle.Crash.By, 0, games.Seat(len(v.Cycles)-1))
	c.Int(&cycle.Effect, NoItem, Leak)
	c.Int(&cycle.EffectUntil, 0, games.MaxTick)
	c.Int(&cycle.Fuse, 0, FuseTime)
	full := cycle.Fuel == FullTank
	c.Flags(&cycle.Throttle, &cycle.Boosting, &cycle.Spent, &cycle.Gone, &full)
	flow := 0
	if !full {
		flow = cycle.flow()
	}
	v.codeSteady(c, &cycle.Fuel, flow)
	v.codeSteady(c, &cycle.Worn, v.wear(cycle))
	v.Size.CodePoint(c, &cycle.Start)
	ridden := cycle.closed*CellLength + cycle.Along // unlike Along, a turn leaves it steady
	v.codeSteady(c, &ridden, v.pace(cycle))
	c.Until(&cycle.corners, maxSide, v.Size.Cells())
	c.Int(&cycle.Heading, grid.Up, grid.Left)
	cycle.Turns.Code(c)
	if c.Reading() && c.Require(cycle.Fuel <= FullTank && cycle.restore(v.Size, ridden)) {
		cycle.paint(&v.walls, true)
	}
}

// steadyMask keeps two bytes of a number, which is more than the longest straight.
const steadyMask = 1<<14 - 1

// codeSteady codes a number that changes at a known rate as what it would have
// been at tick 0. Its bytes then stay the same for as long as the rate does.
func (v *View) codeSteady(c *wire.Codec, n *int, perTick int) {
	origin := (*n - perTick*v.Tick) & steadyMask
	c.Int(&origin, 0, steadyMask)
	*n = (origin + perTick*v.Tick) & steadyMask
}

// CodeSelf implements [games.View].
func (v *View) CodeSelf(c *wire.Codec) {
	if own := v.Own(); own != nil {
		v.Size.CodePoint(c, &own.Head)
		own.Heading.Code(c)
		own.Turns.Code(c)
		c.Int(&own.Along, 0, (maxSide+1)*CellLength)
		c.Int(&own.Fuel, 0, FullTank)
	}
}
