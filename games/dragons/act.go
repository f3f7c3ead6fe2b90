package dragons

import (
	"lancade/games"
	"lancade/games/grid"
)

// Predict implements [games.View]. Only the viewer's knight acts. Its blows and
// heals show as deeds, and change nobody's health until the server says so.
func (v *View) Predict(in games.Input) bool {
	if v.Phase.Over() {
		return true
	}
	v.Tick++
	k := v.Knight(v.Seat)
	if k == nil {
		return true
	}
	sure := v.Phase != Lull || v.Tick < v.Arrival // a wave moves the fallen, and whoever it lands on
	if v.listen(k, in) {
		// Whoever acts first may take the cell, the last blow or the wound.
		sure = sure && !v.accompanied(k)
		v.act(k, stanceOf(in.Held))
	}
	return sure
}

func (v *View) accompanied(k *Knight) bool {
	for i := range v.Knights {
		if other := &v.Knights[i]; other != k && other.Distance(k.Point) <= 2*HealReach {
			return true
		}
	}
	return false
}

// Ready returns the first tick in which a knight may act again.
func (v *View) Ready(k *Knight) int {
	if k.Deed.Order == 0 {
		return 0
	}
	return k.Deed.Tick + v.Interval
}

// listen takes a knight's input, and reports whether it is to act in this tick.
func (v *View) listen(k *Knight, in games.Input) bool {
	if k.Health == 0 {
		k.queued = orders{}
		return false
	}
	k.queued.push(in.Press)
	return v.Tick >= v.Ready(k) && (k.queued[0] != 0 || in.Held&(walkBits|strikeBit|healBit) != 0)
}

// act does the first thing asked for that is possible, and reports whether there
// was one. What is not possible costs no time.
func (v *View) act(k *Knight, s Stance) bool {
	for k.queued[0] != 0 {
		if v.try(k, k.queued.pop(), s.Target) {
			return true
		}
	}
	return v.try(k, Order(s.Walk), s.Target) || s.Heal && v.try(k, Heal, s.Target) || s.Strike && v.try(k, Strike, s.Target)
}

func (v *View) try(k *Knight, order Order, wish Target) bool {
	deed := Deed{Order: order, Tick: v.Tick}
	switch order {
	case Strike:
		foe := v.Foe(k, wish)
		if foe == nil {
			return false
		}
		deed.Toward, deed.Amount = foe.Sub(k.Point), min(k.Attack, foe.Health)
	case Heal:
		patient := v.Patient(k, wish)
		if patient == nil {
			return false
		}
		deed.Toward, deed.Amount = patient.Sub(k.Point), min(k.Attack, patient.Full-patient.Health)
	default:
		to := k.Step(order.Dir())
		if !v.Area.Has(k.Point) || !v.free(to) {
			return false
		}
		*v.occupant(to), *v.occupant(k.Point) = *v.occupant(k.Point), 0
		k.Point = to
	}
	k.Deed = deed
	return true
}

// Foe returns the dragon that a knight would strike: the one wished for if it
// is in reach, else the weakest that is, or nil.
func (v *View) Foe(k *Knight, wish Target) *Dragon {
	var foe *Dragon
	for cell := range Around(k.Point, Reach) {
		switch _, d := v.At(cell); {
		case d == nil:
		case DragonTarget(d.ID) == wish:
			return d
		case foe == nil || d.Health < foe.Health:
			foe = d
		}
	}
	return foe
}

// Patient returns the knight whom another would heal: the one wished for if
// hurt and in reach, else the one with the least share of its health, or nil.
func (v *View) Patient(k *Knight, wish Target) *Knight {
	var patient *Knight
	for cell := range Around(k.Point, HealReach) {
		switch other, _ := v.At(cell); {
		case other == nil || other.Health == other.Full:
		case KnightTarget(other.Seat) == wish:
			return other
		case patient == nil || other.Health*patient.Full < patient.Health*other.Full:
			patient = other
		}
	}
	return patient
}

// exposed reports whether a cell and some dragon are within each other's reach.
func (v *View) exposed(cell grid.Point) bool {
	for near := range Around(cell, Reach) {
		if v.Area.Has(near) && *v.occupant(near) < 0 {
			return true
		}
	}
	return false
}

// Danger returns the damage that the blows now announced would do on a cell.
func (v *View) Danger(cell grid.Point) int {
	damage := 0
	for near := range Around(cell, Reach) {
		if _, d := v.At(near); d != nil && d.Threatens(cell, v.Tick) {
			damage += d.Attack
		}
	}
	return damage
}
