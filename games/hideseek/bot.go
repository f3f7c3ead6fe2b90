package hideseek

import (
	"math"
	"slices"

	"lancade/games"
	"lancade/games/dice"
	"lancade/games/grid"
)

// thinkEvery is the ticks between a bot's decisions. It gives the bot about a
// person's reactions, and a person's rate of inputs.
const thinkEvery = 7

// bot is what every role shares: finding a way, and walking it.
type bot struct {
	dice   dice.Dice
	plan   Plan
	role   Role
	next   int // the tick of the next decision
	heard  int // ripples born by this tick have been acted on
	search grid.Search
	route  []grid.Point // the goal first
	at     Vec          // at the last decision

	heading Heading
	sneak   bool

	seeking
	hiding
}

func newBot(_ games.Values, seed dice.Seed) games.Bot { return &bot{dice: dice.New(seed)} }

// Act implements [games.Bot].
func (b *bot) Act(view games.View) games.Input {
	v := view.(*View)
	if v.Seat < 0 || v.Over() || v.Held(v.Seat) {
		return games.Input{}
	}
	if v.Level.Plan != b.plan || v.Roles[v.Seat] != b.role {
		b.plan, b.role, b.route = v.Level.Plan, v.Roles[v.Seat], b.route[:0]
		b.seeking, b.hiding = seeking{looked: make([]int, v.Level.Size.Cells())}, hiding{}
		b.next = v.Tick + b.dice.Below(thinkEvery) // so that bots do not all think in one tick
	}
	if v.Tick >= b.next {
		b.think(v)
	}
	return games.Input{Held: uint16(b.heading) | uint16(bit(b.sneak))*Sneak}
}

func (b *bot) think(v *View) {
	stuck := b.heading != 0 && b.at.within(Radius/4, v.Positions[v.Seat])
	b.at, b.next = v.Positions[v.Seat], v.Tick+thinkEvery
	switch b.role {
	case Seeker:
		b.seek(v)
	case Hider:
		b.hide(v)
	case Ghost:
		b.haunt(v)
	}
	for _, r := range v.Ripples {
		if r.Seat != v.Seat { // its own are predicted, and so newer than any news
			b.heard = max(b.heard, r.Born)
		}
	}
	if stuck && b.heading != 0 {
		b.heading, b.route = Heading(b.dice.Between(1, Headings)), b.route[:0]
	}
}

// haunt drifts somewhere now and then.
func (b *bot) haunt(v *View) {
	if len(b.route) == 0 && b.dice.Below(16) == 0 {
		b.choose(v, v.Level.open, func(_ grid.Point, steps int) int { return b.dice.Below(20) - steps/4 })
	}
	b.follow(v)
}

// nearest returns the closest player of a role who is in sight.
func (b *bot) nearest(v *View, role Role) (seat games.Seat, ok bool) {
	least := math.MaxInt
	for other := range (v.Present & v.With(role)).All() {
		if gap := v.Positions[other].sub(b.at).length(); gap < least {
			seat, least, ok = other, gap, true
		}
	}
	return seat, ok
}

// news returns the closest ripple of a role that has come since the last decision.
func (b *bot) news(v *View, role Role) (ripple Ripple, ok bool) {
	least := math.MaxInt
	for _, r := range v.Ripples {
		if r.Born <= b.heard || r.Seat == v.Seat || v.Roles[r.Seat] != role {
			continue
		}
		if gap := r.At.sub(b.at).length(); gap < least {
			ripple, least, ok = r, gap, true
		}
	}
	return ripple, ok
}

// choose sets out for the tile of most worth, among those reached through open ones.
func (b *bot) choose(v *View, open func(grid.Point, int) bool, worth func(cell grid.Point, steps int) int) {
	var goal grid.Point
	best := math.MinInt
	for _, cell := range b.search.Run(v.Level.Size, b.at.Cell(), open) {
		steps, _ := b.search.Steps(cell)
		if value := worth(cell, steps); value > best {
			goal, best = cell, value
		}
	}
	b.trace(v, goal)
}

// head sets out for a tile by the shortest way.
func (b *bot) head(v *View, goal grid.Point) {
	found := false
	b.search.Run(v.Level.Size, b.at.Cell(), func(cell grid.Point, _ int) bool {
		open := !found && !v.Level.Solid(cell)
		found = found || cell == goal
		return open
	})
	b.trace(v, goal)
}

// trace lays the route back from a goal that the last search reached. It turns
// whenever it can, since a staircase is walked as a diagonal.
func (b *bot) trace(v *View, goal grid.Point) {
	b.route = slices.Grow(b.route[:0], 4*v.Level.Size.W)
	steps, reached := b.search.Steps(goal)
	for dir := grid.Up; reached && steps > 0; {
		dir = dir.Turned(1)
		if back := goal.Step(dir); v.Level.Size.Contains(back) {
			if left, ok := b.search.Steps(back); ok && left < steps {
				b.route, goal, steps = append(b.route, goal), back, left
			}
		}
	}
}

// follow steers for the furthest point of the route that lies straight ahead.
func (b *bot) follow(v *View) {
	const lookAhead = 6
	if len(b.route) == 0 || b.at.within(Tile*2/5, middle(b.route[0])) {
		b.route, b.heading = b.route[:0], 0
		return
	}
	last := len(b.route) - 1
	for i := max(last-lookAhead, 0); i < last; i++ {
		if b.passable(v, middle(b.route[i])) {
			last = i
		}
	}
	b.route = b.route[:last+1]
	b.steer(v, middle(b.route[last]))
}

// passable reports whether the bot can walk straight to a place, at worst
// brushing past a corner.
func (b *bot) passable(v *View, to Vec) bool {
	side := to.sub(b.at).across(Radius / 2)
	return v.Level.clear(b.at.add(side), to.add(side)) && v.Level.clear(b.at.sub(side), to.sub(side))
}

// steer heads for a place. Like a person, it keeps its heading while that will do.
func (b *bot) steer(v *View, to Vec) {
	const nearlyRight = 900 // thousandths: the cosine of 26 degrees
	way := to.sub(b.at).resized(1000)
	aim := func(h Heading) int64 { return h.step(1000).dot(way) / 1000 }
	if b.heading != 0 && aim(b.heading) > nearlyRight && b.passable(v, b.at.add(b.heading.step(Tile))) {
		return
	}
	b.heading = 1
	for h := Heading(2); h <= Headings; h++ {
		if aim(h) > aim(b.heading) {
			b.heading = h
		}
	}
}
