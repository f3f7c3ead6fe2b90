package dragons

import (
	"lancade/games"
	"lancade/games/dice"
	"lancade/games/grid"
)

// A bot overlooks one deadly blow in so many.
const inattention = 12

// bot heals a knight in reach who is under half health, else strikes a dragon in
// reach, else walks to the nearest one. It holds its controls as a person does,
// so a long walk or a long fight is one input.
type bot struct {
	dice   dice.Dice
	dodges bool
	search grid.Search

	stance     Stance
	chosenAt   int  // the tick of the last choice
	threatened bool // by a deadly blow, at that choice
	overlooked bool // that blow
}

func newBot(settings games.Values, seed dice.Seed) games.Bot {
	return &bot{dice: dice.New(seed), dodges: settings[botsSetting] == wary, chosenAt: -TickRate}
}

// Act implements [games.Bot].
func (b *bot) Act(view games.View) games.Input {
	v := view.(*View)
	switch k := v.Knight(v.Seat); {
	case k == nil || k.Health == 0 || !v.Area.Has(k.Point) || v.Phase != Fighting:
		b.stance = Stance{}
	case v.Tick+1 < v.Ready(k):
	case k.Deed.Tick > b.chosenAt || v.Tick-b.chosenAt >= v.Interval:
		b.stance, b.chosenAt = b.choose(v, k), v.Tick
	}
	return games.Input{Held: b.stance.Held()}
}

func (b *bot) choose(v *View, k *Knight) Stance {
	threatened := b.dodges && v.Danger(k.Point) >= k.Health
	if threatened && !b.threatened {
		b.overlooked = b.dice.Below(inattention) == 0
	}
	if b.threatened = threatened; threatened && !b.overlooked {
		safe := func(cell grid.Point) bool { return v.Danger(cell) < k.Health }
		if way := b.route(v, k, Reach, safe, k.Point); way != grid.None {
			return Stance{Walk: way}
		}
	}
	if patient := v.Patient(k, 0); patient != nil && 2*patient.Health < patient.Full {
		return Stance{Heal: true}
	}
	if v.Foe(k, 0) != nil {
		return Stance{Strike: true}
	}

	prey, inSight := v.NearestDragon(k.Point)
	limit := 2 * Reach // enough to get around someone
	if inSight {
		limit = v.Area.Cells()
	}
	way := b.route(v, k, limit, v.exposed, prey)
	if b.dodges && v.Danger(k.Step(way)) >= k.Health {
		way = grid.None
	}
	return Stance{Walk: way}
}

// NearestDragon returns its cell or, with none in sight, the middle of the
// nearest sector that has one.
func (v *View) NearestDragon(from grid.Point) (nearest grid.Point, inSight bool) {
	nearest, least := from, 2*maxSide
	consider := func(cell grid.Point) {
		if cell.Distance(from) < least {
			nearest, least = cell, cell.Distance(from)
		}
	}
	for i := range v.Dragons {
		consider(v.Dragons[i].Point)
	}
	if len(v.Dragons) > 0 {
		return nearest, true
	}
	for y := range SectorsAcross {
		for x := range SectorsAcross {
			if v.DragonSectors.Has(x, y) {
				consider(grid.Point{X: (2*x + 1) * v.Board.W / (2 * SectorsAcross), Y: (2*y + 1) * v.Board.H / (2 * SectorsAcross)})
			}
		}
	}
	return nearest, false
}

// route returns the first step of a shortest path to a cell that will do. If
// there is none within limit steps, it leads as near to hope as it can.
func (b *bot) route(v *View, k *Knight, limit int, willDo func(grid.Point) bool, hope grid.Point) grid.Dir {
	origin, end, found := v.Area.Point, k.Point, false
	b.search.Run(v.Area.Size, k.Sub(origin), func(local grid.Point, steps int) bool {
		cell := local.Add(origin)
		if found || steps > limit || !v.free(cell) {
			return false
		}
		if found = willDo(cell); found || cell.Distance(hope) < end.Distance(hope) {
			end = cell
		}
		return true
	})

	// Walk the path backward. Turning as late as it can, the bot changes its input least.
	way, at := grid.None, end.Sub(origin)
	for steps, _ := b.search.Steps(at); steps > 0; steps-- {
		for turn := range 4 {
			way = max(b.stance.Walk, grid.Up).Turned(turn + 1)
			if from := at.Step(way.Opposite()); v.Area.Contains(from) {
				if n, reached := b.search.Steps(from); reached && n == steps-1 {
					at = from
					break
				}
			}
		}
	}
	return way
}
