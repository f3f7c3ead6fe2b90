package dragons

import (
	"iter"

	"lancade/games"
	"lancade/games/grid"
	"lancade/games/wire"
)

// Unit is what knights and dragons have in common.
type Unit struct {
	grid.Point
	Health int `json:"health"`
	Full   int `json:"full"` // the health that it started with
	Attack int `json:"attack"`
}

// Knight is a seat's unit.
type Knight struct {
	Seat games.Seat `json:"seat"`
	Unit
	Deed Deed `json:"deed"`
	// Burns is all the damage taken, modulo [BurnsWrap]. It tells a blow from the
	// heal that hides it.
	Burns int `json:"burns"`

	// Known to the knight's own player alone.
	Score  int `json:"score,omitzero"` // damage dealt and health restored
	queued orders
}

// BurnsWrap keeps [Knight.Burns] within a byte.
const BurnsWrap = 128

// Deed is the last thing that a knight did.
type Deed struct {
	Order  Order      `json:"order"`
	Tick   int        `json:"tick"`
	Toward grid.Point `json:"toward"` // from the knight to whom it struck or healed
	Amount int        `json:"amount"`
}

// Dragon is one of a wave.
type Dragon struct {
	ID int `json:"id"`
	Unit
	// Aim is the cells that burn at the end of tick Strikes. Once that has passed
	// it is the last blow, and the dragon is recovering.
	Aim     Cells    `json:"aim"`
	Strikes int      `json:"strikes"`
	Facing  grid.Dir `json:"facing"`
}

// Threatens reports whether a blow still to come after a tick covers a cell.
func (d *Dragon) Threatens(cell grid.Point, tick int) bool {
	return d.Strikes > tick && d.Aim.Has(cell.Sub(d.Point))
}

// Cells is a set of offsets within a dragon's reach.
type Cells uint32

const reachSide = 2*Reach + 1

func cellAt(offset grid.Point) Cells { return 1 << ((offset.Y+Reach)*reachSide + offset.X + Reach) }

// Has reports whether an offset from the dragon is in the set.
func (c Cells) Has(offset grid.Point) bool {
	return offset.Distance(grid.Point{}) <= Reach && c&cellAt(offset) != 0
}

// Around yields the other cells within some steps of a cell, on the board or not.
func Around(centre grid.Point, steps int) iter.Seq[grid.Point] {
	return func(yield func(grid.Point) bool) {
		for y := -steps; y <= steps; y++ {
			width := steps - max(y, -y)
			for x := -width; x <= width; x++ {
				if (x != 0 || y != 0) && !yield(grid.Point{X: centre.X + x, Y: centre.Y + y}) {
					return
				}
			}
		}
	}
}

// code puts what rarely changes first, so that a delta is one run of bytes.
func (u *Unit) code(c *wire.Codec, board grid.Size, most, strongest int) {
	c.Int(&u.Full, 1, most)
	c.Int(&u.Attack, 1, strongest)
	c.Int(&u.Health, 0, u.Full)
	board.CodePoint(c, &u.Point)
}

func (k *Knight) code(c *wire.Codec, board grid.Size) {
	c.Int(&k.Seat, 0, games.MaxSeats-1)
	c.Int(&k.Burns, 0, BurnsWrap-1)
	k.Unit.code(c, board, maxHealth, maxAttack)

	const amounts, side = maxAttack + 1, 2*HealReach + 1
	d := &k.Deed
	what := int(d.Order)*amounts + d.Amount
	where := (d.Toward.Y+HealReach)*side + d.Toward.X + HealReach
	c.Int(&what, 0, int(Heal+1)*amounts-1)
	c.Int(&where, 0, side*side-1)
	c.Int(&d.Tick, 0, games.MaxTick)
	if c.Reading() {
		d.Order, d.Amount = Order(what/amounts), what%amounts
		d.Toward = grid.Point{X: where%side - HealReach, Y: where/side - HealReach}
		k.Score, k.queued = 0, orders{}
	}
}

func (k *Knight) codePrivate(c *wire.Codec) {
	c.Int(&k.Score, 0, games.MaxScore)
	k.queued.code(c)
}

func (q *orders) code(c *wire.Codec) {
	for i := range q {
		c.Int(&q[i], 0, Heal)
	}
}

func (d *Dragon) code(c *wire.Codec, board grid.Size) {
	c.Int(&d.ID, 0, maxDragons-1)
	d.Unit.code(c, board, maxDragonHealth, maxDragonAttack)
	d.Facing.Code(c)
	c.Int(&d.Aim, 0, 1<<(reachSide*reachSide)-1)
	c.Int(&d.Strikes, 0, games.MaxTick)
}
