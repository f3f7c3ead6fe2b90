package flashlight

import (
	"encoding/json"

	"lancade/games/battlesnake"
	"lancade/games/grid"
)

// The view as scripts read it. What the seat does not know is null.
type (
	viewJSON struct {
		You         *int                `json:"you"`
		Turn        int                 `json:"turn"`
		Period      int                 `json:"period"`
		Width       int                 `json:"width"`
		Height      int                 `json:"height"`
		Ruleset     string              `json:"ruleset"`
		Map         string              `json:"map"`
		Filter      string              `json:"filter"`
		Radius      int                 `json:"radius,omitempty"`
		Whole       bool                `json:"whole"`
		Over        bool                `json:"over"`
		Move        grid.Dir            `json:"move,omitempty"`
		Snakes      []snakeJSON         `json:"snakes"`
		Food        []battlesnake.Cell  `json:"food"`
		Hazards     []battlesnake.Patch `json:"hazards"`
		Annotations []battlesnake.Mark  `json:"annotations,omitempty"`
	}
	snakeJSON struct {
		Seat   int                `json:"seat"`
		Head   *battlesnake.Cell  `json:"head"`
		Body   []battlesnake.Cell `json:"body"`
		Length *int               `json:"length"`
		Health *int               `json:"health"`
		Cause  string             `json:"eliminated_cause,omitempty"`
		By     *int               `json:"eliminated_by,omitempty"`
	}
)

func known[T any](value T, is bool) *T {
	if !is {
		return nil
	}
	return &value
}

// MarshalJSON implements [json.Marshaler].
func (v *View) MarshalJSON() ([]byte, error) {
	out := viewJSON{
		You: known(v.You, v.You != battlesnake.Nobody), Turn: v.Turn, Period: v.Period, Width: v.Size.W, Height: v.Size.H,
		Ruleset: v.Ruleset.String(), Map: v.Map.String(), Filter: v.Filter.String(), Radius: v.Filter.Radius,
		Whole: v.Whole, Over: v.Over, Move: v.Steering.Next(), Snakes: []snakeJSON{}, Annotations: v.Marks,
		Food: append([]battlesnake.Cell{}, v.Food...), Hazards: append([]battlesnake.Patch{}, v.Hazards...),
	}
	for _, s := range v.Snakes {
		out.Snakes = append(out.Snakes, snakeJSON{
			Seat: s.ID, Head: known(s.Head(), !s.Headless), Body: s.Body,
			Length: known(len(s.Body), s.Whole), Health: known(s.Health, s.Whole),
			Cause: s.Fate.Cause.String(), By: known(s.Fate.By, s.Fate.Credited()),
		})
	}
	return json.Marshal(out)
}
