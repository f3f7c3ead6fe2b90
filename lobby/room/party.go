package room

import (
	"math"
	"slices"

	"lancade/games"
	"lancade/games/dice"
	"lancade/games/wire"
)

// MaxPartyLength is how many matches a party may have.
const MaxPartyLength = 20

// Party is an evening of matches with one scoreboard. The zero value is none:
// the room plays the picked game for as long as it likes.
type Party struct {
	Games  []string // played in turn, or voted among
	ByVote bool
	Length int // matches
	Played int
}

// On reports whether there is a party.
func (p *Party) On() bool { return p.Length > 0 }

// Over reports whether its last match has been played. The next one begins it again.
func (p *Party) Over() bool { return p.On() && p.Played >= p.Length }

// Stars for a match. A team gets fewer than a winner, since all of it gets them.
const (
	firstPlaceStars = 3 // and one fewer for each place below
	teamWonStars    = 2
	teamLostStars   = 1
)

// Commands about the party.
type (
	// Plan starts a party, changes it, or with no length ends it. Only the host may.
	Plan struct {
		Games  []string
		ByVote bool
		Length int
	}
	// Vote asks for one of the party's games to be next.
	Vote struct{ Game string }
)

func (*Plan) kind() kind { return kindPlan }
func (*Vote) kind() kind { return kindVote }

func (p *Plan) apply(r *Room, _ ID) error {
	party := Party{ByVote: p.ByVote, Length: p.Length, Played: r.status.Party.Played}
	for _, id := range p.Games {
		if game, err := r.catalog.Find(id); err == nil && !slices.Contains(party.Games, game.ID) {
			party.Games = append(party.Games, game.ID)
		}
	}
	if party.Games == nil || !party.On() {
		party = Party{}
	}
	if !party.On() || r.status.Party.Over() {
		party.Played = 0
		r.clearStars()
	}
	r.status.Party = party
	return nil
}

func (r *Room) clearStars() {
	for i := range r.status.Members {
		r.status.Members[i].Stars = 0
	}
}

func (v *Vote) apply(r *Room, by ID) error {
	if m := r.status.member(by); m != nil && !m.Watches() && slices.Contains(r.status.Party.Games, v.Game) {
		m.Vote = v.Game
	}
	return nil
}

// Votes counts the members who want a game next.
func (s *Status) Votes(game string) (count int) {
	for _, m := range s.Members {
		if m.Vote == game {
			count++
		}
	}
	return count
}

// Upcoming appends the games that the party's next match may be of: one, unless
// the vote is tied.
func (s *Status) Upcoming(ids []string) []string {
	party := &s.Party
	if !party.On() {
		return append(ids, s.Game)
	} else if !party.ByVote {
		return append(ids, party.Games[party.Played%party.Length%len(party.Games)])
	}
	first, most := len(ids), math.MinInt
	for _, id := range party.Games {
		// Between equals, a game that was not just played comes first.
		merit := 2 * s.Votes(id)
		if party.Played > 0 && id == s.Game {
			merit--
		}
		if merit > most {
			ids, most = ids[:first], merit
		}
		if merit == most {
			ids = append(ids, id)
		}
	}
	return ids
}

// advanceParty picks the game for a match that is about to begin.
func (r *Room) advanceParty(seed dice.Seed) {
	// Other dice than the round's, so that the pick tells nothing of those.
	digest := DigestOf(wire.Encode(&seed))
	upcoming := r.status.Upcoming(nil)
	r.pick(upcoming[int(digest[0])%len(upcoming)])
	if r.status.Party.Over() {
		r.status.Party.Played = 0
		r.clearStars()
	}
	for i := range r.status.Members {
		r.status.Members[i].Vote = ""
	}
}

// awardStars scores a match that has just ended.
func (r *Room) awardStars() {
	if !r.status.Party.On() {
		return
	}
	r.status.Party.Played++
	round := &r.status.Round
	for _, seat := range round.Seats {
		if m := r.status.member(seat.Member); m != nil {
			m.Stars += [...]int{
				games.Ranked: max(firstPlaceStars-round.Place(seat.Score), 0), games.TeamWon: teamWonStars, games.TeamLost: teamLostStars,
			}[round.Verdict]
		}
	}
}

// Place returns how many seats have more than a score.
func (r *Round) Place(score int) (place int) {
	for _, seat := range r.Seats {
		if seat.Score > score {
			place++
		}
	}
	return place
}

// Code implements [wire.Value].
func (p *Party) Code(c *wire.Codec) {
	plan := Plan{p.Games, p.ByVote, p.Length}
	plan.Code(c)
	p.Games, p.ByVote, p.Length = plan.Games, plan.ByVote, plan.Length
	c.Int(&p.Played, 0, MaxPartyLength)
	c.Require(p.On() == (len(p.Games) > 0))
}

// Code implements [wire.Value].
func (p *Plan) Code(c *wire.Codec) {
	c.Len(&p.Games, MaxPartyLength)
	for i := range p.Games {
		c.String(&p.Games[i], maxGameID)
	}
	c.Flags(&p.ByVote)
	c.Int(&p.Length, 0, MaxPartyLength)
}

// Code implements [wire.Value].
func (v *Vote) Code(c *wire.Codec) { c.String(&v.Game, maxGameID) }
