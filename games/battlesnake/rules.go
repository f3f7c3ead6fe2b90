// Package battlesnake is Battlesnake's rules, in three layers that stack freely:
// a [Ruleset] says what a move leads to, a [Map] places food and hazards, and a
// [Filter] says how much of the truth each snake is told.
//
// As in Battlesnake, (0, 0) is the bottom left square and Y grows upward.
package battlesnake

import (
	"fmt"
	"slices"
	"strings"

	"lancade/games"
	"lancade/games/grid"
	"lancade/games/wire"
)

// Limits of a game.
const (
	MaxSnakes  = 16
	MaxSide    = 100
	MaxHealth  = 100
	MaxSetting = 1_000_000 // of any number in Rules, either way

	maxCells = MaxSide * MaxSide
	maxDepth = 1<<16 - 1 // of hazards on one square
	// MaxLength is more than a board holds, since segments stack.
	MaxLength = 2 * maxCells
)

// Rules are all that is fixed for a game. Every snake knows them.
type Rules struct {
	Size    grid.Size
	Ruleset Ruleset
	Map     Map
	Filter  Filter

	FoodSpawnChance int // percent, give or take one: see the maps
	MinimumFood     int
	HazardDamage    int // per hazard and turn; negative heals
	ShrinkEvery     int // turns
}

// Official returns Battlesnake's defaults.
func Official() Rules {
	return Rules{Size: grid.Size{W: 11, H: 11}, FoodSpawnChance: 15, MinimumFood: 1, HazardDamage: 14, ShrinkEvery: 25}
}

// Ruleset is the layer that says what a move leads to.
type Ruleset uint8

// The rulesets.
const (
	Standard Ruleset = iota
	Solo
	Wrapped
	Constrictor
	WrappedConstrictor
	Royale
)

// RulesetNames returns the official names, by Ruleset.
func RulesetNames() []string {
	return []string{"standard", "solo", "wrapped", "constrictor", "wrapped_constrictor", "royale"}
}

func (r Ruleset) String() string { return RulesetNames()[r] }

// ParseRuleset reads a name as a person types it.
func ParseRuleset(name string) (Ruleset, error) {
	return parse[Ruleset]("the game type", RulesetNames(), name)
}

// Wraps reports whether a head that leaves by one edge enters by the opposite one.
func (r Ruleset) Wraps() bool { return r == Wrapped || r == WrappedConstrictor }

// Constricts reports whether snakes grow on every turn and never starve.
func (r Ruleset) Constricts() bool { return r == Constrictor || r == WrappedConstrictor }

func parse[T ~uint8](what string, names []string, typed string) (T, error) {
	i, err := games.Setting{Key: what, Choices: names}.Parse(typed)
	return T(i), err
}

// Check says what, if anything, keeps some snakes from playing by these rules.
func (r *Rules) Check(snakes int) error {
	if err := CheckSize(r.Size); err != nil {
		return err
	}
	for _, number := range []struct {
		name          string
		value, lo, hi int
	}{
		{"the number of snakes", snakes, 1, MaxSnakes},
		{"foodSpawnChance", r.FoodSpawnChance, 0, 100},
		{"minimumFood", r.MinimumFood, 0, MaxSetting},
		{"hazardDamagePerTurn", r.HazardDamage, -MaxSetting, MaxSetting},
		{"shrinkEveryNTurns", r.ShrinkEvery, 1, MaxSetting},
	} {
		if number.value < number.lo || number.value > number.hi {
			return fmt.Errorf("%s must be from %d to %d, not %d", number.name, number.lo, number.hi, number.value)
		}
	}
	return r.Map.layer().check(r.Size, snakes)
}

// CheckSize says whether a board can have a size.
func CheckSize(size grid.Size) error {
	if min(size.W, size.H) < 1 || max(size.W, size.H) > MaxSide {
		return fmt.Errorf("width and height must be from 1 to %d, not %d and %d", MaxSide, size.W, size.H)
	}
	return nil
}

// Title names the three layers for people, as in "Royale · Standard map · Flashlight 5".
func (r *Rules) Title() string {
	words := []string{r.Ruleset.String(), strings.TrimSuffix(r.Map.String(), "_mode"), "lights on"}
	if !slices.Contains([]Map{ArcadeMaze, SoloMaze}, r.Map) {
		words[1] += " map"
	}
	if r.Filter.Hides() {
		words[2] = fmt.Sprint(r.Filter, " ", r.Filter.Radius)
	}
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + strings.ReplaceAll(word[1:], "_", " ")
	}
	return strings.Join(words, " · ")
}

// Code implements [wire.Value].
func (r *Rules) Code(c *wire.Codec) {
	c.Int(&r.Size.W, 1, MaxSide)
	c.Int(&r.Size.H, 1, MaxSide)
	c.Int(&r.Ruleset, Standard, Royale)
	c.Int(&r.Map, StandardMap, SnailMode)
	c.Int(&r.Filter.Radius, 0, MaxRadius)
	c.Int(&r.FoodSpawnChance, 0, 100)
	c.Int(&r.MinimumFood, 0, MaxSetting)
	c.Signed(&r.HazardDamage, MaxSetting)
	c.Int(&r.ShrinkEvery, 1, MaxSetting)
}
