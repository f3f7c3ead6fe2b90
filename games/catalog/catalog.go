// Package catalog registers the games.
package catalog

import (
	"lancade/games"
	"lancade/games/cycles"
	"lancade/games/dragons"
	"lancade/games/flashlight"
	"lancade/games/hideseek"
	"lancade/games/snake"
)

// All returns every game, in the order that the lobby shows them.
func All() games.Catalog {
	return games.Catalog{
		snake.Game(),
		cycles.Game(),
		hideseek.Game(),
		flashlight.Game(),
		dragons.Game(),
	}
}
