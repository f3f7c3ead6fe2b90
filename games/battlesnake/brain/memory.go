// Package brain is the built-in Battlesnake. It keeps a picture of the board
// that each sight corrects and that time blurs, and searches that picture.
package brain

import (
	"cmp"
	"math"
	"slices"

	"lancade/games/battlesnake"
	"lancade/games/dice"
	"lancade/games/grid"
)

// All in turns.
const (
	headMemory = 4  // a head that left the light is taken to be near for so long
	bodyMemory = 12 // and a segment to be in its place, at most
	foodLife   = 20 // food left in the dark for so long has likely fed a rival
	foodMemory = 60 // and by then is hardly worth a detour
	mealEvery  = 10 // a rival is taken to grow this often while food goes uncounted
)

const startLength = 3

// Brain plays one snake in one game.
type Brain struct {
	dice      dice.Dice
	rules     battlesnake.Rules
	turn      int
	watching  int // the turn since which it has seen all food spawn
	unchecked int // hundredths of a piece of food that are likely to have been eaten in the dark
	squares   []square
	rivals    [battlesnake.MaxSnakes]rival
	flood     flood
	budget    int // what is left of pathBudget
}

// square is what is believed of one square.
type square struct {
	freeAt int // the first turn on which a head may be here
	litAt  int // the last turn that showed it, or showed food on it
	food   bool
	depth  int      // of hazards
	next   [4]int16 // the neighbours' indexes; offBoard where there is none
}

const offBoard = -1

// rival is what is believed of another snake.
type rival struct {
	head     battlesnake.Cell
	inSight  bool // the head is
	met      bool // or has been
	located  int  // the turn on which it last was
	length   int
	measured int // the turn on which length was right
}

// New returns a brain that has seen nothing.
func New(seed dice.Seed) *Brain { return &Brain{dice: dice.New(seed)} }

// Forget drops all that the brain has seen.
func (b *Brain) Forget() {
	b.watching = math.MaxInt
	for i := range b.squares {
		b.squares[i] = square{next: b.squares[i].next}
	}
	for i := range b.rivals {
		b.rivals[i] = rival{length: startLength}
	}
}

func (b *Brain) reset(rules *battlesnake.Rules) {
	b.rules, b.squares = *rules, make([]square, rules.Size.Cells())
	b.flood.claims = make([]claim, len(b.squares))
	for i := range b.squares {
		for j, move := range grid.Dirs() {
			b.squares[i].next[j] = offBoard
			if to := rules.Next(rules.At(i), move); rules.Contains(to) {
				b.squares[i].next[j] = int16(rules.Index(to))
			}
		}
	}
	b.Forget()
}

func (b *Brain) at(c battlesnake.Cell) *square { return &b.squares[b.rules.Index(c)] }

// Observe corrects the picture by the sight of a snake that is alive.
func (b *Brain) Observe(sight *battlesnake.Sight) {
	if sight.Rules != b.rules {
		b.reset(&sight.Rules)
	}
	you := sight.Snake(sight.You)
	if b.rules.Map == battlesnake.SoloMaze && you.Health == battlesnake.MaxHealth {
		b.Forget() // a meal builds a new maze
	}
	elapsed := max(sight.Turn-b.turn, 0)
	b.turn, b.watching = sight.Turn, min(b.watching, sight.Turn)
	b.unchecked = 0
	for y := range b.rules.Size.H {
		for x := range b.rules.Size.W {
			c := battlesnake.CellAt(x, y)
			switch sq := b.at(c); {
			case sight.Whole || b.rules.Filter.Shows(b.rules.Distance(you.Head(), c)):
				if sq.food && c != you.Head() && !slices.Contains(sight.Food, c) {
					b.creditMeal(c)
				}
				*sq = square{litAt: b.turn, next: sq.next}
			case sq.food:
				b.unchecked += min(100*(b.turn-sq.litAt)/foodLife, 100)
			case b.rules.Map == battlesnake.SnailMode:
				sq.depth = max(sq.depth-elapsed, 0)
			}
		}
	}
	for _, c := range sight.Food {
		b.at(c).food, b.at(c).litAt = true, b.turn
	}
	for _, patch := range sight.Hazards {
		b.at(patch.Cell).depth = patch.Depth
	}
	for i := range b.rivals {
		b.rivals[i].inSight = false
	}
	for i := range sight.Snakes {
		if seen := &sight.Snakes[i]; seen.ID != sight.You && seen.Alive() {
			b.observeRival(seen, you.Head())
		}
	}
}

func (b *Brain) observeRival(seen *battlesnake.Seen, eye battlesnake.Cell) {
	r := &b.rivals[seen.ID]
	if r.inSight = !seen.Headless; r.inSight {
		r.head, r.met, r.located = seen.Head(), true, b.turn
	}
	// A piece that ends short of the edge of the light ends in the tail.
	atEdge := func(c battlesnake.Cell) bool { return !b.rules.Filter.Shows(b.rules.Distance(eye, c) + 1) }
	hasTail := seen.Whole || !atEdge(seen.Body[len(seen.Body)-1])
	if seen.Whole || hasTail && r.inSight && !slices.ContainsFunc(seen.Body, atEdge) {
		r.length, r.measured = len(seen.Body), b.turn
	}
	r.length = max(r.length, len(seen.Body))

	behind := 0 // segments beyond the last in sight
	if !hasTail {
		behind = min(max(b.length(r)-len(seen.Body), 1), bodyMemory)
	}
	b.occupy(seen.Body, b.turn+behind)
}

// occupy notes a body whose last segment is there on a turn.
func (b *Brain) occupy(body []battlesnake.Cell, turn int) {
	if b.rules.Ruleset.Constricts() {
		turn += 2 * len(b.squares) // tails never move
	}
	for i, c := range body {
		b.at(c).freeAt = max(b.at(c).freeAt, turn+len(body)-i)
	}
}

// length guesses how long a rival is by now. All food shows as it spawns, so
// whoever keeps count knows what the others have eaten.
func (b *Brain) length(r *rival) int {
	switch {
	case r.measured == b.turn:
		return r.length
	case b.rules.Ruleset.Constricts():
		return r.length + b.turn - r.measured
	}
	unwatched := max(b.watching-r.measured, 0)
	return r.length + (unwatched+mealEvery-1)/mealEvery + (b.unchecked+50)/100
}

// creditMeal lengthens the rival that was last seen nearest to food that is gone.
func (b *Brain) creditMeal(at battlesnake.Cell) {
	var eater *rival
	for i := range b.rivals {
		if r := &b.rivals[i]; r.met && (eater == nil || b.rules.Distance(r.head, at) < b.rules.Distance(eater.head, at)) {
			eater = r
		}
	}
	if eater != nil {
		eater.length++
	} else {
		b.watching = b.turn // a stranger ate it, so lengths are guesswork so far
	}
}

// longestRival guesses the length of the longest rival met, or else of a stranger.
func (b *Brain) longestRival() int {
	longest := 0
	for i := range b.rivals {
		if r := &b.rivals[i]; r.met {
			longest = max(longest, b.length(r))
		}
	}
	return cmp.Or(longest, b.length(&rival{length: startLength}))
}

// foodOdds is the chance, in percent, that there is food on a square.
func (b *Brain) foodOdds(sq *square) int {
	if !sq.food {
		return 0
	}
	return max(100-100*(b.turn-sq.litAt)/foodMemory, 10)
}
