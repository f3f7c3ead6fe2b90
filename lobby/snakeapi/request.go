// Package snakeapi is Battlesnake's HTTP API: calling other people's bots, from
// a room or the command line, and offering our own.
package snakeapi

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"lancade/games/battlesnake"
	"lancade/games/grid"
)

// Request is the body of /start, /move and /end.
type Request struct {
	Game  Game  `json:"game"`
	Turn  int   `json:"turn"`
	Board Board `json:"board"`
	You   Snake `json:"you"`
}

// Game is the part of a request that no turn and no filter changes.
type Game struct {
	ID      string `json:"id"`
	Ruleset struct {
		Name     string   `json:"name"`
		Version  string   `json:"version"`
		Settings settings `json:"settings"`
	} `json:"ruleset"`
	Map     string `json:"map"`
	Timeout int    `json:"timeout"` // milliseconds
	Source  string `json:"source"`
	// Filter is our one addition, and is left out when there is none.
	Filter filter `json:"filter,omitzero"`
}

type filter struct {
	Name       string `json:"name"`
	ViewRadius int    `json:"viewRadius"`
}

type settings struct {
	FoodSpawnChance     int    `json:"foodSpawnChance"`
	MinimumFood         int    `json:"minimumFood"`
	HazardDamagePerTurn int    `json:"hazardDamagePerTurn"`
	HazardMap           string `json:"hazardMap"`
	HazardMapAuthor     string `json:"hazardMapAuthor"`
	Royale              struct {
		ShrinkEveryNTurns int `json:"shrinkEveryNTurns"`
	} `json:"royale"`
	Squad struct {
		AllowBodyCollisions bool `json:"allowBodyCollisions"`
		SharedElimination   bool `json:"sharedElimination"`
		SharedHealth        bool `json:"sharedHealth"`
		SharedLength        bool `json:"sharedLength"`
	} `json:"squad"`
}

// Board is what a snake is told of the board. Hazards repeat where they stack.
type Board struct {
	Height  int          `json:"height"`
	Width   int          `json:"width"`
	Snakes  []Snake      `json:"snakes"`
	Food    []grid.Point `json:"food"`
	Hazards []grid.Point `json:"hazards"`
}

// Snake is what a snake is told of itself or another. A filter leaves a rival
// with a length and health of 0, and with its head at (-1, -1) if that is dark.
type Snake struct {
	ID      string       `json:"id"`
	Name    string       `json:"name"`
	Latency string       `json:"latency"` // milliseconds
	Health  int          `json:"health"`
	Body    []grid.Point `json:"body"`
	Head    grid.Point   `json:"head"`
	Length  int          `json:"length"`
	Shout   string       `json:"shout"`
	Squad   string       `json:"squad"`
	Look    Look         `json:"customizations"`
}

// Look is how a bot wishes to be drawn.
type Look struct {
	Colour string `json:"color"`
	Head   string `json:"head"`
	Tail   string `json:"tail"`
}

func hiddenHead() grid.Point { return grid.Point{X: -1, Y: -1} }

// Player is who a snake is, whatever the board shows of it.
type Player struct {
	ID, Name string
	Look     Look
	Latency  time.Duration // of its last move
}

// NewGame describes a game to its snakes.
func NewGame(id string, rules *battlesnake.Rules, timeout time.Duration) Game {
	g := Game{ID: id, Map: rules.Map.String(), Timeout: int(timeout.Milliseconds())}
	g.Ruleset.Name, g.Ruleset.Version = rules.Ruleset.String(), "cli"
	s := &g.Ruleset.Settings
	s.FoodSpawnChance, s.MinimumFood, s.HazardDamagePerTurn = rules.FoodSpawnChance, rules.MinimumFood, rules.HazardDamage
	s.Royale.ShrinkEveryNTurns = rules.ShrinkEvery
	if rules.Filter.Hides() {
		g.Filter = filter{rules.Filter.String(), rules.Filter.Radius}
	}
	return g
}

// NewRequest puts a sight into Battlesnake's words. It has nothing else to go
// by, so it can tell no more than the sight does.
func NewRequest(game Game, players []Player, sight *battlesnake.Sight) *Request {
	r := &Request{Game: game, Turn: sight.Turn, Board: Board{
		Width: sight.Size.W, Height: sight.Size.H, Food: points(sight.Food),
		Snakes: make([]Snake, 0, len(sight.Snakes)), Hazards: make([]grid.Point, 0, len(sight.Hazards)),
	}}
	for _, patch := range sight.Hazards {
		for range patch.Depth {
			r.Board.Hazards = append(r.Board.Hazards, patch.Point())
		}
	}
	for _, seen := range sight.Snakes {
		p := &players[seen.ID]
		s := Snake{ID: p.ID, Name: p.Name, Look: p.Look, Latency: "0", Body: points(seen.Body), Head: seen.Head().Point()}
		if seen.Whole {
			// A rival's time to think would hint at what it sees.
			s.Health, s.Length, s.Latency = seen.Health, len(seen.Body), strconv.FormatInt(p.Latency.Milliseconds(), 10)
		}
		if seen.Headless {
			s.Head = hiddenHead()
		}
		if seen.Alive() {
			r.Board.Snakes = append(r.Board.Snakes, s)
		}
		if seen.ID == sight.You {
			r.You = s
		}
	}
	return r
}

func points(cells []battlesnake.Cell) []grid.Point {
	all := make([]grid.Point, len(cells))
	for i, cell := range cells {
		all[i] = cell.Point()
	}
	return all
}

// cells is the inverse of points, for those that must be on a board.
func cells(what string, size grid.Size, points []grid.Point) ([]battlesnake.Cell, error) {
	all := make([]battlesnake.Cell, len(points))
	for i, p := range points {
		if !size.Contains(p) {
			return nil, fmt.Errorf("%s at (%d, %d) is off the %dx%d board", what, p.X, p.Y, size.W, size.H)
		}
		all[i] = battlesnake.CellAt(p.X, p.Y)
	}
	return all, nil
}

// sight is the inverse of NewRequest. Snakes are numbered by their place in ids,
// which grows as new ones show. Rulesets and maps that we lack count as standard.
func (r *Request) sight(ids *[]string) (*battlesnake.Sight, error) {
	size := grid.Size{W: r.Board.Width, H: r.Board.Height}
	if err := battlesnake.CheckSize(size); err != nil {
		return nil, err
	}
	s := &battlesnake.Sight{Turn: r.Turn, Whole: r.Game.Filter.ViewRadius <= 0}
	s.Size, s.Filter.Radius = size, max(r.Game.Filter.ViewRadius, 0)
	s.HazardDamage = min(max(r.Game.Ruleset.Settings.HazardDamagePerTurn, -battlesnake.MaxHealth), battlesnake.MaxHealth)
	s.Ruleset, _ = battlesnake.ParseRuleset(r.Game.Ruleset.Name)
	s.Map, _ = battlesnake.ParseMap(r.Game.Map)

	var err error
	if s.Food, err = cells("food", size, r.Board.Food); err != nil {
		return nil, err
	}
	depths := make([]int, size.Cells())
	for _, p := range r.Board.Hazards {
		if size.Contains(p) { // the official snail_mode keeps some above the board
			depths[size.Index(p)]++
		}
	}
	for i, depth := range depths {
		if depth > 0 {
			s.Hazards = append(s.Hazards, battlesnake.Patch{Cell: s.At(i), Depth: depth})
		}
	}

	rivals := slices.DeleteFunc(slices.Clone(r.Board.Snakes), func(snake Snake) bool { return snake.ID == r.You.ID })
	for i, snake := range append([]Snake{r.You}, rivals...) {
		if !slices.Contains(*ids, snake.ID) && len(*ids) < battlesnake.MaxSnakes {
			*ids = append(*ids, snake.ID)
		}
		id := slices.Index(*ids, snake.ID)
		switch {
		case id < 0:
			return nil, fmt.Errorf("there are more than %d snakes", battlesnake.MaxSnakes)
		case len(snake.Body) == 0:
			return nil, errors.New("a snake has no body")
		case i == 0:
			s.You = id
		}
		seen := s.Add(id)
		seen.Health, seen.Whole, seen.Headless = snake.Health, s.Whole || i == 0, snake.Head == hiddenHead()
		if seen.Body, err = cells("a segment", size, snake.Body); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// parseMove reads a move, which must be spelled exactly. Anything else is None.
func parseMove(word string) grid.Dir {
	for _, move := range grid.Dirs() {
		if word == move.String() {
			return move
		}
	}
	return grid.None
}
