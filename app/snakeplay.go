package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"lancade/games/battlesnake"
	"lancade/games/flashlight"
	"lancade/games/grid"
	"lancade/lobby/snakeapi"
	"lancade/lobby/text"
	"lancade/scenes"
)

// snakePlayOptions are the official command line's flags, and the filter.
type snakePlayOptions struct {
	rules                    battlesnake.Rules
	ruleset, board, filter   string
	radius                   int
	names                    []string
	urls                     urlsFlag
	timeout, delay, duration int // milliseconds
	seed                     int64
	output                   string

	sequential, viewMap, colour, browser bool
}

func (a *app) snakePlayCommand() *cobra.Command {
	var o snakePlayOptions
	command := &cobra.Command{
		Use:   "play",
		Short: "Play one game between bots",
		Long:  "Plays one game between bots that speak Battlesnake's HTTP API. The flags are the official ones.",
		Example: `  lancade battlesnake play -n Ada -u http://localhost:8000 -n Bo -u http://localhost:8001
  lancade battlesnake play -u localhost:8000 -u localhost:8001 -g royale --filter flashlight --browser
  lancade battlesnake play -u localhost:8000 -g solo -r 7 -o game.jsonl`,
		Args: cobra.NoArgs,
	}
	command.RunE = a.run(func(ctx context.Context, _ []string) error {
		match, err := o.match(command.Flags().Changed)
		if err != nil {
			return usageError{err}
		}
		return a.playSnakes(ctx, match, &o)
	})
	a.addLifetime(command)
	flags, official := command.Flags(), battlesnake.Official()
	list := func(names []string) string { return strings.Join(names, ", ") }
	flags.SortFlags = false
	flags.StringArrayVarP(&o.names, "name", "n", nil, "a snake's `NAME`; repeats, paired in order with --url")
	flags.VarP(&o.urls, "url", "u", "a snake's `URL`; repeats")
	flags.IntVarP(&o.rules.Size.W, "width", "W", official.Size.W, "the board's width")
	flags.IntVarP(&o.rules.Size.H, "height", "H", official.Size.H, "the board's height")
	flags.StringVarP(&o.ruleset, "gametype", "g", "standard", "the `RULESET`: "+list(battlesnake.RulesetNames()))
	flags.StringVarP(&o.board, "map", "m", "standard", "the `MAP`: "+list(battlesnake.MapNames()))
	flags.StringVar(&o.filter, "filter", "none", "the `FILTER` on what snakes are told: "+list(battlesnake.FilterNames()))
	flags.IntVar(&o.radius, "view-radius", battlesnake.DefaultRadius, "how many `MOVES` the flashlight reaches; implies --filter flashlight")
	flags.IntVarP(&o.timeout, "timeout", "t", 500, "wait `MS` for each reply")
	flags.Int64VarP(&o.seed, "seed", "r", 0, "the same `SEED` gives the same game (default random)")
	flags.BoolVarP(&o.sequential, "sequential", "s", false, "ask one snake after another")
	flags.BoolVarP(&o.viewMap, "viewmap", "v", false, "print the board on each turn")
	flags.BoolVarP(&o.colour, "color", "c", false, "print it in colour")
	flags.IntVarP(&o.delay, "delay", "d", 0, "pause for `MS` after each turn")
	flags.IntVarP(&o.duration, "duration", "D", 0, "make each turn last at least `MS`")
	flags.StringVarP(&o.output, "output", "o", "", "write the game, unfiltered, to `FILE`")
	flags.BoolVar(&o.browser, "browser", false, "watch the game in a window")
	flags.IntVar(&o.rules.FoodSpawnChance, "foodSpawnChance", official.FoodSpawnChance, "`PERCENT` chance of new food each turn")
	flags.IntVar(&o.rules.MinimumFood, "minimumFood", official.MinimumFood, "`PIECES` of food that are always on the board")
	flags.IntVar(&o.rules.HazardDamage, "hazardDamagePerTurn", official.HazardDamage, "`HEALTH` lost per hazard and turn")
	flags.IntVar(&o.rules.ShrinkEvery, "shrinkEveryNTurns", official.ShrinkEvery, "`TURNS` between two steps of the royale border")
	return command
}

// match checks the options, given which flags were named.
func (o *snakePlayOptions) match(given func(flag string) bool) (*snakeapi.Match, error) {
	const longestWait = 3_600_000 // milliseconds
	if given("view-radius") && !given("filter") {
		o.filter = "flashlight"
	}
	var errs [3]error
	rules := o.rules
	rules.Ruleset, errs[0] = battlesnake.ParseRuleset(o.ruleset)
	rules.Map, errs[1] = battlesnake.ParseMap(o.board)
	rules.Filter, errs[2] = battlesnake.ParseFilter(o.filter, o.radius)
	if rules.Map == battlesnake.ArcadeMaze && !given("width") && !given("height") {
		rules.Size = grid.Size{W: battlesnake.ArcadeWidth, H: battlesnake.ArcadeHeight}
	}
	switch err := cmp.Or(errs[:]...); {
	case err != nil:
		return nil, err
	case len(o.urls) == 0 || len(o.names) > len(o.urls):
		return nil, errors.New("each snake needs a --url, such as http://localhost:8000")
	case o.radius < 1 || o.radius > battlesnake.MaxRadius:
		return nil, fmt.Errorf("--view-radius must be from 1 to %d", battlesnake.MaxRadius)
	case o.timeout < 1 || min(o.delay, o.duration) < 0 || max(o.timeout, o.delay, o.duration) > longestWait:
		return nil, fmt.Errorf("--timeout must be from 1 to %[1]d ms, and --delay and --duration from 0 to %[1]d", longestWait)
	}
	m := &snakeapi.Match{
		Rules: rules, Seed: o.seed, Sequential: o.sequential, Timeout: time.Duration(o.timeout) * time.Millisecond,
		Delay: time.Duration(o.delay) * time.Millisecond, Duration: time.Duration(o.duration) * time.Millisecond,
	}
	if !given("seed") {
		m.Seed = rand.Int64N(1 << 53) // as much as any reader of JSON keeps exact
	}
	for i := range o.urls {
		m.Names = append(m.Names, fmt.Sprint("Snake ", i+1))
	}
	copy(m.Names, o.names)
	return m, rules.Check(len(o.urls))
}

func (a *app) playSnakes(ctx context.Context, m *snakeapi.Match, o *snakePlayOptions) (err error) {
	if m.Bots, err = o.urls.dial(ctx); err != nil {
		return unlessStopped(ctx, err)
	}
	defer closeBots(m.Bots)
	if o.output != "" {
		file, failure := os.Create(o.output)
		if failure != nil {
			return fmt.Errorf("cannot write the game: %w", failure)
		}
		defer func() { err = cmp.Or(err, file.Close()) }()
		m.Output = file
	}

	// Bots get their names as typed; screens get them as a room would show them.
	shown := make([]string, len(m.Names))
	for i, name := range m.Names {
		shown[i] = text.Name(name)
	}
	screening := &scenes.Screening{Game: flashlight.ID, Names: shown}
	m.Log, m.OnTurn = a.log, func(g *battlesnake.Game) {
		if o.viewMap {
			a.events.Picture(g.Turn, snakeapi.Picture(g, shown, o.colour))
		}
		if o.browser {
			view := flashlight.Still(g)
			screening.Add(view, view.Tick, view.Period)
		}
	}
	play := func(ctx context.Context) error {
		result, err := m.Play(ctx)
		if err == nil {
			a.events.GameOver(result.Turns, text.Name(result.WinnerName), result.IsDraw, m.Seed)
		}
		return unlessStopped(ctx, err)
	}
	if !o.browser {
		return play(ctx)
	}

	ctx, stop := context.WithCancel(ctx)
	played := make(chan error, 1)
	go func() { played <- play(ctx) }()
	err = a.openWindow(ctx, windowOptions{}, scenes.Start{Screening: screening})
	stop()
	return cmp.Or(err, <-played)
}

// unlessStopped drops the error of work that the user has ended.
func unlessStopped(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return nil
	}
	return err
}
