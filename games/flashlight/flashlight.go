// Package flashlight is Flashlight Tag: Battlesnake in the dark, in real time.
//
// The rules are package battlesnake's. This one adds a beat, queued steering and
// points. A press is a [grid.Dir] to queue, or a [Move]. Nothing is held.
package flashlight

import (
	"time"

	"lancade/games"
	"lancade/games/battlesnake"
	"lancade/games/grid"
)

// ID names the game.
const ID = "flashlight"

// TickRate is in ticks per second. A turn lasts several ticks.
const TickRate = 60

const (
	slowestPeriod = TickRate / 2 // ticks
	leadIn        = TickRate / 2 // ticks in which to aim, before the first turn's own
)

// The settings, as indexes into games.Values.
const (
	rulesetSetting = iota
	mapSetting
	filterSetting
	radiusSetting
	paceSetting
	sizeSetting
	roundsSetting
	skillSetting
	revealSetting
	chanceSetting
	foodSetting
	damageSetting
	shrinkSetting
)

// Game returns the game's declaration.
func Game() *games.Game {
	official := battlesnake.Official()
	return &games.Game{
		ID:      ID,
		Title:   "Flashlight Tag",
		Tagline: "Battlesnake in the dark",
		HowTo: [2]string{
			"Outlive the others. You see only your light.",
			"Eat to grow. Head to head, the longer wins.",
		},
		TickRate: TickRate, MinSeats: 1, MaxSeats: battlesnake.MaxSnakes,
		Others: games.CarriedForward, HidesFromRivals: true, Outro: 3 * time.Second,
		Presets: []games.Preset{
			{Name: "dark", Help: "A closing border, and only your own light."},
			{Name: "arcade", Help: "Corridors and tunnels in the dark.", Set: []string{"ruleset=wrapped", "map=arcade_maze", "pace=calm"}},
			{Name: "snails", Help: "Every tail leaves a trail that hurts.", Set: []string{"ruleset=standard", "map=snail_mode"}},
			{Name: "squeeze", Help: "Nobody stops growing, and the edges wrap.", Set: []string{"ruleset=wrapped_constrictor", "map=empty"}},
			{Name: "daylight", Help: "Battlesnake as it is usually played.", Set: []string{"ruleset=standard", "filter=none"}},
		},
		Settings: games.Settings{
			rulesetSetting: {
				Key: "ruleset", Label: "Rules", Choices: battlesnake.RulesetNames(), Default: int(battlesnake.Royale),
				Help: "Royale closes in on open maps, wrapped joins the edges, constrictors always grow, solo ends with none alive.",
			},
			mapSetting: {
				Key: "map", Label: "Map", Choices: battlesnake.MapNames(),
				Help: "Where food and hazards come. With company, the solo maze gives way to the arcade maze.",
			},
			filterSetting: {
				Key: "filter", Label: "Darkness", Choices: battlesnake.FilterNames(), Default: 1,
				Help: "With none, everyone sees the whole board.",
			},
			radiusSetting: {
				Key: "radius", Label: "Light", Min: 1, Max: 20, Default: battlesnake.DefaultRadius,
				Help: "How many moves from your head the flashlight reaches.",
			},
			paceSetting: {
				Key: "pace", Label: "Pace", Choices: []string{"slow", "calm", "steady", "brisk", "wild"}, Default: 2,
				Help: "A turn lasts 500, 300, 200, 150 or 100 ms.",
			},
			sizeSetting: {
				Key: "size", Label: "Board", Min: 7, Max: 49, Zero: "auto",
				Help: "Squares along a side; at least 11 for over eight snakes. The arcade maze has its own.",
			},
			roundsSetting: {
				Key: "rounds", Label: "Rounds", Min: 1, Max: 15, Default: 3,
				Help: "In a match. A snake on its own plays one.",
			},
			skillSetting: {
				Key: "skill", Label: "Bots", Choices: []string{"sleepy", "human", "sharp"}, Default: 1,
				Help: "How often the built-in bots miss a turn: now and then, rarely or never.",
			},
			revealSetting: games.Toggle("reveal", "See all when out", "Players who are out see the whole board.", true),
			chanceSetting: {
				Key: "food-chance", Label: "Food chance", Max: 100, Default: official.FoodSpawnChance,
				Help: "Percent, each turn.",
			},
			foodSetting: {
				Key: "food", Label: "Least food", Max: 20, Default: official.MinimumFood,
				Help: "Pieces that are always on the board.",
			},
			damageSetting: {
				Key: "damage", Label: "Hazard damage", Min: 1, Max: battlesnake.MaxHealth, Zero: "auto",
				Help: "Health lost per hazard and turn. Auto is 14, and deadly in the mazes.",
			},
			shrinkSetting: {
				Key: "shrink", Label: "Shrink every", Min: 1, Max: 100, Default: 15,
				Help: "Turns between two steps of the royale border.",
			},
		},
		NewState: func(setup games.Setup) games.State { return newState(setup) },
		NewView:  func() games.View { return new(View) },
		NewBot:   newBot,
	}
}

// period returns the ticks per turn.
func period(values games.Values) int {
	return [...]int{slowestPeriod, 18, 12, 9, 6}[values[paceSetting]]
}

// rules fits the settings to the party. A room cannot refuse to start.
func rules(values games.Values, seats int) battlesnake.Rules {
	r := battlesnake.Rules{
		Ruleset: battlesnake.Ruleset(values[rulesetSetting]), Map: battlesnake.Map(values[mapSetting]),
		Filter:          battlesnake.Filter{Radius: values[filterSetting] * values[radiusSetting]},
		FoodSpawnChance: values[chanceSetting], MinimumFood: values[foodSetting],
		HazardDamage: values[damageSetting], ShrinkEvery: values[shrinkSetting],
	}
	side := values[sizeSetting]
	if side == 0 {
		side = [...]int{13, 15, 17, 19, 21, 23, 25, 25}[(seats-1)/2]
	}
	if seats > 8 {
		side = max(side, 11)
	}
	r.Size = grid.Size{W: side, H: side}
	if r.Map == battlesnake.SoloMaze && seats > 1 {
		r.Map = battlesnake.ArcadeMaze
	}
	if r.Map == battlesnake.ArcadeMaze {
		r.Size = grid.Size{W: battlesnake.ArcadeWidth, H: battlesnake.ArcadeHeight}
	}
	maze := r.Map == battlesnake.ArcadeMaze || r.Map == battlesnake.SoloMaze
	if r.Ruleset == battlesnake.Royale && (maze || r.Map == battlesnake.SnailMode) {
		r.Ruleset = battlesnake.Standard // or the border would replace the walls and trails
	}
	if r.HazardDamage == 0 {
		r.HazardDamage = battlesnake.Official().HazardDamage
		if maze {
			r.HazardDamage = battlesnake.MaxHealth
		}
	}
	return r
}

// Rounds returns how many rounds a match has.
func Rounds(values games.Values) int { return values[roundsSetting] }
