package snake

import (
	"encoding/json"

	"lancade/games"
	"lancade/games/grid"
)

// The view as scripts read it. What the seat does not know is null.
type (
	viewJSON struct {
		Seat        games.Seat            `json:"seat"`
		Size        int                   `json:"size"`
		Neighbours  map[string]games.Seat `json:"neighbours"`
		Score       int                   `json:"score"`
		Length      int                   `json:"length"`
		Lives       int                   `json:"lives"`
		Period      int                   `json:"period"`
		Phase       string                `json:"phase"`
		Head        *headJSON             `json:"head"`
		Body        []Segment             `json:"body"`
		Food        []grid.Point          `json:"food"`
		HeadMarker  *grid.Point           `json:"head_marker"`
		Entry       *entryJSON            `json:"entry"`
		Exit        *exitJSON             `json:"exit"`
		FoodMarkers []grid.Point          `json:"food_markers"`
		Crashes     []crashJSON           `json:"crashes"`
		NextStep    int                   `json:"next_step,omitempty"`
		Growing     bool                  `json:"growing,omitempty"`
		// Whole is the entire board, with cells counted from its corner.
		Whole *wholeJSON `json:"board,omitempty"`
	}
	headJSON struct {
		grid.Point
		Heading grid.Dir `json:"heading"`
	}
	entryJSON struct {
		headJSON
		Tick int `json:"tick"`
	}
	exitJSON struct {
		Side grid.Dir `json:"side"`
		Tick int      `json:"tick"`
	}
	crashJSON struct {
		headJSON
		Seat games.Seat `json:"seat"`
		Wall bool       `json:"wall"`
	}
	wholeJSON struct {
		Head headJSON     `json:"head"`
		Body []Segment    `json:"body"`
		Food []grid.Point `json:"food"`
	}
)

func (p Phase) String() string {
	return [...]string{"moving", "poised", "blocked", "crashed", "lost", "won"}[p]
}

// MarshalJSON implements [json.Marshaler].
func (v *View) MarshalJSON() ([]byte, error) {
	out := viewJSON{
		Seat: v.Seat, Size: v.Board.Size, Neighbours: map[string]games.Seat{},
		Score: v.Score, Length: v.Length, Lives: v.Lives, Period: v.Period, Phase: v.Phase.String(),
		Body: []Segment{}, Food: []grid.Point{}, FoodMarkers: append([]grid.Point{}, v.FoodMarkers...),
		Crashes: []crashJSON{}, NextStep: v.NextStep, Growing: v.Growing,
	}
	if v.Seat >= 0 {
		out.Body, out.Food = append(out.Body, v.Tiles[v.Seat].Body...), append(out.Food, v.Tiles[v.Seat].Food...)
		for _, side := range grid.Dirs() {
			if seat, ok := v.Board.Neighbour(v.Seat, side); ok {
				out.Neighbours[side.String()] = seat
			}
		}
	}
	if v.Steering() {
		out.Head = &headJSON{v.Head.Cell, v.Head.Heading}
	}
	if v.HeadNear {
		out.HeadMarker = &v.HeadMarker
	}
	if v.Incoming() {
		out.Entry = &entryJSON{headJSON{v.Entry.Cell, v.Entry.Heading}, v.Entry.Tick}
	} else if v.Entry.Coming {
		out.Exit = &exitJSON{v.Entry.Heading, v.Entry.Tick}
	}
	for _, crash := range v.Crashes {
		out.Crashes = append(out.Crashes, crashJSON{headJSON{crash.Cell, crash.Heading}, crash.Seat, crash.Wall})
	}
	if v.Seat == games.Watcher {
		out.Whole = v.whole()
	}
	return json.Marshal(out)
}

func (v *View) whole() *wholeJSON {
	whole := &wholeJSON{Head: headJSON{v.Board.Global(v.Head.Spot), v.Head.Heading}, Food: []grid.Point{}}
	for seat, tile := range v.Tiles {
		corner := v.Board.Global(Spot{Seat: games.Seat(seat)})
		for _, segment := range tile.Body {
			segment.Point = corner.Add(segment.Point)
			whole.Body = append(whole.Body, segment)
		}
		for _, food := range tile.Food {
			whole.Food = append(whole.Food, corner.Add(food))
		}
	}
	return whole
}
