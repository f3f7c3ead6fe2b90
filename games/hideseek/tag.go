package hideseek

import "lancade/games"

// past is where everyone stood in the latest ticks, by tick modulo its length.
type past [MaxRewind + 1][MaxSeats]Vec

func (p *past) at(tick int) *[MaxSeats]Vec { return &p[tick%len(p)] }

// tagging catches each hider whom a seeker touches. Where several do, the
// nearest has the catch.
func (s *state) tagging(inputs []games.Input) {
	seekers := s.With(Seeker)
	for hider := range s.With(Hider).All() {
		nearest := 2*Radius + 1
		for seeker := range seekers.All() {
			if gap, touches := s.touch(seeker, hider, inputs[seeker].Lag); touches && gap < nearest {
				nearest, s.Fates[hider] = gap, Fate{Tick: s.Tick, By: seeker}
			}
		}
		if s.Fates[hider].Tick == 0 {
			continue
		}
		s.Roles[hider], s.Motions[hider] = Ghost, Motion{Facing: s.Motions[hider].Facing}
		if s.CaughtSeek {
			s.Roles[hider] = Seeker
		}
	}
}

// touch reports whether a seeker touches a hider, and how far apart their
// middles are. The hider counts as where they are, and also as where the
// seeker's screen has them: some ticks ago, if they were in sight then.
func (s *state) touch(seeker, hider games.Seat, lag uint8) (gap int, touches bool) {
	if s.Held(seeker) {
		return 0, false
	}
	hand, body := s.Positions[seeker], s.Positions[hider]
	if !hand.within(2*Radius, body) {
		tick := s.Tick - min(int(lag), MaxRewind)
		then := s.past.at(tick)
		body = then[hider]
		if !hand.within(2*Radius, body) || tick <= HideTicks || !s.Level.Sees(then[seeker], body) {
			return 0, false
		}
	}
	return hand.sub(body).length(), true
}
