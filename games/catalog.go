package games

import (
	"fmt"
	"strings"
)

// Catalog is the games that a program offers. The first is the default.
type Catalog []*Game

// Find returns the game with an ID or title, however it is capitalised.
func (c Catalog) Find(name string) (*Game, error) {
	ids := make([]string, len(c))
	for i, game := range c {
		if game.ID == name || fold(name) == game.ID || fold(name) == fold(game.Title) {
			return game, nil
		}
		ids[i] = game.ID
	}
	return nil, fmt.Errorf("there is no game %q: choose from %s", name, strings.Join(ids, ", "))
}
