package cycles

import (
	"math"

	"lancade/games"
	"lancade/games/dice"
	"lancade/games/grid"
)

// The levels of bot.
const (
	easy = iota
	normal
	hard
)

// bot rides straight on until its surroundings change or it has gone some way,
// and then weighs its three moves. So it turns about as often as a person does.
type bot struct {
	level int
	dice  dice.Dice
	land  surveyor

	cell     grid.Point // the last that it made up its mind about
	around   uint8      // the walls that it saw there
	patience int        // cells until it thinks again in any case
	alone    bool       // walled off from every rival, so that speed only uses up room
	held     uint16
}

func newBot(values games.Values, seed dice.Seed) games.Bot {
	return &bot{level: values[botsSetting], dice: dice.New(seed), cell: grid.Point{X: -1}}
}

// Act implements [games.Bot].
func (b *bot) Act(view games.View) games.Input {
	v := view.(*View)
	own := v.Own()
	if own == nil || own.Fate == Dead || v.Over {
		return games.Input{}
	}
	// A revised view may have put a wall in the way since it last looked.
	if own.Fate == Blocked || own.Turns[0] != grid.None || own.Head == b.cell && v.Free(own.Head.Step(own.Heading)) {
		return games.Input{Held: b.held}
	}
	around, heading := surroundings(v, own), own.Heading
	changed := around != b.around
	b.cell, b.around = own.Head, around
	if b.patience--; b.patience <= 0 || changed || around&1 == 1 {
		b.patience = b.dice.Between(3, 8)
		if heading = b.choose(v, own); heading != own.Heading && around != 0 {
			b.patience = 0 // the next cell may be its only chance to turn back along the wall
		}
	}
	b.throttle(v, own, heading)
	if heading == own.Heading {
		return games.Input{Held: b.held}
	}
	return games.Input{Held: b.held, Press: uint16(heading)}
}

// surroundings has a bit for each of the six cells ahead and beside that is
// unsafe, the one straight ahead first.
func surroundings(v *View, own *Cycle) (unsafe uint8) {
	ahead, left, right := own.Head.Step(own.Heading), own.Heading.Turned(-1), own.Heading.Turned(1)
	for i, cell := range [...]grid.Point{ahead, ahead.Step(left), ahead.Step(right), own.Head.Step(left), own.Head.Step(right), ahead.Step(own.Heading)} {
		if !v.Free(cell) || doomed(v, cell) || i == 0 && nearestRival(v, cell) <= 3 {
			unsafe |= 1 << i
		}
	}
	return unsafe
}

// doomed reports whether the border is about to take a cell.
func doomed(v *View, cell grid.Point) bool { return !v.inside(cell, v.Inset(v.Tick+TickRate/2)) }

func nearestRival(v *View, cell grid.Point) int {
	nearest := math.MaxInt
	for i := range v.Cycles {
		if c := &v.Cycles[i]; c.Fate == Riding && games.Seat(i) != v.Seat {
			nearest = min(nearest, c.Head.Distance(cell))
		}
	}
	return nearest
}

// danger rates from 0 to 4 how likely a rival is to enter a cell along with the bot.
func danger(v *View, cell grid.Point) (worst int) {
	for i := range v.Cycles {
		if c := &v.Cycles[i]; c.Fate == Riding && games.Seat(i) != v.Seat {
			switch next := c.Head.Step(c.Facing()); {
			case cell == next || c.Head.Distance(cell) == 1 && !v.Free(next):
				return 4
			case c.Head.Distance(cell) == 1 || next.Distance(cell) == 1:
				worst = 1
			}
		}
	}
	return worst
}

// runway counts the free cells in a line, up to a limit, and finds the first pickup on it.
func runway(v *View, from grid.Point, heading grid.Dir) (cells int, first Item) {
	const limit = 20
	for cell := from.Step(heading); cells < limit && v.Free(cell); cell = cell.Step(heading) {
		if i := v.pickupAt(cell); i >= 0 && first == NoItem {
			first = v.Pickups[i].Item
		}
		cells++
	}
	return cells, first
}

func (b *bot) choose(v *View, own *Cycle) grid.Dir {
	best, bestWorth := own.Heading, math.MinInt
	side := 1 - 2*b.dice.Below(2)
	b.alone = b.level == hard
	for _, quarters := range [...]int{0, side, -side} {
		if heading := own.Heading.Turned(quarters); v.Free(own.Head.Step(heading)) {
			if worth := b.weigh(v, own, heading); worth > bestWorth {
				best, bestWorth = heading, worth
			}
		}
	}
	return best
}

// weigh values a move onto a free cell, roughly in cells of room.
func (b *bot) weigh(v *View, own *Cycle, heading grid.Dir) (worth int) {
	const grave, lure = 1000, 15
	to := own.Head.Step(heading)
	room, item := runway(v, own.Head, heading)
	if item.Good() {
		worth += lure
	} else if item != NoItem {
		worth -= lure
	}
	if doomed(v, to) {
		worth -= grave
	}
	if b.level != easy {
		worth -= grave * danger(v, to)
	}
	if b.level == hard {
		return worth + b.weighTerritory(v, to, heading)
	}
	if b.level == normal {
		const far, near, plenty = 48, 12, 500 // steps, steps, cells
		reach, _ := b.land.survey(v, to, far, false)
		mine, theirs := b.land.survey(v, to, near, true)
		worth += min(reach, plenty) + (mine-theirs)/4
	}
	if heading == own.Heading {
		worth += 4
	}
	return worth + min(room, 8) + b.dice.Below(10)
}

// weighTerritory counts the cells that the bot would reach before any rival,
// less a rival's share of the rest. Once walled in, it counts those that it can use.
func (b *bot) weighTerritory(v *View, to grid.Point, heading grid.Dir) int {
	reach, _ := b.land.survey(v, to, math.MaxInt, false)
	mine, theirs := b.land.survey(v, to, math.MaxInt, true)
	contested := reach - mine
	b.alone = b.alone && contested == 0
	if b.land.whole && mine <= maxRehearsal && contested == 0 {
		mine = max(b.land.rehearse(v, to, heading, 1), b.land.rehearse(v, to, heading, -1))
	}
	// Rivals make mistakes, so an open race is worth more than a small sure share.
	worth := mine - theirs + contested/3
	for _, d := range grid.Dirs() {
		if b.land.whole && !v.Free(to.Step(d)) {
			worth += 2
		}
	}
	if heading == v.Own().Heading {
		worth += 1 + min(mine, theirs)/40 // a small gain is not worth a zigzag
	}
	return worth
}

// throttle boosts down a long straight when there is a rival to race.
func (b *bot) throttle(v *View, own *Cycle, heading grid.Dir) {
	room, _ := runway(v, own.Head, heading)
	switch {
	case b.level == easy || b.alone || room < 4 || own.Spent || v.Grind && !v.BesideWall(own):
		b.held = 0
	case room > 14 && own.Fuel > FullTank*2/3 && nearestRival(v, own.Head) < 16 && b.dice.Below(8) < b.level:
		b.held = Boost
	}
}
