package snake

import (
	"slices"

	"lancade/games"
	"lancade/games/grid"
)

// Predict implements [games.View].
func (v *View) Predict(in games.Input) (sure bool) {
	v.press(v.Seat, grid.DirOf(in.Press))
	return v.advance()
}

// press queues a turn, if the head is that seat's to steer or is about to be.
func (v *View) press(seat games.Seat, turn grid.Dir) {
	switch {
	case turn == grid.None || v.Phase > Poised:
	case v.Head.Here && v.Head.Seat == seat:
		v.Head.Turns.Push(turn, v.Head.Heading)
	case v.Entry.Coming && v.Entry.Seat == seat:
		v.Entry.Turns.Push(turn, v.Entry.Heading)
	}
}

// advance runs one tick on as much of the board as is in sight. It reports
// whether that was enough to know what became of the head.
func (v *View) advance() (sure bool) {
	v.Tick++
	if v.Phase > Poised {
		return false
	}
	// A head out of sight may crash or be announced at any time.
	sure = v.Head.Here || v.Entry.Coming
	if v.Head.Turns[0] != grid.None {
		v.NextStep = max(v.NextStep, v.Head.Settled)
	}
	v.announce()
	if v.NextStep == 0 || v.Tick < v.NextStep || v.waiting() {
		return sure
	}
	sure = sure && (!v.Entry.Coming || v.Sees(v.Entry.Seat))
	v.step()
	v.announce()
	return sure && v.Phase == Moving
}

// waiting reports whether the head is held at a border for the next player.
func (v *View) waiting() bool {
	return v.Entry.Coming && v.Tick < v.Entry.Tick && v.NextStep == v.Entry.Tick-v.Entry.Hold
}

// announce keeps Entry true to how the head is steered now.
func (v *View) announce() {
	if !v.Head.Here {
		return
	}
	at, heading, turns := v.Head.Spot, v.Head.Heading, v.Head.Turns
	for arrives := v.NextStep; arrives <= v.NextStep+v.Period && v.Phase <= Poised; arrives += v.Period {
		heading = turns.Pop(heading)
		var open bool
		if at, open = v.Board.step(at, heading); !open {
			break
		}
		if at.Seat == v.Head.Seat {
			continue
		}
		if !v.Entry.Coming || v.Entry.Spot != at {
			// The next player's picture is Notice ticks old. With less warning than
			// that, the head would be on their tile before they saw it coming.
			short := int(v.Notice[at.Seat]) - (arrives - v.Tick)
			v.Entry = Entry{Coming: true, Spot: at, Heading: heading, Hold: min(max(short, 0), maxHold)}
		}
		v.Entry.Tick = arrives + v.Entry.Hold
		return
	}
	v.Entry = Entry{}
}

// step moves the snake one cell.
func (v *View) step() {
	head, open := v.Head, true
	crossing := v.Entry.Coming && v.Tick >= v.Entry.Tick
	switch {
	case crossing:
		// Turns that the last owner had left are dropped: it is not their tile.
		head = Head{Here: true, Spot: v.Entry.Spot, Heading: v.Entry.Heading, Turns: v.Entry.Turns}
		head.Settled = v.Tick + min(int(v.Notice[head.Seat]), v.Period+maxHold-v.Entry.Hold)
	case head.Here:
		head.Heading = head.Turns.Pop(head.Heading)
		head.Spot, open = v.Board.step(head.Spot, head.Heading)
	}
	if head.Here && (!open || v.bites(head.Spot)) {
		v.Phase, v.Entry = Blocked, Entry{}
		if v.Head.Here {
			v.Head.Heading, v.Head.Turns = head.Heading, grid.Turns{}
		}
		return
	}

	if head.Here {
		v.moveHead(head)
	}
	if crossing {
		v.Entry = Entry{}
	}
	if !v.Growing {
		v.moveTail()
	}
	v.Growing = v.Head.Here && v.eat()
	v.Phase, v.Stepped, v.NextStep = Moving, v.Tick, v.Tick+v.Period
	if !v.Head.Here && v.Entry.Coming {
		v.NextStep = v.Entry.Tick
	}
	v.forgetBeat()
}

// bites reports whether the head would meet the body on a spot. The tail's
// cell is free if the tail leaves it on the same step.
func (v *View) bites(at Spot) bool {
	tile := &v.Tiles[at.Seat]
	if tile.hasTail() && tile.Body[0].Point == at.Cell {
		return v.Growing
	}
	return tile.covers(at.Cell)
}

func (v *View) moveHead(to Head) {
	if v.Head.Here {
		from := &v.Tiles[v.Head.Seat]
		from.Body[len(from.Body)-1].Out = to.Heading
		if to.Seat != v.Head.Seat {
			from.HeadLeft = v.Tick
		}
	}
	if v.Sees(to.Seat) {
		tile := &v.Tiles[to.Seat]
		tile.Body = append(tile.Body, Segment{Point: to.Cell, In: to.Heading})
		v.Head, v.HeadNear, v.HeadMarker = to, false, grid.Point{}
	} else {
		v.Head, v.HeadNear, v.HeadMarker = Head{}, true, v.Board.marker(v.Head.Seat, to.Spot)
	}
}

func (v *View) moveTail() {
	seat, ok := v.tail()
	if !ok {
		return
	}
	tile := &v.Tiles[seat]
	tail := tile.Body[0]
	if tail.Out == grid.None {
		return // a view that contradicts itself; the head must stay
	}
	tile.Body = slices.Delete(tile.Body, 0, 1)
	next, open := v.Board.step(Spot{seat, tail.Point}, tail.Out)
	if next.Seat != seat {
		tile.TailLeft, tile.TailOut = v.Tick, tail.Out
	}
	if open && len(v.Tiles[next.Seat].Body) > 0 {
		v.Tiles[next.Seat].Body[0].In = grid.None
	}
}

// tail returns whose tile the tail is on, if that is in sight.
func (v *View) tail() (games.Seat, bool) {
	seat := slices.IndexFunc(v.Tiles, func(t Tile) bool { return t.hasTail() })
	return games.Seat(seat), seat >= 0
}

// eat takes the food under the head, if there is any.
func (v *View) eat() bool {
	tile := &v.Tiles[v.Head.Seat]
	i := slices.Index(tile.Food, v.Head.Cell)
	if i < 0 {
		return false
	}
	tile.Food = slices.Delete(tile.Food, i, i+1)
	tile.Eaten++
	v.Length++
	v.Score += foodPoints
	return true
}

// forgetBeat drops what would tell of events out of sight, such as a wait at
// some other border.
func (v *View) forgetBeat() {
	_, tailHere := v.tail()
	v.Growing = v.Growing && tailHere
	if !tailHere && !v.Head.Here {
		v.Stepped, v.NextStep = 0, 0
		if v.Entry.Coming {
			v.NextStep = v.Entry.Tick
		}
	}
}
