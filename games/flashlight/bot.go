package flashlight

import (
	"lancade/games"
	"lancade/games/battlesnake/brain"
	"lancade/games/dice"
)

// lastCall is how many ticks before a turn a bot stops waiting for news of the
// one before, which over a slow link does not come in time.
const lastCall = 3

// alertTurns come before a bot's first lapse, so that every round is a contest.
const alertTurns = 25

// bot puts a brain on the beat.
type bot struct {
	brain   *brain.Brain
	dice    dice.Dice
	lapses  int    // turns in a thousand on which it fails to steer, as people do
	decided [2]int // the sight's turn, and how far ahead of it, at the last choice
}

func newBot(values games.Values, seed dice.Seed) games.Bot {
	d := dice.New(seed)
	return &bot{brain: brain.New(d.Seed()), dice: d, lapses: [...]int{80, 25, 0}[values[skillSetting]], decided: [2]int{-1}}
}

// Act implements [games.Bot].
func (b *bot) Act(view games.View) games.Input {
	v := view.(*View)
	now := [2]int{v.Turn, v.Ahead}
	if !v.Steers() || now == b.decided || v.Ahead > 0 && v.Tick+lastCall < v.TickOf(v.Turn+v.Ahead+1) {
		return games.Input{}
	}
	b.decided = now
	b.brain.Observe(&v.Sight)
	if v.Turn >= alertTurns && b.dice.Below(1000) < b.lapses {
		return games.Input{}
	}
	if move := b.brain.Choose(&v.Own, v.Ahead); move != v.Steering.Next() {
		return Move(move)
	}
	return games.Input{}
}
