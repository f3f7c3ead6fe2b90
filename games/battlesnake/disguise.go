package battlesnake

import (
	"slices"

	"lancade/games/dice"
)

// Reseed changes all that chance has yet to decide.
func (g *Game) Reseed(seed dice.Seed) { g.dice = dice.New(seed) }

// Disguise changes at random all that a snake, or Nobody, may not know. It is
// the statement of the flashlight's secrets that tests hold both protocols to,
// and so works out the dark for itself.
func (g *Game) Disguise(you int, d *dice.Dice) {
	g.Reseed(d.Seed())
	var dark []Cell
	isDark := func(c Cell) bool { return you == Nobody || g.Distance(g.Snakes[you].Head(), c) > g.Filter.Radius }
	for i := range g.Size.Cells() {
		if isDark(g.At(i)) {
			dark = append(dark, g.At(i))
		}
	}
	if !g.Filter.Hides() || len(dark) == 0 {
		return
	}
	// redraw puts none, one or two dark squares in place of each dark one.
	redraw := func(cells []Cell) (changed []Cell) {
		for _, c := range cells {
			if !isDark(c) {
				changed = append(changed, c)
				continue
			}
			for range d.Below(3) {
				changed = append(changed, dark[d.Below(len(dark))])
			}
		}
		return append(changed, dark[d.Below(len(dark))])
	}

	for id := range g.Snakes {
		s := &g.Snakes[id]
		if id == you {
			continue
		}
		s.Health = d.Between(1, MaxHealth)
		if !s.Alive() || !slices.ContainsFunc(s.Body, func(c Cell) bool { return !isDark(c) }) {
			// Out and wholly unseen are the same to the viewer.
			s.Fate, s.Body = Fate{}, redraw(nil)
			if d.Below(2) == 0 {
				s.Fate = Fate{Cause: OutOfHealth, Turn: g.Turn}
			}
			continue
		}
		head := s.Head()
		if isDark(head) {
			head = dark[d.Below(len(dark))]
		}
		s.Body = append([]Cell{head}, redraw(s.Body[1:])...)
	}
	old := len(g.Food) - g.fresh
	g.Food = append(redraw(g.Food[:old]), g.Food[old:]...)
	for _, c := range dark {
		g.hazards[g.Index(c)] = uint16(d.Below(3))
	}
	g.recount()
}
