package cycles

import "lancade/games"

// Points returns what a seat has won in this round so far.
func (v *View) Points(seat games.Seat) (points int) {
	own, alive := &v.Cycles[seat], v.Tick
	if own.Fate != Riding {
		alive = own.Crash.Tick
	} else if v.Over {
		points = v.prize()
	}
	if v.Survival {
		points += alive / TickRate
	}
	for i := range v.Cycles {
		if c := &v.Cycles[i]; v.Bounty && c != own && c.Fate == Dead && c.Crash.Cause == HitWall && c.Crash.By == seat {
			points += v.prize()
		}
	}
	return points
}

// prize is what a win is worth, and a kill where kills count.
func (r *Rules) prize() int {
	if r.Survival {
		return survivalBonus
	}
	return 1
}

// usualTarget is what about five good rounds bring.
func (r *Rules) usualTarget(seats int) int {
	const rounds, secondsAlive = 5, 25
	perRound := r.prize()
	if r.Bounty {
		perRound += r.prize() * (1 + seats/6)
	}
	if r.Survival {
		perRound += secondsAlive
	}
	return rounds * perRound
}
