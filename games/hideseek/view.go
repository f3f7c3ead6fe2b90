package hideseek

import (
	"encoding/json"

	"lancade/games"
	"lancade/games/wire"
)

// View is the world as one seat knows it. Whoever is out of sight is not Present.
type View struct {
	World
	Seat games.Seat
}

// Code implements [wire.Value].
func (v *View) Code(c *wire.Codec) {
	v.Seat.Code(c)
	v.World.Code(c)
	c.Require(v.Seat < 0 || v.Present.Has(v.Seat))
}

// CodeSelf implements [games.View].
func (v *View) CodeSelf(c *wire.Codec) {
	if v.Seat >= 0 {
		v.Level.codePlace(c, &v.Positions[v.Seat])
	}
}

// Predict implements [games.View]. It is sure unless someone is near enough to
// get in the way.
func (v *View) Predict(in games.Input) bool {
	if v.Over() {
		return true
	}
	sure, self := true, only(v.Seat)
	for other := range (v.Present &^ self).All() {
		sure = sure && (self == 0 || !v.Positions[v.Seat].within(armsLength, v.Positions[other]))
	}
	v.advance(self, func(games.Seat) games.Input { return in })
	return sure
}

// MarshalText names the role in JSON.
func (r Role) MarshalText() ([]byte, error) {
	return []byte([...]string{Hider: "hider", Seeker: "seeker", Ghost: "ghost"}[r]), nil
}

// MarshalJSON gives the view as docs/hideseek.md describes it.
func (v *View) MarshalJSON() ([]byte, error) {
	type body struct {
		Vec
		Facing   Heading `json:"facing"`
		Moving   bool    `json:"moving"`
		Sneaking bool    `json:"sneaking"`
	}
	type player struct {
		Role     Role        `json:"role"`
		Points   int         `json:"points"`
		CaughtBy *games.Seat `json:"caught_by,omitempty"`
		Body     *body       `json:"body,omitempty"`
	}
	out := struct {
		Seat      games.Seat `json:"seat"`
		Tick      int        `json:"tick"`
		SeekAfter int        `json:"seek_after"`
		Deadline  int        `json:"deadline"`
		Map       []string   `json:"map"`
		Players   []player   `json:"players"`
		Ripples   []Ripple   `json:"ripples"`
	}{Seat: v.Seat, Tick: v.Tick, SeekAfter: HideTicks, Deadline: v.Deadline, Ripples: v.Ripples}
	for y, width := 0, v.Level.Size.W; y < v.Level.Size.H; y++ {
		out.Map = append(out.Map, string(v.Level.tiles[y*width:][:width]))
	}
	for seat := range games.Seat(len(v.Roles)) {
		p := player{Role: v.Roles[seat], Points: v.Points(seat)}
		if v.Fates[seat].Tick > 0 {
			p.CaughtBy = &v.Fates[seat].By
		}
		if m := v.Motions[seat]; v.Present.Has(seat) {
			p.Body = &body{v.Positions[seat], m.Facing, m.Moving, m.Sneaking}
		}
		out.Players = append(out.Players, p)
	}
	return json.Marshal(out)
}
