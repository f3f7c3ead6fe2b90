package app

import (
	"fmt"
	"slices"

	"lancade/games"
)

const maxMapKB = 1024

// readMap reads the file that --map names, for the game that --game names or
// else for the first that has maps.
func (a *app) readMap(o roomOptions) (*games.Game, []byte, error) {
	game, err := a.games.Find(o.game)
	if err != nil {
		game = a.games[max(slices.IndexFunc(a.games, func(g *games.Game) bool { return g.ReadMap != nil }), 0)]
	}
	if game.ReadMap == nil {
		return nil, nil, fmt.Errorf("%s takes no map file", game.Title)
	}
	text, err := readText(o.mapFile, maxMapKB)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read the map: %w", err)
	}
	gameMap, err := game.ReadMap(text)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", o.mapFile, err)
	}
	return game, gameMap, nil
}
