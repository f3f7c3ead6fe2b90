// Package theme names the colours, and gives each player a look.
package theme

// Color is 0xRRGGBBAA, not premultiplied.
type Color uint32

// The palette.
const (
	Background Color = 0x0B1020FF
	Floor      Color = 0x10162AFF // a board's ground
	Panel      Color = 0x151C33FF
	Raised     Color = 0x1D2644FF // a row on a panel, or what the pointer is over
	Line       Color = 0x263052FF
	Wall       Color = 0x4A5788FF
	Text       Color = 0xE8ECF8FF
	Quiet      Color = 0x96A0C2FF
	Accent     Color = 0xFFC145FF
	Danger     Color = 0xFF5470FF // food too
	Good       Color = 0x2ED8A3FF
	White      Color = 0xFFFFFFFF
)

// Alpha returns c with its opacity multiplied by a, from 0 to 1.
func (c Color) Alpha(a float64) Color {
	return c&^0xFF | Color(float64(c&0xFF)*min(max(a, 0), 1)+0.5)
}

// Mix returns the colour that is t of the way from c to other.
func (c Color) Mix(other Color, t float64) Color {
	t = min(max(t, 0), 1)
	var mixed Color
	for shift := 0; shift < 32; shift += 8 {
		mixed |= Color(float64(c>>shift&0xFF)*(1-t)+float64(other>>shift&0xFF)*t+0.5) << shift
	}
	return mixed
}

// Shape tells players apart where colour cannot.
type Shape uint8

// The shapes.
const (
	Circle Shape = iota
	Triangle
	Square
	Diamond
	Star
	Hexagon
	Cross
	Wedge
	shapes
)

// Look is how one player is marked, everywhere.
type Look struct {
	Color Color
	Shape Shape
}

// Looks is how many slots pass before a look repeats.
const Looks = 16

// ColorNames returns what the colours of the first slots are called.
func ColorNames() [8]string {
	return [...]string{"blue", "orange", "green", "pink", "yellow", "violet", "red", "white"}
}

// Player returns the look of the player in a slot, counted from 0.
func Player(slot int) Look {
	colors := [...]Color{0x56B4E9FF, 0xFF9F1CFF, 0x2ED8A3FF, 0xF07CB8FF, 0xF5E663FF, 0x8C9CFFFF, 0xFF6B4AFF, 0xE8ECF8FF}
	slot &= Looks - 1
	// On the second lap each colour meets another shape.
	lap := slot / len(colors)
	return Look{colors[slot%len(colors)], Shape(slot+3*lap) % shapes}
}
