package brain

import (
	"math"

	"lancade/games/battlesnake"
	"lancade/games/grid"
)

// What a position is worth.
const (
	squareWorth = 10
	foodWorth   = 1200 // under the head; it falls off with distance
	hurtCost    = 12   // per point of health
	squeezeCost = 700  // a rival could shut the way out
	trapCost    = 20_000
	duelCost    = 15_000 // a square that a longer head can take too
	deathCost   = 100_000

	safeLead   = 3   // segments
	duelRange  = 4   // moves between two heads within which the rival's replies are searched
	pathDepth  = 24  // squares
	pathBudget = 400 // squares tried in the search for such a path
	floodSize  = 300 // squares; a flood looks no farther, unless the snake is longer
)

// Choose returns the move for the viewer's snake, which may already be some
// turns ahead of the last sight. Each move is judged by the nearest rival's
// best reply to it.
func (b *Brain) Choose(you *battlesnake.Snake, ahead int) grid.Dir {
	now := b.turn + ahead
	b.occupy(you.Body, now)
	nearest, lead := b.nearestRival(you.Head()), len(you.Body)-b.longestRival()

	best, most := b.rules.Heading(you), math.MinInt
	for i, to := range b.at(you.Head()).next {
		p := position{you: you, head: to, turn: now + 1, ahead: ahead, lead: lead}
		worth := -2 * deathCost
		if to != offBoard && b.squares[to].freeAt <= p.turn {
			worth = b.judge(&p, nearest) + b.dice.Below(squareWorth)
		}
		if worth > most {
			best, most = grid.Dirs()[i], worth
		}
	}
	return best
}

func (b *Brain) nearestRival(head battlesnake.Cell) (nearest *rival) {
	least := duelRange + 1
	for i := range b.rivals {
		if r := &b.rivals[i]; r.inSight && b.rules.Distance(head, r.head) < least {
			nearest, least = r, b.rules.Distance(head, r.head)
		}
	}
	return nearest
}

// position is the board after one move, and perhaps one rival's reply.
type position struct {
	you    *battlesnake.Snake
	head   int16
	turn   int
	ahead  int // turns that the rivals have moved unseen
	health int
	lead   int // segments over the longest rival

	replier *rival
	reply   int16
}

func (b *Brain) judge(p *position, nearest *rival) int {
	sq := &b.squares[p.head]
	p.health = battlesnake.MaxHealth
	if !sq.food && !b.rules.Ruleset.Constricts() {
		p.health = p.you.Health - 1
	}
	hurt := b.damage(sq)
	if p.health -= hurt; p.health <= 0 {
		return -deathCost
	}
	worth := -hurtCost*max(hurt, 0) - b.trapRisk(p) - b.duelRisk(p)

	worst := math.MaxInt
	if nearest != nil && p.ahead == 0 {
		for _, to := range b.at(nearest.head).next {
			if to != offBoard && to != p.head && b.squares[to].freeAt <= p.turn {
				p.replier, p.reply = nearest, to
				worst = min(worst, b.survey(p))
			}
		}
	}
	if worst == math.MaxInt {
		worst = b.survey(p)
	}
	return worth + worst
}

func (b *Brain) damage(sq *square) int {
	if sq.food {
		return 0
	}
	return min(sq.depth, battlesnake.MaxHealth) * b.rules.HazardDamage
}

// duelRisk is the cost of a square that rivals' heads can reach too.
func (b *Brain) duelRisk(p *position) int {
	risk := 0
	for i := range b.rivals {
		r := &b.rivals[i]
		if !r.inSight || b.rules.Distance(r.head, b.rules.At(int(p.head))) > 1+p.ahead {
			continue
		}
		if b.length(r) >= len(p.you.Body) {
			risk += duelCost >> (3 * p.ahead)
		} else {
			risk -= 10 * squareWorth
		}
	}
	return risk
}

// trapRisk is the cost of a move after which no long path is left, even if no
// rival closes in.
func (b *Brain) trapRisk(p *position) int {
	b.flood.run++ // nobody has claimed anything
	if short := b.shortfall(p); short > 0 {
		return trapCost + trapCost*short/100
	}
	return 0
}

// shortfall is by how many percent the longest path that keeps out of the
// rivals' share of the last flood is too short for the snake.
func (b *Brain) shortfall(p *position) int {
	wanted := min(len(p.you.Body), pathDepth)
	b.budget = pathBudget
	return 100 - 100*b.longestPath(p.head, p.turn, wanted, p.health)/wanted
}

// longestPath searches depth first for a path of up to some squares, from one
// that the head enters on a turn. A meal holds the tail back, and so the clock.
func (b *Brain) longestPath(at int16, turn, wanted, health int) int {
	sq := &b.squares[at]
	if b.budget--; wanted == 1 || b.budget < 0 {
		return 1
	}
	if !sq.food {
		turn++
	}
	longest, freeAt := 0, sq.freeAt
	sq.freeAt = math.MaxInt
	for _, to := range sq.next {
		if to == offBoard || b.squares[to].freeAt > turn || b.flood.lost(to) {
			continue
		}
		if left := health - max(b.damage(&b.squares[to]), 0); left > 0 && longest < wanted-1 {
			longest = max(longest, b.longestPath(to, turn, wanted-1, left))
		}
	}
	sq.freeAt = freeAt
	return 1 + longest
}

// survey shares the board out to whoever gets there first, and rates our share.
func (b *Brain) survey(p *position) int {
	f, length := &b.flood, len(p.you.Body)
	f.begin(p.head)
	if p.replier != nil {
		f.seed(p.reply, 1, b.length(p.replier) >= length)
	}
	for i := range b.rivals {
		if r := &b.rivals[i]; r.met && b.turn-r.located <= headMemory && r != p.replier {
			f.seed(int16(b.rules.Index(r.head)), 0, b.length(r) >= length)
		}
	}
	b.spread(p, max(floodSize, 2*length))

	ours, theirs, meal, curiosity, toSafety := 0, 0, 0, 0, battlesnake.MaxHealth
	for _, i := range f.queue {
		sq, c := &b.squares[i], &f.claims[i]
		steps := int(c.steps)
		if sq.food && steps <= p.health+1 {
			worth := foodWorth * b.foodOdds(sq) / 100 * 4 / (steps + 3)
			if c.rival {
				worth /= 4
			}
			meal = max(meal, worth)
		}
		switch {
		case c.rival:
			theirs += squareWorth
		case b.damage(sq) <= 0:
			ours, toSafety = ours+squareWorth, min(toSafety, steps-1)
			if sq.litAt < b.turn {
				curiosity += min(b.turn-sq.litAt, foodMemory) / (steps + 3)
			}
		}
	}
	if meal == 0 {
		meal = b.scent(p.head)
	}
	if theirs == 0 {
		ours /= 4 // nobody contests it
	}
	// A snake that is well fed and well ahead hunts instead.
	if hunger := max(battlesnake.MaxHealth/2-p.you.Health, 0) / 8; hunger == 0 && p.lead >= safeLead {
		meal /= 4
	} else {
		meal, theirs = meal*(1+hunger), theirs/2
	}
	worth := ours - theirs + meal + curiosity/16 - toSafety*hurtCost*min(max(b.rules.HazardDamage, 0), 20)
	if short := b.shortfall(p); short > 0 {
		worth -= squeezeCost + squeezeCost*short/50
	}
	return worth
}

// scent is the pull of remembered food that no flood reached.
func (b *Brain) scent(head int16) int {
	pull := 0
	for i := range b.squares {
		if odds := b.foodOdds(&b.squares[i]); odds > 0 {
			distance := b.rules.Distance(b.rules.At(i), b.rules.At(int(head)))
			pull = max(pull, odds*(b.rules.Size.W+b.rules.Size.H-distance)/(100/squareWorth))
		}
	}
	return min(pull, foodWorth) / 4
}
