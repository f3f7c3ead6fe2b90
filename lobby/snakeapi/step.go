package snakeapi

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"lancade/games/battlesnake"
	"lancade/games/grid"
)

// maxJSON bounds a case, or a request to our bot, in bytes.
const maxJSON = 4 << 20

// stepCase is a position and the moves made in it.
type stepCase struct {
	Ruleset string `json:"ruleset"`
	Damage  *int   `json:"hazardDamagePerTurn"`
	Before  *struct {
		Width   int          `json:"width"`
		Height  int          `json:"height"`
		Food    []grid.Point `json:"food"`
		Hazards []grid.Point `json:"hazards"`
		Snakes  []stepSnake  `json:"snakes"`
	} `json:"before"`
	Moves map[string]string `json:"moves"`
}

type stepSnake struct {
	ID     string       `json:"id"`
	Health int          `json:"health"`
	Body   []grid.Point `json:"body"`
	Cause  string       `json:"eliminatedCause"`
	By     string       `json:"eliminatedBy"`
}

type stepAfter struct {
	Food   []grid.Point `json:"food"`
	Snakes []stepSnake  `json:"snakes"`
}

// Step reads cases, one to a line, and writes what each leads to as soon as it
// is read. It stops at the first that makes no sense.
func Step(in io.Reader, out io.Writer) error {
	lines := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	lines.Buffer(nil, maxJSON)
	encoder, number := json.NewEncoder(out), 1
	for ; lines.Scan(); number++ {
		line := bytes.TrimSpace(lines.Bytes())
		if len(line) == 0 {
			continue
		}
		after, err := step(line)
		if err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
		if err := encoder.Encode(after); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is over %d MiB", number, maxJSON>>20)
	}
	return lines.Err()
}

func step(line []byte) (stepAfter, error) {
	var c stepCase
	if err := json.Unmarshal(line, &c); err != nil {
		return stepAfter{}, fmt.Errorf("each line must be one whole case in JSON, uncompressed: %w", err)
	}
	g, err := c.arrange()
	if err != nil {
		return stepAfter{}, err
	}
	before := c.Before.Snakes
	moves := make([]grid.Dir, len(before))
	for i, s := range before {
		moves[i] = parseMove(c.Moves[s.ID])
	}
	g.Resolve(moves)

	after := stepAfter{Food: points(g.Food), Snakes: make([]stepSnake, len(before))}
	for i, s := range g.Snakes {
		after.Snakes[i] = stepSnake{ID: before[i].ID, Health: s.Health, Body: points(s.Body), Cause: s.Fate.Cause.String()}
		if s.Fate.Credited() {
			after.Snakes[i].By = before[s.Fate.By].ID
		}
	}
	return after, nil
}

func (c *stepCase) arrange() (*battlesnake.Game, error) {
	if c.Before == nil {
		return nil, errors.New(`the case has no "before"`)
	}
	rules := battlesnake.Official()
	rules.Size = grid.Size{W: c.Before.Width, H: c.Before.Height}
	if c.Damage != nil {
		rules.HazardDamage = min(max(*c.Damage, -battlesnake.MaxHealth), battlesnake.MaxHealth)
	}
	var errs [4]error
	var food, hazards []battlesnake.Cell
	rules.Ruleset, errs[0] = battlesnake.ParseRuleset(c.Ruleset)
	errs[1] = battlesnake.CheckSize(rules.Size)
	food, errs[2] = cells("food", rules.Size, c.Before.Food)
	hazards, errs[3] = cells("a hazard", rules.Size, c.Before.Hazards)
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, err
	}
	snakes, err := c.snakes(rules.Size)
	if err != nil {
		return nil, err
	}
	return battlesnake.Arrange(rules, snakes, food, hazards), nil
}

func (c *stepCase) snakes(size grid.Size) ([]battlesnake.Snake, error) {
	all := c.Before.Snakes
	if len(all) > battlesnake.MaxSnakes {
		return nil, fmt.Errorf("there are more than %d snakes", battlesnake.MaxSnakes)
	}
	place := func(id string) int { return slices.IndexFunc(all, func(s stepSnake) bool { return s.ID == id }) }
	for _, id := range slices.Sorted(maps.Keys(c.Moves)) {
		if place(id) < 0 {
			return nil, fmt.Errorf("there is a move for %q, but no such snake", id)
		}
	}
	snakes := make([]battlesnake.Snake, len(all))
	for i, s := range all {
		body, err := cells("a segment", size, s.Body)
		switch {
		case err != nil:
			return nil, fmt.Errorf("snake %q: %w", s.ID, err)
		case place(s.ID) != i:
			return nil, fmt.Errorf("two snakes have the id %q", s.ID)
		case len(body) == 0 || len(body) > battlesnake.MaxLength:
			return nil, fmt.Errorf("snake %q needs from 1 to %d segments", s.ID, battlesnake.MaxLength)
		case s.Health < 1 || s.Health > battlesnake.MaxHealth || s.Cause != "":
			return nil, fmt.Errorf("snake %q must be alive, with a health from 1 to %d", s.ID, battlesnake.MaxHealth)
		}
		snakes[i] = battlesnake.Snake{Body: body, Health: s.Health}
	}
	return snakes, nil
}
