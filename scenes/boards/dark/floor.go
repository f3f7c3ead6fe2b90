package dark

import (
	"math"

	"lancade/games"
	"lancade/games/battlesnake"
	"lancade/games/flashlight"
	"lancade/scenes/boards"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// How long memories take to fade, in seconds.
const (
	bodyFade   = 2.5
	foodFade   = 20
	hazardFade = 3 // to a dimness that stays
)

// memory is what the player has seen, kept on their own machine.
type memory struct {
	squares  []square
	daylight float64 // from 0 to 1, as the whole board comes into view
}

type square struct {
	lit    bool
	light  float64 // eases after lit
	shown  bool    // its food is in the view
	age    float64 // seconds since the view showed the square, or food on it
	food   bool
	ripe   float64 // seconds since the food was first seen
	depth  int
	body   bool
	seat   games.Seat // whose body
	colour [3]int     // scratch space: the sum of the annotations' colours...
	weight int        // ...and of their weights
}

// remember overwrites the squares in sight and ages the rest.
func (b *board) remember(c *paint.Canvas, v *flashlight.View) {
	b.daylight = paint.Approach(b.daylight, paint.One(v.Whole), 0.15, c.Delta)
	for i := range b.squares {
		sq := &b.squares[i]
		sq.lit, sq.shown, sq.age, sq.ripe = v.Lit(v.At(i)), false, sq.age+c.Delta, (sq.ripe+c.Delta)*paint.One(sq.food)
		if sq.lit {
			sq.age, sq.food, sq.depth, sq.body = 0, false, 0, false
		}
		sq.light = paint.Approach(sq.light, paint.One(sq.lit), 0.05, c.Delta)
	}
	for _, food := range v.Food {
		sq := &b.squares[v.Index(food)]
		sq.food, sq.shown, sq.age, sq.body = true, true, 0, false
	}
	for _, patch := range v.Hazards {
		b.squares[v.Index(patch.Cell)].depth = patch.Depth
	}
	for i := range v.Snakes {
		if seen := &v.Snakes[i]; seen.ID != v.You && seen.Alive() {
			for _, cell := range seen.Body {
				sq := &b.squares[v.Index(cell)]
				sq.body, sq.seat = true, games.Seat(seen.ID)
			}
		}
	}
}

// faintest is the lamp's strength far away. The whole board has it for a moment
// when the player goes out, so such tiles must be cheap to draw.
const faintest = 0.13

// falloff returns how strongly the lamp shines on a point that it reaches.
func (b *board) falloff(v *flashlight.View, at paint.Vec) float64 {
	d := at.Sub(b.lamp).Times(1 / b.cells.Cell)
	if v.Ruleset.Wraps() {
		d = paint.V(math.Remainder(d.X, float64(v.Size.W)), math.Remainder(d.Y, float64(v.Size.H)))
	}
	distance := (d.Len() + math.Abs(d.X) + math.Abs(d.Y)) / 2
	near := paint.Clamp(1 - distance/(float64(v.Filter.Radius)+1.2))
	ahead := d.Dot(b.gaze) / max(d.Len(), 1) // from -1 behind the head to 1 before it
	return faintest + near*(0.4+0.47*near)*(0.78+0.3*ahead)
}

// tileShare is how much of a cell's width its tile covers.
const tileShare = 0.93

// drawJoints darkens the gaps between tiles. Filling the board under them would
// paint each pixel twice.
func (b *board) drawJoints(c *paint.Canvas, v *flashlight.View) {
	width := b.cells.Cell*(1-tileShare) + 1
	for x := 1; x < v.Size.W; x++ {
		c.Box(paint.Around(b.area.At(float64(x)/float64(v.Size.W), 0.5), width, b.area.H), night)
	}
	for y := 1; y < v.Size.H; y++ {
		c.Box(paint.Around(b.area.At(0.5, float64(y)/float64(v.Size.H)), b.area.W, width), night)
	}
}

func (b *board) drawFloor(c *paint.Canvas, v *flashlight.View) {
	b.drawJoints(c, v)
	side, lamp := b.cells.Cell*tileShare, 1-b.daylight
	if v.You == battlesnake.Nobody {
		lamp = 0
	}
	for i := range b.squares {
		sq, cell := &b.squares[i], v.At(i)
		at := b.at(cell)
		tile, even := paint.Around(at, side, side), paint.One((cell.X^cell.Y)&1 == 0)
		ground, shine := night.Mix(theme.Raised, 0.1+0.08*even+b.daylight*(0.3+0.08*even)), 0.0
		if sq.light*lamp > 0.01 {
			shine = sq.light * lamp * b.falloff(v, at)
			ground = ground.Mix(theme.Raised, min(shine*3, 0.4)).Mix(lamplight, shine*(0.56+0.04*even))
		}
		if sq.depth > 0 {
			ground = b.hazardColour(c, v, sq, ground, shine, cell)
		}
		if ground = sq.takeMarks(ground); shine > faintest || sq.depth > 0 && b.cells.Cell > 36 {
			c.Round(tile, side/7, ground)
		} else {
			c.Box(tile, ground)
		}
		if sq.depth > 0 && !deadly(v, sq) && b.cells.Cell > 16 {
			// Stripes tell a hazard where its colour cannot.
			stripe, arm := ground.Mix(venom, 0.2+0.25*sq.light), paint.V(side, -side).Times(0.2)
			for _, shift := range [...]float64{-0.13, 0.13} {
				through := at.Add(paint.V(side, side).Times(shift))
				c.Line(side/14, stripe, through.Sub(arm), through.Add(arm))
			}
		}
	}
	c.Glow(b.lamp.Add(b.gaze.Times(b.cells.Cell*0.8)), b.cells.Cell*min(float64(v.Filter.Radius), 3.5), lamplight.Alpha(0.3*lamp))
}

// deadly reports whether a square's hazards take all health, and so are a wall.
func deadly(v *flashlight.View, sq *square) bool {
	return sq.depth*v.HazardDamage >= battlesnake.MaxHealth
}

func (b *board) hazardColour(c *paint.Canvas, v *flashlight.View, sq *square, ground theme.Color, shine float64, cell battlesnake.Cell) theme.Color {
	fresh := 0.4 + 0.6*paint.Clamp(1-sq.age/hazardFade)
	if deadly(v, sq) {
		return night.Mix(theme.Wall.Mix(venom, 0.3), fresh*0.85).Mix(lamplight, shine*0.25)
	}
	tint := venom
	if v.HazardDamage < 0 {
		tint = theme.Good
	}
	swell := paint.Pulse(c.Time+float64(cell.X+cell.Y)*0.12, 0.5)
	return ground.Mix(night, 0.5).Mix(tint, fresh*(0.22+0.05*swell+0.04*float64(min(sq.depth, 7))+0.2*shine))
}

// gatherMarks adds up the annotations on each square, so that overlaps mix.
func (b *board) gatherMarks(s *boards.Scene, v *flashlight.View) {
	const wide, narrow = 2, 5 // a mark's weight
	for _, mark := range v.Marks {
		colour, weight := theme.Color(mark.Colour<<8), wide
		if mark.Snake != battlesnake.Nobody {
			colour = s.Look(games.Seat(mark.Snake)).Color
		}
		if mark.Reach == 0 {
			weight = narrow
		}
		for y := range v.Size.H {
			if v.Distance(mark.Cell, battlesnake.CellAt(int(mark.X), y)) > mark.Reach {
				continue
			}
			for x := range v.Size.W {
				if cell := battlesnake.CellAt(x, y); v.Distance(mark.Cell, cell) <= mark.Reach {
					sq := &b.squares[v.Index(cell)]
					for channel := range sq.colour {
						sq.colour[channel] += weight * int(colour>>(24-8*channel)&0xFF)
					}
					sq.weight += weight
				}
			}
		}
	}
}

// takeMarks returns a colour under the square's annotations, and clears them.
func (sq *square) takeMarks(ground theme.Color) theme.Color {
	if sq.weight == 0 {
		return ground
	}
	mixed := theme.Color(0xFF)
	for channel, sum := range sq.colour {
		mixed |= theme.Color(sum/sq.weight) << (24 - 8*channel)
	}
	strength := min(0.07+0.03*float64(sq.weight), 0.3)
	sq.colour, sq.weight = [3]int{}, 0
	return ground.Mix(mixed, strength)
}

// drawMemories draws food, and what is left of the things that went dark.
func (b *board) drawMemories(s *boards.Scene, v *flashlight.View) {
	c, size := s.Canvas, b.cells.Cell
	for i := range b.squares {
		sq := &b.squares[i]
		if !sq.food && !sq.body {
			continue
		}
		cell := v.At(i)
		at := b.at(cell)
		if left := 1 - sq.age/bodyFade; sq.body && !sq.lit && left > 0 {
			look := s.Look(sq.seat)
			look.Color = look.Color.Alpha(0.45 * left)
			c.Mark(at, size*(0.14+0.14*left), look)
		}
		switch left := 1 - sq.age/foodFade; {
		case !sq.food || v.Ahead > 0 && cell == v.Own.Head():
		case sq.shown:
			boards.Food(c, at, size*paint.Pop(sq.ripe/0.25))
		case left > 0:
			// The glow dies first, and leaves a dotted ring.
			c.Glow(at, size, theme.Danger.Alpha(0.7*paint.Clamp(1-sq.age/1.2)))
			c.Circle(at, size*0.31*paint.Clamp(1-sq.age/0.6), theme.Danger)
			const dots = 8
			for dot := range dots {
				angle := 2*math.Pi*float64(dot)/dots + c.Time*0.6
				c.Circle(at.Add(paint.Polar(size*0.27, angle)), max(size*0.045, 1), theme.Danger.Alpha(0.85*math.Sqrt(left)))
			}
		}
	}
}
