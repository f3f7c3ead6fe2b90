package sound

import "slices"

// Cue names a sound by what it means.
type Cue uint8

// The cues.
const (
	Move     Cue = iota // the focus moves
	Select              // a choice is made
	Back                // a screen is left
	Refuse              // that cannot be done
	Join                // a player arrives
	Leave               // a player goes
	Chat                // someone writes
	Type                // a character is typed or erased
	Ready               // a player is ready
	Best                // a record falls
	Count               // one step of the countdown
	Go                  // the round begins
	Turn                // the player steers
	Eat                 // food is eaten
	Incoming            // the snake is about to enter the player's tile
	Handover            // control passes
	Faster              // the speed rises
	Step                // someone runs
	Stomp               // a seeker runs
	Sonar               // the hiders give themselves away
	Catch               // a hider is caught
	Slash               // a sword lands
	Mend                // a knight is healed
	Roar                // dragons arrive
	Growl               // a dragon takes aim at the player
	Flame               // its blow lands
	Hurt                // on the player
	Slay                // a dragon dies
	Boost               // the player speeds up
	Crash               // a life is lost
	Win                 // the round is won
	Lose                // the round is lost
	cueCount
)

// Pitches, as MIDI numbers. Nearly all cues keep to C major pentatonic, so those
// that overlap agree.
const (
	c2, e3, g3, a3     = 36, 52, 55, 57
	c4, d4, e4, g4, a4 = 60, 62, 64, 67, 69
	c5, d5, e5, g5, a5 = 72, 74, 76, 79, 81
	c6, d6, e6, g6     = 84, 86, 88, 91
)

// score returns the notes of a cue. The cues heard most often are the shortest
// and the quietest.
func score(cue Cue) []note {
	switch cue {
	case Move:
		return run(wood, 0.14, 0, 45, g5)
	case Select:
		return run(bell, 0.22, 55, 150, g5, c6)
	case Back:
		return run(wood, 0.22, 55, 120, e5, c5)
	case Refuse:
		return run(reed, 0.22, 100, 130, a3, g3)
	case Join:
		return run(bell, 0.22, 70, 280, c5, e5, g5)
	case Leave:
		return run(wood, 0.22, 80, 240, g5, e5, c5)
	case Chat:
		return run(bell, 0.13, 60, 200, e6, d6)
	case Type:
		return run(wood, 0.09, 0, 35, d5)
	case Ready:
		return run(bell, 0.16, 60, 140, e5, g5)
	case Best:
		return run(bell, 0.17, 55, 260, c5, e5, g5, c6, e6, g6)
	case Count:
		return run(reed, 0.28, 0, 200, g4)
	case Go:
		return run(reed, 0.16, 0, 550, c5, g5, c6)
	case Turn:
		return []note{{tone: wood, level: 0.11, length: 40, pitch: g4, slide: 2}}
	case Eat:
		return []note{
			{tone: wood, level: 0.26, length: 70, pitch: c5, slide: 7},
			{tone: bell, level: 0.24, start: 50, length: 190, pitch: c6},
		}
	case Incoming:
		return run(bell, 0.24, 85, 110, a5, a5)
	case Handover:
		return []note{{tone: wood, level: 0.26, length: 130, pitch: d5, slide: 5}}
	case Faster:
		return run(reed, 0.17, 45, 150, c5, d5, e5, g5, a5, c6)
	case Step:
		return run(wood, 0.13, 130, 60, e4, d4)
	case Stomp:
		return run(wood, 0.30, 150, 110, g3, e3)
	case Sonar:
		return []note{{tone: bell, level: 0.18, length: 600, pitch: e6, slide: -1}}
	case Catch:
		return slices.Concat(
			[]note{{tone: rumble, level: 0.24, length: 120, pitch: g6, slide: -12}},
			run(reed, 0.22, 70, 170, g5, e5, a4))
	case Slash:
		return []note{
			{tone: rumble, level: 0.12, length: 60, pitch: g6, slide: -5},
			{tone: bell, level: 0.09, length: 80, pitch: e6},
		}
	case Mend:
		return run(bell, 0.13, 45, 160, e5, a5)
	case Roar:
		return []note{
			{tone: rumble, level: 0.28, length: 580, pitch: g5, slide: -18},
			{tone: reed, level: 0.26, length: 560, pitch: a3, slide: -12},
		}
	case Growl:
		return []note{{tone: reed, level: 0.24, length: 320, pitch: e3, slide: 7}}
	case Flame:
		return []note{{tone: rumble, level: 0.30, length: 380, pitch: g6, slide: -20}}
	case Hurt:
		return []note{{tone: reed, level: 0.28, length: 160, pitch: e4, slide: -12}}
	case Slay:
		return slices.Concat(
			[]note{{tone: rumble, level: 0.22, length: 260, pitch: c6, slide: -24}},
			after(80, run(bell, 0.18, 60, 260, g5, c6, e6)))
	case Boost:
		return []note{{tone: reed, level: 0.14, length: 260, pitch: g3, slide: 12}}
	case Crash:
		return []note{
			{tone: rumble, level: 0.40, length: 420, pitch: g6, slide: -36},
			{tone: reed, level: 0.36, length: 380, pitch: g3, slide: c2 - g3},
		}
	case Win:
		return slices.Concat(
			run(reed, 0.20, 110, 220, g4, c5, e5, g5),
			after(460, run(bell, 0.14, 25, 950, c4, e5, g5, c6, e6)))
	case Lose:
		return slices.Concat(
			run(reed, 0.20, 190, 300, a4, e4, d4),
			after(570, run(reed, 0.14, 0, 800, a3, c4, e3)))
	default:
		return nil
	}
}

// run plays pitches one after another, gap milliseconds apart, or as a chord if
// gap is zero.
func run(t tone, level, gap, length float64, pitches ...float64) []note {
	notes := make([]note, len(pitches))
	for i, pitch := range pitches {
		notes[i] = note{tone: t, level: level, start: float64(i) * gap, length: length, pitch: pitch}
	}
	return notes
}

func after(delay float64, notes []note) []note {
	for i := range notes {
		notes[i].start += delay
	}
	return notes
}
