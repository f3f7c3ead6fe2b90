package dragons

import (
	"fmt"
	"slices"

	"lancade/games/grid"
	"lancade/games/jsonwalk"
	"lancade/games/wire"
)

// arena is a map: a board, and the dragons of each wave.
type arena struct {
	board grid.Size
	lairs []Unit // Full and Attack are 0 where the dice decide
}

// Code implements [wire.Value].
func (a *arena) Code(c *wire.Codec) {
	c.Int(&a.board.W, minSide, maxSide)
	c.Int(&a.board.H, minSide, maxSide)
	c.Len(&a.lairs, mostDragons(a.board))
	for i := range a.lairs {
		lair := &a.lairs[i]
		a.board.CodePoint(c, &lair.Point)
		c.Int(&lair.Full, 0, maxDragonHealth)
		c.Int(&lair.Attack, 0, maxDragonAttack)
		c.Require(a.firstAt(lair.Point) == i)
	}
	c.Require(len(a.lairs) > 0)
}

func (a *arena) firstAt(cell grid.Point) int {
	return slices.IndexFunc(a.lairs, func(lair Unit) bool { return lair.Point == cell })
}

// readMap turns a map file into the wire form of an arena.
func readMap(text []byte) ([]byte, error) {
	r, err := jsonwalk.New(text)
	if err != nil {
		return nil, err
	}
	a := arena{board: grid.Size{W: Sight, H: Sight}}
	var places []int // of each dragon in the text
	start := r.Place()
	err = r.Object("the map", []string{"width", "height", "dragons"}, func(key string) error {
		switch key {
		case "width":
			return r.Number(key, &a.board.W, minSide, maxSide)
		case "height":
			return r.Number(key, &a.board.H, minSide, maxSide)
		}
		return r.List(key, func() error {
			places = append(places, r.Place())
			lair, err := readDragon(r, fmt.Sprintf("dragon %d", len(places)))
			a.lairs = append(a.lairs, lair)
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	if len(a.lairs) == 0 {
		return nil, r.Fault(start, `the map has no dragons: list some, as in "dragons": [{"x": 12, "y": 4}]`)
	}
	for i, lair := range a.lairs {
		switch w, h := a.board.W, a.board.H; {
		case i == mostDragons(a.board):
			return nil, r.Fault(places[i], "dragon %d is one too many: a board of %d by %d holds %d", i+1, w, h, i)
		case !a.board.Contains(lair.Point):
			return nil, r.Fault(places[i], "dragon %d is off the board: x runs from 0 to %d, and y from 0 to %d", i+1, w-1, h-1)
		case a.firstAt(lair.Point) != i:
			return nil, r.Fault(places[i], "dragon %d is on the same cell as dragon %d", i+1, a.firstAt(lair.Point)+1)
		}
	}
	return wire.Encode(&a), nil
}

func readDragon(r *jsonwalk.Reader, name string) (Unit, error) {
	start, lair := r.Place(), Unit{X: -1, Y: -1}
	err := r.Object(name, []string{"x", "y", "health", "attack"}, func(key string) error {
		switch what := key + " of " + name; key {
		case "x":
			return r.Number(what, &lair.X, 0, maxSide-1)
		case "y":
			return r.Number(what, &lair.Y, 0, maxSide-1)
		case "health":
			return r.Number(what, &lair.Full, minDragonHealth, maxDragonHealth)
		default:
			return r.Number(what, &lair.Attack, minDragonAttack, maxDragonAttack)
		}
	})
	if err == nil && min(lair.X, lair.Y) < 0 {
		err = r.Fault(start, "%s needs both x and y", name)
	}
	return lair, err
}
