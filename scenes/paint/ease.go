package paint

import "math"

// Clamp limits t to the range from 0 to 1.
func Clamp(t float64) float64 { return min(max(t, 0), 1) }

// One is 1 if something holds, and otherwise 0: a goal for what fades in and out.
func One(holds bool) float64 { return float64(bit(holds)) }

// EaseOut goes from 0 to 1 as t does, fast at first.
func EaseOut(t float64) float64 {
	rest := 1 - Clamp(t)
	return 1 - rest*rest*rest
}

// Pop goes from 0 to 1 as t does, overshooting a little on the way.
func Pop(t float64) float64 {
	rest := 1 - Clamp(t)
	return 1 - rest*rest*(2.7*rest-1.7)
}

// Pulse swings between 0 and 1, hz times a second.
func Pulse(seconds, hz float64) float64 { return 0.5 - 0.5*math.Cos(2*math.Pi*hz*seconds) }

// Approach moves value toward target over dt seconds, halving the distance
// every halfLife seconds whatever the frame rate.
func Approach(value, target, halfLife, dt float64) float64 {
	return target + (value-target)*math.Exp2(-dt/halfLife)
}

// Approach moves v toward a target, as [Approach] does a number.
func (v Vec) Approach(target Vec, halfLife, dt float64) Vec {
	return target.Lerp(v, math.Exp2(-dt/halfLife))
}

// Counter is a number on show that runs up to its true value.
type Counter struct{ shown float64 }

// Toward advances the counter by dt seconds and returns the number to show.
func (c *Counter) Toward(target int, dt float64) int {
	c.shown = Approach(c.shown, float64(target), 0.08, dt)
	return int(math.Round(c.shown))
}
