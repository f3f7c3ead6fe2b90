package paint

import "math"

// Vec is a point or an offset in logical units. Y grows downward.
type Vec struct{ X, Y float64 }

// V returns the vector (x, y).
func V(x, y float64) Vec { return Vec{x, y} }

// Polar returns the vector of a length at an angle, in radians clockwise from the right.
func Polar(length, angle float64) Vec {
	sin, cos := math.Sincos(angle)
	return Vec{cos * length, sin * length}
}

// Add returns v moved by w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns the offset from w to v.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Times returns v scaled by k.
func (v Vec) Times(k float64) Vec { return Vec{v.X * k, v.Y * k} }

// Dot returns the dot product.
func (v Vec) Dot(w Vec) float64 { return v.X*w.X + v.Y*w.Y }

// Len returns the length of v.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v with length 1, or zero if it has no direction.
func (v Vec) Unit() Vec { return v.Times(1 / max(v.Len(), 1e-9)) }

// Left returns v after a quarter turn anticlockwise.
func (v Vec) Left() Vec { return Vec{v.Y, -v.X} }

// Lerp returns the point that is t of the way from v to w.
func (v Vec) Lerp(w Vec, t float64) Vec { return v.Add(w.Sub(v).Times(t)) }

// Rect is a box in logical units.
type Rect struct{ X, Y, W, H float64 }

// R returns the box of size w by h whose top left corner is (x, y).
func R(x, y, w, h float64) Rect { return Rect{x, y, w, h} }

// Around returns the box of size w by h with a given centre.
func Around(center Vec, w, h float64) Rect { return Rect{center.X - w/2, center.Y - h/2, w, h} }

// Right returns the x of the right edge.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom returns the y of the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// At returns the point at fractions of the width and height.
func (r Rect) At(fx, fy float64) Vec { return Vec{r.X + r.W*fx, r.Y + r.H*fy} }

// Center returns the middle of r.
func (r Rect) Center() Vec { return r.At(0.5, 0.5) }

// Inset returns r with each side moved inward; negative amounts grow it.
func (r Rect) Inset(dx, dy float64) Rect { return Rect{r.X + dx, r.Y + dy, r.W - 2*dx, r.H - 2*dy} }

// Moved returns r shifted by an offset.
func (r Rect) Moved(by Vec) Rect { return Rect{r.X + by.X, r.Y + by.Y, r.W, r.H} }

// Contains reports whether p is inside r.
func (r Rect) Contains(p Vec) bool {
	return p.X >= r.X && p.Y >= r.Y && p.X < r.Right() && p.Y < r.Bottom()
}

// Fit returns the largest box of the proportions w by h that is centred in r.
func (r Rect) Fit(w, h float64) Rect {
	k := min(r.W/w, r.H/h)
	return Around(r.Center(), w*k, h*k)
}

// CutTop removes a strip from the top of r and returns it.
func (r *Rect) CutTop(h float64) Rect {
	r.Y, r.H = r.Y+h, r.H-h
	return Rect{r.X, r.Y - h, r.W, h}
}

// CutBottom removes a strip from the bottom of r and returns it.
func (r *Rect) CutBottom(h float64) Rect {
	r.H -= h
	return Rect{r.X, r.Bottom(), r.W, h}
}

// CutLeft removes a strip from the left of r and returns it.
func (r *Rect) CutLeft(w float64) Rect {
	r.X, r.W = r.X+w, r.W-w
	return Rect{r.X - w, r.Y, w, r.H}
}

// CutRight removes a strip from the right of r and returns it.
func (r *Rect) CutRight(w float64) Rect {
	r.W -= w
	return Rect{r.Right(), r.Y, w, r.H}
}
