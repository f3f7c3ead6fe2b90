package dragons

import (
	"os"
	"strings"
	"testing"

	"lancade/games/grid"
	"lancade/games/wire"
)

func mapped(t *testing.T, text string, seats int) *state {
	gameMap, err := readMap([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	first := setup(t, seats, 1)
	first.Map = gameMap
	return newState(first)
}

func TestTheManualsMapSetsBoardAndDragons(t *testing.T) {
	text, err := os.ReadFile("../../docs/maps/crossroads.json")
	if err != nil {
		t.Fatal(err)
	}
	s := mapped(t, string(text), 2)
	expect(t, "width, height and dragons", [3]int{s.Board.W, s.Board.H, s.DragonsLeft}, [3]int{21, 21, 5})
	expect(t, "a dragon in full", s.Dragons[1].Unit, unit(10, 4, 60, 60, 8))
	if d := s.Dragons[3]; d.Point != at(4, 10) || d.Health < 50 || d.Attack < 5 {
		t.Errorf("a dragon left to the dice is %+v", d)
	}
}

func TestAKnightOnALairMakesWayForTheNextWave(t *testing.T) {
	s := mapped(t, `{"dragons": [{"x": 3, "y": 3}]}`, 1)
	s.Dragons[0].Health, s.Knights[0].Point = 0, at(3, 3)
	s.index()
	s.run(1 + lull)
	_, d := s.At(at(3, 3))
	if k := s.Knights[0]; s.Wave != 2 || d == nil || k.Health == 0 || k.Distance(d.Point) <= Reach {
		t.Errorf("in wave %d the dragon is %+v and the knight %+v", s.Wave, d, k)
	}
}

func TestAMapReadsAlikeHoweverItIsTyped(t *testing.T) {
	want := string(wire.Encode(&arena{board: grid.Size{W: 25, H: 25}, lairs: []Unit{{Point: at(3, 4), Full: 80}}}))
	for _, text := range []string{
		`{"dragons":[{"x":3,"y":4,"health":80}]}`,
		"\r\n{ \"Dragons\" : [ {\"HEALTH\": 80.0, \"Y\": \"4\", \"X\": 3, \"attack\": null} ],\r\n\t\"width\": 25 }\r\n",
	} {
		got, err := readMap([]byte(text))
		if err != nil || string(got) != want {
			t.Errorf("%s gave %v, %v", text, got, err)
		}
	}
}

func TestAMistakeInAMapNamesItsPlace(t *testing.T) {
	const head = "{\"dragons\": [\n  {\"x\": 1, \"y\": 1},\n  "
	for text, want := range map[string]string{
		``:                                  "line 1, column 1: this is not JSON",
		`[]`:                                "line 1, column 1: the map must be an object",
		`{}`:                                "line 1, column 1: the map has no dragons",
		`{"dragons": 5}`:                    "line 1, column 13: dragons must be a list",
		`{"width": 9}`:                      "line 1, column 11: width must be a whole number from 10 to 128, not 9",
		`{"size": 30}`:                      `line 1, column 2: the map has no "size": choose from width, height, dragons`,
		head + `]}`:                         "line 3, column 3: this is not JSON",
		head + `[2, 2]]}`:                   "line 3, column 3: dragon 2 must be an object",
		head + `{"x": 2}]}`:                 "line 3, column 3: dragon 2 needs both x and y",
		head + `{"x": 2, "X": 3}]}`:         `line 3, column 12: dragon 2 has "x" twice`,
		head + `{"x": 2.5}]}`:               "line 3, column 9: x of dragon 2 must be a whole number",
		head + `{"x": "NaN"}]}`:             "line 3, column 9: x of dragon 2 must be a whole number",
		head + `{"hp": 60}]}`:               `line 3, column 4: dragon 2 has no "hp"`,
		head + `{"health": 101}]}`:          "line 3, column 14: health of dragon 2 must be a whole number from 50 to 100, not 101",
		head + `{"x": 25, "y": 0}]}`:        "line 3, column 3: dragon 2 is off the board: x runs from 0 to 24",
		head + `{"x": 1, "y": 1}]}`:         "line 3, column 3: dragon 2 is on the same cell as dragon 1",
		head + `{"x": 2, "y": 2}]}` + "\n}": "line 4, column 1: this is not JSON",
	} {
		if _, err := readMap([]byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s\ngave %v\nwant %s", text, err, want)
		}
	}
}

func FuzzMap(f *testing.F) {
	f.Add([]byte(`{"width": 10, "dragons": [{"x": 3, "y": 4, "health": 80, "attack": "7"}]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		if encoded, err := readMap(text); err == nil && wire.Decode(encoded, new(arena)) != nil {
			t.Error("the map was accepted, and does not decode")
		}
	})
}
