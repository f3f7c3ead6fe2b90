package assets

import (
	"image"
	"image/color"
	"math"
)

// Icon draws the program's icon, a snake on a dark tile, size pixels wide.
func Icon(size int) *image.NRGBA {
	// Each layer is a box, in 32nds of the icon, grown by a radius.
	tile, snake := color.NRGBA{0x15, 0x1C, 0x33, 0xFF}, color.NRGBA{0xFF, 0xC1, 0x45, 0xFF}
	layers := []struct {
		x0, y0, x1, y1, radius float64
		color                  color.NRGBA
	}{
		{8, 8, 24, 24, 7, tile},
		{8, 23, 15, 23, 3, snake},
		{15, 10, 15, 23, 3, snake},
		{15, 10, 23, 10, 3, snake},
		{23, 10, 23, 10, 3.8, snake},
		{23.6, 9.2, 23.6, 9.2, 1.2, tile},
		{24, 22, 24, 22, 2.6, color.NRGBA{0xFF, 0x54, 0x70, 0xFF}},
	}
	icon := image.NewNRGBA(image.Rect(0, 0, size, size))
	unit := float64(size) / 32
	for i := range size * size {
		x, y := (float64(i%size)+0.5)/unit, (float64(i/size)+0.5)/unit
		pixel := tile
		pixel.A = 0
		for _, l := range layers {
			outside := math.Hypot(max(l.x0-x, x-l.x1, 0), max(l.y0-y, y-l.y1, 0)) - l.radius
			cover := min(max(0.5-outside*unit, 0), 1)
			mix := func(under, over uint8) uint8 { return uint8(float64(under)*(1-cover) + float64(over)*cover + 0.5) }
			pixel = color.NRGBA{mix(pixel.R, l.color.R), mix(pixel.G, l.color.G), mix(pixel.B, l.color.B), mix(pixel.A, l.color.A)}
		}
		icon.SetNRGBA(i%size, i/size, pixel)
	}
	return icon
}
