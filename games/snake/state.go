package snake

import (
	"cmp"
	"slices"

	"lancade/games"
	"lancade/games/dice"
	"lancade/games/grid"
	"lancade/games/wire"
)

// state is the view of one who sees every tile, and what only the server does:
// chance, speed and lives.
type state struct {
	View
	settings games.Values
	dice     dice.Dice
	restart  int // the tick at which a wreck gives way to a new snake
}

func newState(setup games.Setup) *state {
	values := setup.Settings
	s := &state{settings: values, dice: dice.New(setup.Seed)}
	s.Board = Board{Seats: setup.Seats, Size: values[tileSetting], Pattern: Pattern(values[patternSetting])}
	s.Seat, s.Lives, s.Period = games.Watcher, values[livesSetting], startPeriod(values[speedSetting])
	s.clearTiles()
	s.start(s.Period)
	return s
}

// start lays out a new snake that takes its first step after some ticks.
func (s *state) start(pause int) {
	s.lay(s.settings[lengthSetting])
	s.Phase, s.Entry, s.Growing = Poised, Entry{}, false
	// The last step is put a period back, so the head is drawn at rest.
	s.Stepped, s.NextStep = max(s.Tick-s.Period, 0), s.Tick+pause
	s.feed()
}

// Step implements [games.State].
func (s *state) Step(inputs []games.Input) {
	for seat, in := range inputs {
		s.press(games.Seat(seat), grid.DirOf(in.Press))
	}
	score := s.Score
	s.advance()
	switch {
	case s.Phase == Blocked:
		s.crash()
	case s.Phase == Crashed && s.Tick >= s.restart:
		s.start(restartPause)
	case s.Score > score && s.Length == s.Board.cells():
		s.Phase, s.Entry = Won, Entry{}
	case s.Stepped == s.Tick:
		s.feed()
		first := startPeriod(s.settings[speedSetting])
		s.Period = max(first-s.Score/pointsPerSpeedUp, first/2)
	}
	// Last, so that this tick went as a view of the one before predicts it.
	for seat, in := range inputs {
		s.Notice[seat] = in.Lag
	}
}

func (s *state) crash() {
	_, open := s.Board.step(s.Head.Spot, s.Head.Heading)
	s.Crashes = append(s.Crashes, Crash{Spot: s.Head.Spot, Heading: s.Head.Heading, Wall: !open})
	s.Lives--
	s.Phase, s.restart = Crashed, s.Tick+crashPause
	if s.Lives == 0 {
		s.Phase = Lost
	}
}

// feed tops up the food, each piece on any free cell of the board.
func (s *state) feed() {
	missing, free := (s.Board.Seats+1)/2*s.settings[foodSetting], s.Board.cells()
	for _, tile := range s.Tiles {
		missing -= len(tile.Food)
		free -= len(tile.Food) + len(tile.Body)
	}
	for ; missing > 0 && free > 0; missing, free = missing-1, free-1 {
		nth := s.dice.Below(free)
		for seat := range s.Tiles {
			tile := &s.Tiles[seat]
			room := s.Board.Tile().Cells() - len(tile.Body) - len(tile.Food)
			if nth < room {
				tile.Food = append(tile.Food, tile.freeCell(s.Board.Tile(), nth))
				break
			}
			nth -= room
		}
	}
}

// freeCell returns the nth cell that holds neither snake nor food.
func (t *Tile) freeCell(size grid.Size, nth int) grid.Point {
	var taken [maxTile * maxTile]bool
	for _, segment := range t.Body {
		taken[size.Index(segment.Point)] = true
	}
	for _, food := range t.Food {
		taken[size.Index(food)] = true
	}
	i := 0
	for ; taken[i] || nth > 0; i++ {
		if !taken[i] {
			nth--
		}
	}
	return size.At(i)
}

// Show implements [games.State].
func (s *state) Show(seat games.Seat, view games.View) {
	v := view.(*View)
	*v = View{
		Board: s.Board, Seat: seat, Tick: s.Tick,
		Score: s.Score, Length: s.Length, Lives: s.Lives, Period: s.Period, Phase: s.Phase, Notice: s.Notice,
		Stepped: s.Stepped, NextStep: s.NextStep, Growing: s.Growing,
		Tiles: v.Tiles, FoodMarkers: v.FoodMarkers[:0], Crashes: v.Crashes[:0],
	}
	v.clearTiles()
	for i, tile := range s.Tiles {
		if owner := games.Seat(i); v.Sees(owner) {
			tile.Body, tile.Food = append(v.Tiles[i].Body, tile.Body...), append(v.Tiles[i].Food, tile.Food...)
			v.Tiles[i] = tile
		} else if seat >= 0 {
			for _, food := range tile.Food {
				v.FoodMarkers = append(v.FoodMarkers, s.Board.marker(seat, Spot{owner, food}))
			}
		}
	}
	// In the state's order, markers would tell which tile each belongs to.
	slices.SortFunc(v.FoodMarkers, func(a, b grid.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	for _, crash := range s.Crashes {
		if v.Sees(crash.Seat) {
			v.Crashes = append(v.Crashes, crash)
		}
	}
	s.showHead(v)
	v.forgetBeat()
}

func (s *state) showHead(v *View) {
	if v.Sees(s.Head.Seat) {
		v.Head, v.Entry = s.Head, s.Entry
		if !v.Sees(s.Entry.Seat) {
			v.Entry.Turns = grid.Turns{}
		}
		return
	}
	if v.Seat >= 0 && s.Board.Place(v.Seat).Distance(s.Board.Place(s.Head.Seat)) == 1 {
		v.HeadNear, v.HeadMarker = true, s.Board.marker(v.Seat, s.Head.Spot)
	}
	if s.Entry.Coming && s.Entry.Seat == v.Seat {
		v.Entry = s.Entry
	}
}

// Result implements [games.State].
func (s *state) Result() (games.Result, bool) {
	if !s.Phase.Over() {
		return games.Result{}, false
	}
	result := games.Result{Points: slices.Repeat([]int{s.Score}, s.Board.Seats), Final: true, Verdict: games.TeamLost}
	if s.Phase == Won {
		result.Verdict = games.TeamWon
	}
	return result, true
}

// Disguise implements [games.State]. On other tiles it moves the body about and
// slides head and food along the lines that their markers leave open.
func (s *state) Disguise(seat games.Seat, d *dice.Dice) {
	s.dice = dice.New(d.Seed())
	if seat == games.Watcher {
		return
	}
	anywhere := func() grid.Point { return s.Board.Tile().At(d.Below(s.Board.Tile().Cells())) }
	slide := func(at Spot) grid.Point {
		cell := anywhere()
		if seat >= 0 && s.Board.Place(at.Seat).X == s.Board.Place(seat).X {
			cell.X = at.Cell.X
		}
		if seat >= 0 && s.Board.Place(at.Seat).Y == s.Board.Place(seat).Y {
			cell.Y = at.Cell.Y
		}
		return cell
	}
	for i := range s.Tiles {
		tile, owner := &s.Tiles[i], games.Seat(i)
		if owner == seat {
			continue
		}
		tile.HeadLeft, tile.TailLeft, tile.Eaten = d.Below(s.Tick+1), d.Below(s.Tick+1), d.Below(100)
		for j := range tile.Body {
			tile.Body[j].Point = anywhere()
		}
		for j, food := range tile.Food {
			tile.Food[j] = slide(Spot{owner, food})
		}
		d.Shuffle(tile.Food)
	}
	for i := range s.Crashes {
		if s.Crashes[i].Seat != seat {
			s.Crashes[i].Cell = anywhere()
		}
	}
	turns := grid.Turns{grid.Dirs()[d.Below(4)]}
	if s.Entry.Seat != seat {
		s.Entry.Turns = turns
	}
	if s.Head.Seat != seat {
		s.Head.Cell, s.Head.Heading, s.Head.Turns = slide(s.Head.Spot), grid.Dirs()[d.Below(4)], turns
		if tail, _ := s.tail(); tail != seat {
			s.Stepped, s.NextStep, s.Growing = d.Below(s.Tick+1), s.Tick+d.Between(1, s.Period), d.Below(2) == 0
		}
	}
}

// Code implements [wire.Value].
func (s *state) Code(c *wire.Codec) {
	board := s.Board
	s.View.Code(c)
	c.Require(s.Board == board && s.Seat == games.Watcher && s.Head.Here)
	s.dice.Code(c)
	c.Int(&s.restart, 0, games.MaxTick)
}
