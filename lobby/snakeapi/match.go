package snakeapi

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"sync"
	"time"

	"lancade/games/battlesnake"
	"lancade/games/dice"
	"lancade/games/grid"
)

// Match is one game between bots, at the pace of their replies.
type Match struct {
	Rules battlesnake.Rules // checked for as many snakes as there are bots
	Bots  []*Bot
	Names []string
	Seed  int64 // the game follows from it and the moves, down to its IDs

	Timeout    time.Duration
	Sequential bool          // ask one bot after another
	Delay      time.Duration // after each turn
	Duration   time.Duration // the least that a turn lasts

	Log *slog.Logger
	// Output, if set, gets the game in the official format, unfiltered.
	Output io.Writer
	// OnTurn, if set, is shown each turn from 0 to the last.
	OnTurn func(*battlesnake.Game)
}

// Result is how a match ended.
type Result struct {
	WinnerID   string `json:"winnerId"`
	WinnerName string `json:"winnerName"`
	IsDraw     bool   `json:"isDraw"`
	Turns      int    `json:"-"`
}

// uuid derives an ID that does not give away what it is derived from.
func uuid(from ...any) string {
	b := sha256.Sum256(fmt.Appendln(nil, from...))
	b[6], b[8] = b[6]&0x0F|0x40, b[8]&0x3F|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:16])
}

// match is a Match in play.
type match struct {
	*Match
	game    *battlesnake.Game
	about   Game
	players []Player
	moves   []grid.Dir // each bot's last, which stands in for a reply that fails
	sight   battlesnake.Sight
	// callers are goroutines, one for each bot. New ones would grow their stacks on every turn.
	callers []chan func()
}

// Play plays until the game is over or ctx ends.
func (m *Match) Play(ctx context.Context) (Result, error) {
	p := &match{
		Match: m, game: battlesnake.New(m.Rules, len(m.Bots), dice.Seed{uint64(m.Seed), uint64(m.Seed)}),
		about: NewGame(uuid(m.Seed, m.Rules, m.Names), &m.Rules, m.Timeout), moves: slices.Repeat([]grid.Dir{grid.Up}, len(m.Bots)),
	}
	for i, bot := range m.Bots {
		p.players = append(p.players, Player{ID: uuid(p.about.ID, i), Name: m.Names[i], Look: bot.Info.Look})
		calls := make(chan func(), 1)
		defer close(calls)
		p.callers = append(p.callers, calls)
		go func() {
			for call := range calls {
				call()
			}
		}()
	}
	if err := p.write(p.about); err != nil {
		return Result{}, err
	}
	p.each(true, func(i int, r *Request) { m.Bots[i].Start(ctx, r) })
	defer p.each(true, func(i int, r *Request) { m.Bots[i].End(ctx, r) })

	for {
		if err := p.record(); err != nil {
			return Result{}, err
		}
		if p.game.Over() {
			return p.finish()
		}
		began := time.Now()
		p.each(false, func(i int, r *Request) { p.ask(ctx, i, r) })
		if rest := m.Delay + max(m.Duration-time.Since(began), 0); rest > 0 {
			select {
			case <-time.After(rest):
			case <-ctx.Done():
			}
		}
		if ctx.Err() != nil {
			return Result{}, ctx.Err()
		}
		p.game.Advance(p.moves)
	}
}

// each calls the living bots, or all, with what they are told, and waits for them.
func (p *match) each(all bool, call func(bot int, r *Request)) {
	requests := make([]*Request, len(p.Bots))
	for i := range requests {
		if all || p.game.Snakes[i].Alive() {
			p.game.See(i, &p.sight)
			requests[i] = NewRequest(p.about, p.players, &p.sight)
		}
	}
	var calls sync.WaitGroup
	for i, r := range requests {
		if r == nil {
			continue
		}
		calls.Add(1)
		p.callers[i] <- func() {
			defer calls.Done()
			call(i, r)
		}
		if p.Sequential {
			calls.Wait()
		}
	}
	calls.Wait()
}

func (p *match) ask(ctx context.Context, i int, r *Request) {
	began := time.Now()
	move, err := p.Bots[i].Move(ctx, r)
	p.players[i].Latency = time.Since(began)
	if err == nil {
		p.moves[i] = move
	} else if ctx.Err() == nil {
		p.Log.Warn("a bot repeats its last move", "snake", p.Names[i], "turn", r.Turn, "err", err)
	}
}

func (p *match) record() error {
	if p.OnTurn != nil {
		p.OnTurn(p.game)
	}
	if p.Output == nil {
		return nil
	}
	// Without the latencies, the same game is the same file.
	players := slices.Clone(p.players)
	for i := range players {
		players[i].Latency = 0
	}
	p.game.SeeAll(0, &p.sight)
	return p.write(NewRequest(p.about, players, &p.sight))
}

func (p *match) finish() (Result, error) {
	result := Result{IsDraw: len(p.Bots) > 1, Turns: p.game.Turn}
	if winner := p.game.Winner(); winner != battlesnake.Nobody {
		result.WinnerID, result.WinnerName, result.IsDraw = p.players[winner].ID, p.Names[winner], false
	}
	return result, p.write(result)
}

func (p *match) write(line any) error {
	if p.Output == nil {
		return nil
	}
	return json.NewEncoder(p.Output).Encode(line)
}
