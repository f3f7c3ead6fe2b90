package app

import (
	"fmt"
	"io"
	"os"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"lancade/games"
)

const maxMapFile = 1 << 20 // bytes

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
	file, err := os.Open(o.mapFile)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read the map: %w", err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxMapFile+1))
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read the map: %w", err)
	}
	if len(text) > maxMapFile {
		return nil, nil, fmt.Errorf("%s is too large for a map: the limit is 1 MB", o.mapFile)
	}
	gameMap, err := game.ReadMap(text)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", o.mapFile, err)
	}
	return game, gameMap, nil
}
