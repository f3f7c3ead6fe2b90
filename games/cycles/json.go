package cycles

import (
	"encoding/json"

	"lancade/games"
	"lancade/games/grid"
)

// The view as scripts read it.
type (
	viewJSON struct {
		Rules
		Seat    games.Seat  `json:"seat"`
		Over    bool        `json:"over"`
		Inset   int         `json:"inset"`
		Cycles  []cycleJSON `json:"cycles"`
		Pickups []Pickup    `json:"pickups"`
	}
	cycleJSON struct {
		grid.Point
		Heading  grid.Dir     `json:"heading"`
		Fuel     int          `json:"fuel"`
		Boosting bool         `json:"boosting"`
		Effect   Item         `json:"effect,omitempty"`
		Wall     []grid.Point `json:"wall"`
		Crash    *Crash       `json:"crash"`
	}
)

// MarshalJSON implements [json.Marshaler].
func (v *View) MarshalJSON() ([]byte, error) {
	out := viewJSON{Rules: v.Rules, Seat: v.Seat, Over: v.Over, Inset: v.Inset(v.Tick), Pickups: append([]Pickup{}, v.Pickups...)}
	for _, c := range v.Cycles {
		cycle := cycleJSON{Point: c.Head, Heading: c.Heading, Fuel: c.Fuel, Boosting: c.Boosting, Effect: c.Effect, Wall: []grid.Point{}}
		for oldest := range c.cells {
			cycle.Wall = append(cycle.Wall, oldest)
			for _, to := range c.Runs() {
				cycle.Wall = append(cycle.Wall, to)
			}
			break
		}
		if c.Fate == Dead {
			cycle.Crash = &c.Crash
		}
		out.Cycles = append(out.Cycles, cycle)
	}
	return json.Marshal(out)
}

// MarshalText names the cause in JSON.
func (c Cause) MarshalText() ([]byte, error) {
	return []byte([...]string{HitBorder: "border", HitWall: "wall", HitCycle: "cycle", SelfDestruct: "self-destruct"}[c]), nil
}

// MarshalText names the item in JSON.
func (i Item) MarshalText() ([]byte, error) {
	return []byte([...]string{Nitro: "nitro", Eraser: "eraser", Sludge: "sludge", Leak: "leak"}[i]), nil
}
