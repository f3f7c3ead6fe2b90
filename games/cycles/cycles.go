// Package cycles is Light Cycles: ride, leave a wall, and be the last one riding.
//
// Nothing is hidden, so the state is a [View] plus the dice, and stepping and
// predicting are one routine. Only the step declares a death.
//
// A press is a [grid.Dir], [TurnLeft] or [TurnRight]. [Boost] and [Destruct] are held.
package cycles

import (
	"time"

	"lancade/games"
	"lancade/games/grid"
)

// TickRate is in ticks per second.
const TickRate = 60

// CellLength is the unit of distance. It equals the tick rate, so that a speed
// in cells a second is also the distance covered in a tick.
const CellLength = TickRate

// The presses beside the four directions.
const (
	TurnLeft = uint16(grid.Left) + 1 + iota
	TurnRight
)

// The controls that are held.
const (
	Boost uint16 = 1 << iota
	Destruct
)

// Fuel, of which a tick refills one. A full tank boosts for 2 s and fills in 6.
const (
	FullTank = 6 * TickRate
	burnRate = 3
)

// Times, in ticks.
const (
	FuseTime    = TickRate // for which Destruct must be held
	EffectTime  = 4 * TickRate
	closingTime = 30 * TickRate // for the border to reach the middle
	decayDelay  = 2 * TickRate
	pickupEvery = 3 * TickRate / 2
)

const (
	maxSeats    = 16
	minSide     = 32
	maxSide     = 250 // so that a coordinate is a byte
	boostFactor = 2
	maxSpeed    = CellLength / boostFactor // nothing moves two cells in a tick
	maxClosing  = 90                       // seconds
	maxTarget   = 999
	maxPickups  = maxSeats + 2

	// survivalBonus is in seconds. When time is the score, it is what a win or a
	// kill is worth: the winner has ridden no longer than the runner-up.
	survivalBonus = 5
)

// The settings, as indexes into games.Values.
const (
	targetSetting = iota
	speedSetting
	botsSetting
	vanishSetting
	survivalSetting
	bountySetting
	decaySetting
	grindSetting
	pickupsSetting
	closingSetting
	widthSetting
	heightSetting
)

// Game returns the game's declaration.
func Game() *games.Game {
	return &games.Game{
		ID:      "cycles",
		Title:   "Light Cycles",
		Tagline: "Last one riding wins",
		HowTo: [2]string{
			"Never stop, leave a wall, and touch none.",
			"Boost ahead of a rival, then cut across.",
		},
		TickRate: TickRate, MinSeats: 2, MaxSeats: maxSeats,
		Others: games.CarriedForward, Outro: 1400 * time.Millisecond,
		Settings: settings(),
		Presets: []games.Preset{
			{Name: "classic", Help: "Walls stay, and only winning scores."},
			{Name: "arcade", Help: "Pickups, points for kills, and the fallen leave no wall.", Set: []string{"pickups=on", "bounty=on", "vanish=on"}},
			{Name: "comets", Help: "Fast, with walls that fade behind you.", Set: []string{"speed=18", "decay=fast", "vanish=on", "bounty=on"}},
			{Name: "grinder", Help: "Hug a wall to boost.", Set: []string{"grind=on", "bounty=on"}},
			{Name: "endurance", Help: "Every second alive counts.", Set: []string{"survival=on", "closing=60"}},
		},
		NewState: func(setup games.Setup) games.State { return newState(setup) },
		NewView:  func() games.View { return new(View) },
		NewBot:   newBot,
	}
}

func settings() games.Settings {
	return games.Settings{
		targetSetting: {
			Key: "target", Label: "Target score", Min: 1, Max: maxTarget, Zero: "auto",
			Help: "Reach it with a clear lead to win the match. Auto is about five won rounds.",
		},
		speedSetting: {
			Key: "speed", Label: "Speed", Min: 6, Max: maxSpeed, Default: 14,
			Help: "Cells a second. Boost doubles it.",
		},
		botsSetting: {
			Key: "bots", Label: "Bots", Choices: []string{easy: "easy", normal: "normal", hard: "hard"}, Default: normal,
			Help: "Easy dodges walls, normal avoids dead ends, and hard fights for territory.",
		},
		vanishSetting:   games.Toggle("vanish", "Walls vanish", "A crashed player's wall disappears.", false),
		survivalSetting: games.Toggle("survival", "Time is score", "A point for each second alive, and 5 more for the winner.", false),
		bountySetting:   games.Toggle("bounty", "Points for kills", "A rival who dies on your wall is worth as much as a win.", false),
		decaySetting: {
			Key: "decay", Label: "Wall decay", Choices: []string{"off", "slow", "fast"},
			Help: "Walls wear away from their old end, at a quarter or a half of the speed.",
		},
		grindSetting:   games.Toggle("grind", "Wall boost", "Boost works only beside a wall.", false),
		pickupsSetting: games.Toggle("pickups", "Pickups", "Nitro and the eraser help. Sludge and leaks do not.", false),
		closingSetting: {
			Key: "closing", Label: "Border closes", Min: 10, Max: maxClosing, Multiple: 5, Zero: "never", Default: 30,
			Help: "Seconds until the border starts to close in, so that nobody waits long.",
		},
		widthSetting: {
			Key: "width", Label: "Width", Min: minSide, Max: maxSide, Zero: "auto",
			Help: "In cells. Auto suits the number of players.",
		},
		heightSetting: {
			Key: "height", Label: "Height", Min: minSide, Max: maxSide, Zero: "auto",
			Help: "In cells. Auto suits the number of players.",
		},
	}
}
