package hideseek

import "lancade/games"

// sight returns the players whose place a viewer may know.
func (w *World) sight(viewer games.Seat) Set {
	switch {
	case viewer == games.Outsider:
		return 0
	case viewer == games.Watcher || w.Roles[viewer] == Ghost && w.GhostsSeeAll:
		return w.Present
	case w.Roles[viewer] == Ghost:
		return w.With(Ghost)
	case w.Roles[viewer] == Seeker && w.Hiding():
		return only(viewer)
	}
	var seen Set
	for seat := range (w.Present &^ w.With(Ghost)).All() {
		if w.Level.Sees(w.Positions[viewer], w.Positions[seat]) {
			seen |= only(seat)
		}
	}
	return seen
}

// hears reports whether a viewer may know of a ripple. Those made while the
// seekers count are for the hiders alone.
func (w *World) hears(viewer games.Seat, r Ripple) bool {
	return r.Born > HideTicks || viewer == games.Watcher || viewer >= 0 && w.Roles[viewer] != Seeker
}

// Sees reports whether an eye can see a body: its middle, or either shoulder.
func (l *Level) Sees(eye, body Vec) bool {
	switch {
	case eye.within(armsLength, body):
		return true
	case !eye.within(Sight, body), l.At(body.Cell()) == Cover && !eye.within(CoverSight, body):
		return false
	}
	shoulder := body.sub(eye).across(Radius * 3 / 4)
	return l.clear(eye, body) || l.clear(eye, body.add(shoulder)) || l.clear(eye, body.sub(shoulder))
}

// clear reports whether a line crosses no solid tile. It steps through every
// tile on the way, and never diagonally, so it cannot slip between two corners.
func (l *Level) clear(from, to Vec) bool {
	cell, goal := from.Cell(), to.Cell()
	stepX, spanX, edgeX := approach(from.X, to.X)
	stepY, spanY, edgeY := approach(from.Y, to.Y)
	for cell != goal {
		// The line meets first the edge that is the smaller share of its span away.
		if cell.Y == goal.Y || cell.X != goal.X && edgeX*spanY < edgeY*spanX {
			cell.X, edgeX = cell.X+stepX, edgeX+Tile
		} else {
			cell.Y, edgeY = cell.Y+stepY, edgeY+Tile
		}
		if l.Solid(cell) {
			return false
		}
	}
	return true
}

// approach describes a line along one axis: which way it goes, how far, and how
// far it is to the first tile's edge.
func approach(from, to int) (step int, span, edge int64) {
	if to < from {
		return -1, int64(from - to), int64(from % Tile)
	}
	return 1, int64(to - from), int64(Tile - from%Tile)
}
