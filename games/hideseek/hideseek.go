// Package hideseek is Hide and Seek: free movement in the dark.
//
// Each seat is an entity of a [World], whose components are plain slices. The
// systems are control, physics, collision, footsteps, tagging and sight. The
// server runs them for everyone. A player's prediction runs the first four for
// one entity, and so never decides a catch.
//
// What is held is a [Heading], plus [Sneak]. Nothing is pressed.
package hideseek

import (
	"time"

	"lancade/games"
)

// TickRate is in ticks per second.
const TickRate = 60

// MaxSeats is how many can play.
const MaxSeats = 16

// Lengths. A tile is 600 units, so that a unit a tick is a tenth of a tile a second.
const (
	Tile   = 600
	Radius = Tile / 3 // of a player
	// Sight is how far away a body's middle can be seen, and CoverSight the same
	// for one that stands in cover.
	Sight      = 5*Tile + Radius
	CoverSight = 2 * Tile

	hiderSpeed, hiderSneak   = 47, 31 // per tick
	seekerSpeed, seekerSneak = 55, 44
	// armsLength is the distance at which two players may touch within a tick.
	armsLength = 2*Radius + 2*seekerSpeed
)

// Times, in ticks.
const (
	HideTicks  = 10 * TickRate
	RippleLife = 2 * TickRate
	ViewEvery  = 4 // 15 views a second keep a full room within its bytes
	MaxRewind  = TickRate / 4

	stride      = TickRate      // between two footsteps
	daze        = 2 * TickRate  // before a caught player may seek
	lastStretch = 20 * TickRate // in which hiders give themselves away
	pulseEvery  = 5 * TickRate
	maxSeconds  = 900
	maxTick     = HideTicks + maxSeconds*TickRate
)

// Points, besides one for each second hidden.
const (
	CatchPoints = 25
	winPoints   = 25
)

// The settings, as indexes into games.Values.
const (
	mapSetting = iota
	timeSetting
	seekersSetting
	caughtSetting
	ghostSetting
	sizeSetting
)

// Game returns the game's declaration.
func Game() *games.Game {
	return &games.Game{
		ID:      "hideseek",
		Title:   "Hide and Seek",
		Tagline: "Footsteps in the dark",
		HowTo: [2]string{
			"Hide until the time is up, or seek and touch them all.",
			"Running leaves footsteps. Bushes hide you from afar.",
		},
		TickRate: TickRate, MinSeats: 2, MaxSeats: MaxSeats, ViewEvery: ViewEvery,
		Others: games.Interpolated, HidesFromRivals: true, Outro: 5 * time.Second,
		Settings: games.Settings{
			mapSetting: {
				Key: "map", Label: "Map",
				Choices: []string{anyMap: "any", Manor: "manor", Garden: "garden", Depot: "depot", Generated: "generated"},
				Help:    "Any draws one for each round. A generated map is new every time.",
			},
			timeSetting: {
				Key: "time", Label: "Seconds to seek", Min: 20, Max: maxSeconds, Multiple: 5, Zero: "auto",
				Help: "Auto gives more time where each seeker has more to find.",
			},
			seekersSetting: {
				Key: "seekers", Label: "Seekers", Min: 1, Max: MaxSeats / 2, Zero: "auto",
				Help: "The most in one round. Auto is one for every five players or part of five.",
			},
			caughtSetting: {
				Key: "caught", Label: "The caught", Choices: []string{"haunt", "seek"},
				Help: "They roam as ghosts, or join the seekers.",
			},
			ghostSetting: games.Toggle("ghost-sight", "Ghosts see all",
				"Turn it off if ghosts sit beside the living, or talk to them.", true),
			sizeSetting: {
				Key: "size", Label: "Generated size", Min: minRooms, Max: maxRooms, Zero: "auto",
				Help: "Rooms across a generated map, of six tiles each.",
			},
		},
		NewState: func(setup games.Setup) games.State { return newState(setup) },
		NewView:  func() games.View { return new(View) },
		NewBot:   newBot,
	}
}
