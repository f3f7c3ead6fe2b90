// Package dragons is Dragon Arena: a party of knights, from one to a thousand,
// against waves of dragons on a grid.
//
// The state is a [View] of the whole board, plus the dice. A knight therefore
// acts through the same code in a step and in a prediction.
//
// A press is an [Order]. What is held is a [Stance].
package dragons

import (
	"time"

	"lancade/games"
)

// Ticks and views per second. A server's work is mostly packets, and few are
// enough here: a player's own deeds are predicted, and a dragon's are announced.
const (
	TickRate = 20
	ViewRate = 5
)

// Distances, in steps.
const (
	Reach     = 2 // of a sword, and of a dragon
	HealReach = 5
	// Sight is the side of the square that a player is sent: the usual board.
	Sight = 25
)

const (
	minHealth, maxHealth             = 10, 20
	minAttack, maxAttack             = 1, 10
	minDragonHealth, maxDragonHealth = 50, 100
	minDragonAttack, maxDragonAttack = 5, 20

	minSide, maxSide = 10, 128
	maxDragons       = 1000
	maxWaves         = 20
	maxLeaders       = 8

	knightsInSight   = 100 // the crowd that fills the usual board
	knightsPerDragon = 5
	cellsPerDragon   = 8 // at the least, so that there is ground to stand on

	// All in ticks.
	slowestInterval = TickRate
	lull            = 3 * TickRate     // between waves
	landing         = TickRate         // before a new dragon takes aim
	recovery        = TickRate * 2 / 5 // between a dragon's blow and its next aim
)

// The settings, as indexes into games.Values.
const (
	wavesSetting = iota
	temperSetting
	paceSetting
	dragonsSetting
	boardSetting
	botsSetting
)

// The kinds of bot.
const (
	wary = iota
	reckless
)

// interval returns the ticks between a knight's actions for a choice of pace.
// None is shorter than the gap between views, so every deed is seen.
func interval(pace int) int { return [...]int{slowestInterval, 10, 6, 4}[pace] }

// grace returns the ticks that a warning lasts beyond one action interval. It
// must cover the wait for a view, the round trip and a person's reaction.
func grace(temper, wave int) int { return [...]int{22, 15, 12}[temper] - min(wave-1, 4) }

// Game returns the game's declaration.
func Game() *games.Game {
	return &games.Game{
		ID:      "dragons",
		Title:   "Dragon Arena",
		Tagline: "Slay them together",
		HowTo: [2]string{
			"Slay every dragon. Step off the cells that glow.",
			"Strike from two cells away, and heal friends from five.",
		},
		TickRate: TickRate, MinSeats: 1, MaxSeats: games.MaxSeats,
		ViewEvery: TickRate / ViewRate, Others: games.CarriedForward,
		DropIn: true, Vast: true, Outro: 3 * time.Second,
		Settings: games.Settings{
			wavesSetting: {
				Key: "waves", Label: "Waves", Min: 1, Max: maxWaves, Zero: "endless", Default: 5,
				Help: "Each is larger and quicker than the last, and brings the fallen back.",
			},
			temperSetting: {
				Key: "temper", Label: "Temper", Choices: []string{"drowsy", "fierce", "furious"}, Default: 1,
				Help: "How little warning a dragon gives.",
			},
			paceSetting: {
				Key: "pace", Label: "Pace", Choices: []string{"slow", "calm", "steady", "brisk"}, Default: 2,
				Help: "A knight acts every 1,000, 500, 300 or 200 ms.",
			},
			dragonsSetting: {
				Key: "dragons", Label: "Dragons", Min: 1, Max: maxDragons, Zero: "auto",
				Help: "In the first wave. Auto is one for every five knights. Cut to what fits the board.",
			},
			boardSetting: {
				Key: "board", Label: "Board size", Min: minSide, Max: maxSide, Default: Sight,
				Help: "Cells along a side. 25 holds 100 knights, and the board grows for a larger party.",
			},
			botsSetting: {
				Key: "bots", Label: "Bots", Choices: []string{wary: "wary", reckless: "reckless"},
				Help: "Wary bots step away from a blow that would kill them. Reckless ones never do.",
			},
		},
		ReadMap:  readMap,
		NewState: func(setup games.Setup) games.State { return newState(setup) },
		NewView:  func() games.View { return new(View) },
		NewBot:   newBot,
	}
}
