// Package snake is Tiled Snake: one snake on a board of tiles, of which each
// player sees and steers only their own.
//
// The state is simply a [View] that holds every tile, plus the dice. Stepping
// and predicting are therefore one routine, run with more or less knowledge.
//
// A press is a [grid.Dir]. Nothing is held.
package snake

import (
	"time"

	"lancade/games"
)

// TickRate is in ticks per second. The snake steps once in several ticks.
const TickRate = 60

const (
	maxSeats   = 16
	minTile    = 8
	maxTile    = 32
	maxLength  = maxSeats * maxTile * maxTile
	maxLives   = 9
	maxPortion = 4 // pieces of food for every two players
	maxFood    = maxSeats * maxPortion / 2

	foodPoints = 10
	// pointsPerSpeedUp takes a tick off the period, down to half of its start.
	pointsPerSpeedUp = 15 * foodPoints

	// All in ticks.
	slowestPeriod = 12
	maxHold       = TickRate / 5 // the head waits at most 200 ms at a border
	crashPause    = TickRate     // the wreck stays on show
	restartPause  = TickRate * 3 / 2
)

// The settings, as indexes into games.Values.
const (
	speedSetting = iota
	lengthSetting
	foodSetting
	livesSetting
	tileSetting
	patternSetting
)

// startPeriod returns the ticks per step for a choice of speed.
func startPeriod(speed int) int { return [...]int{slowestPeriod, 10, 8, 6}[speed] }

// Game returns the game's declaration.
func Game() *games.Game {
	return &games.Game{
		ID:      "snake",
		Title:   "Tiled Snake",
		Tagline: "One snake, many screens",
		HowTo: [2]string{
			"Feed one snake together. You see only your own tile.",
			"Steer while it is yours, and shout where it goes next.",
		},
		TickRate: TickRate, MinSeats: 1, MaxSeats: maxSeats,
		Others: games.CarriedForward, Outro: 4 * time.Second,
		Settings: games.Settings{
			speedSetting: {
				Key: "speed", Label: "Speed", Choices: []string{"calm", "steady", "brisk", "wild"}, Default: 1,
				Help: "5, 6, 7.5 or 10 cells a second at first. It rises with the score, up to double.",
			},
			lengthSetting: {
				Key: "length", Label: "Start length", Min: 1, Max: maxLength, Default: 24,
				Help: "Longer is harder, and keeps more players busy. Cut to what fits the board.",
			},
			foodSetting: {
				Key: "food", Label: "Food", Min: 1, Max: maxPortion, Default: 1,
				Help: "Pieces on the board for every two players.",
			},
			livesSetting: {
				Key: "lives", Label: "Lives", Min: 1, Max: maxLives, Default: 3,
				Help: "Crashes until the game ends. The score stays after each.",
			},
			tileSetting: {
				Key: "tile", Label: "Tile size", Min: minTile, Max: maxTile, Multiple: 2, Default: 16,
				Help: "Cells along a tile. Even, so that the snake can always fill the board.",
			},
			patternSetting: {
				Key: "pattern", Label: "Pattern", Choices: []string{Zigzag: "zigzag", Row: "row"},
				Help: "Zigzag grows a square. Row suits laptops side by side.",
			},
		},
		NewState:   func(setup games.Setup) games.State { return newState(setup) },
		NewView:    func() games.View { return new(View) },
		Neighbours: neighbours,
		NewBot:     newBot,
	}
}
