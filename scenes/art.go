package scenes

import (
	"lancade/scenes/boards"
	"lancade/scenes/boards/arena"
	"lancade/scenes/boards/dark"
	"lancade/scenes/boards/neon"
	"lancade/scenes/boards/seek"
	"lancade/scenes/boards/tiled"
)

// gallery registers each game's drawing under the game's ID.
func gallery() map[string]boards.Art {
	return map[string]boards.Art{
		"snake":      tiled.Art(),
		"cycles":     neon.Art(),
		"hideseek":   seek.Art(),
		"flashlight": dark.Art(),
		"dragons":    arena.Art(),
	}
}
