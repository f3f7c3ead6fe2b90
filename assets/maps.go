package assets

import _ "embed" // for the maps

// Hide and Seek's maps, a character to a tile: # wall, o crate, * cover,
// . floor, and S where everyone starts.
var (
	//go:embed maps/manor.txt
	Manor string
	//go:embed maps/garden.txt
	Garden string
	//go:embed maps/depot.txt
	Depot string
)
