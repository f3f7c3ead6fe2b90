package sound

// Menu is the tune of every screen but a game's. The others go by their game's ID.
const Menu = "menu"

// tune is a loop of eight bars, in C major or A minor like the cues.
type tune struct {
	tempo  float64 // beats a minute
	beats  int     // to the bar
	chords [bars]chord
	parts  []part
}

const bars = 8

// chord is a root, a third and a fifth, as MIDI numbers in the bass.
type chord [3]float64

// part is one instrument's line. Its pattern has a character for each quarter of
// a beat, ignores spaces, and repeats to fill the loop:
//
//	.        a rest
//	-        the note before goes on
//	1 to 6   a note of the bar's chord, counted up from the root
//	a to g   that note, rising from C; capitals are an octave higher
//	x        the instrument's own pitch
type part struct {
	voice   note    // its pitch is added to the pattern's; its length is the least
	pan     float64 // from left (-1) to right (1)
	pattern string
}

// tuneNamed returns a tune, or false if there is none of that name.
func tuneNamed(name string) (tune, bool) {
	var (
		c, dm, em = chord{48, 52, 55}, chord{50, 53, 57}, chord{40, 43, 47}
		f, g, am  = chord{41, 45, 48}, chord{43, 47, 50}, chord{45, 48, 52}

		kick  = note{tone: wood, level: 0.26, length: 150, pitch: 50, slide: -22}
		tom   = note{tone: wood, level: 0.20, length: 220, pitch: 54, slide: -9}
		snare = note{tone: rumble, level: 0.12, length: 130, pitch: 103, slide: -8}
		brush = note{tone: rumble, level: 0.04, length: 45, pitch: 112}
	)
	switch name {
	case Menu: // unhurried and warm
		return tune{96, 4, [bars]chord{c, am, f, g, c, em, f, g}, []part{
			{note{tone: wood, level: 0.17}, 0, "1-----1- 3---1---"},
			{note{tone: wood, level: 0.07, length: 420, pitch: 12}, -0.5, "1.3.4.5. 3.4.5.3."},
			{note{tone: bell, level: 0.10, length: 600, pitch: 12}, 0.3, `
				e-----g- ----e-d-  c-----e- --------  ....c-d- f---a---  g------- ........
				e-----g- ----C---  b-----g- ----e---  a---g-f- e---c---  d------- ........`},
			{brush, 0.5, "....x... ....x..x"},
		}}, true
	case "snake": // a marimba that skips along
		return tune{116, 4, [bars]chord{c, c, f, g, c, am, g, c}, []part{
			{note{tone: wood, level: 0.18}, 0, "1-..3-.. 4-..3-.."},
			{note{tone: reed, level: 0.04, pitch: 12}, -0.5, "..2-..3- ..2-..3-"},
			{note{tone: wood, level: 0.12, length: 220, pitch: 12}, 0.3, `
				c.eg..e. g.a.g...  e.de..c. ....g.e.  f.aC..a. C.D.C...  b.ag..d. ........
				c.eg..e. g.a.C...  a.ge..c. e...a...  g.fe..d. g...d...  c...g... c.......`},
			{kick, 0, "x....... x......."},
			{brush, 0.5, "..x...xx ..x...x."},
		}}, true
	case "cycles": // a driving synthesiser
		return tune{140, 4, [bars]chord{am, am, f, g, am, am, f, em}, []part{
			{note{tone: reed, level: 0.12, length: 130}, 0, ".111.114"},
			{note{tone: reed, level: 0.04, length: 150, pitch: 24}, -0.6, "13435343"},
			{note{tone: reed, level: 0.08}, 0.4, `
				a-----E- ----D-C-  b-C-a--- ------..  a-----C- ----F---  E---D--- b-----..
				a-----E- ----A---  G-E-D-E- ------..  F-----E- ----C---  b------- g---b---`},
			{kick, 0, "x..."},
			{snare, 0.1, "....x..."},
			{brush, 0.6, "..x."},
		}}, true
	case "hideseek": // on tiptoe, and sparse enough to hear footsteps through
		return tune{104, 4, [bars]chord{am, am, dm, dm, am, f, em, em}, []part{
			{note{tone: wood, level: 0.15, length: 170}, 0, "1...3... 4...3.2."},
			{note{tone: reed, level: 0.06, pitch: 12}, -0.4, `
				..e.f.e. ..a.....  ........ ..c.e...  ..d.e.f. ..a.....  ........ ..f.d...
				..e.f.e. ..C.....  ..a...f. ........  e..e..g. ..b.....  ........ ........`},
			{brush, 0.5, "......x. ....x..x"},
		}}, true
	case "flashlight": // a music box in the dark, over a heartbeat
		return tune{84, 3, [bars]chord{am, am, f, f, dm, dm, em, em}, []part{
			{note{tone: drone, level: 0.10}, -0.3, "1--- ---- ----"},
			{note{tone: drone, level: 0.05, pitch: 12}, 0.4, "3--- ---- ----"},
			{note{tone: bell, level: 0.06, length: 1100, pitch: 24}, 0.2, `
				e... .... f...  e... .... ....  c... .... e...  .... .... ....
				d... .... a...  f... .... ....  e... .... f...  .... .... ....`},
			{note{tone: wood, level: 0.16, length: 170, pitch: 43, slide: -9}, 0, "xx.. .... ...."},
		}}, true
	case "dragons": // horns and war drums, at a gallop
		return tune{126, 4, [bars]chord{dm, dm, c, c, f, g, am, am}, []part{
			{note{tone: reed, level: 0.10, length: 140}, 0, "1.11"},
			{note{tone: drone, level: 0.06, pitch: 12}, -0.5, "3------- --------"},
			{note{tone: reed, level: 0.11}, 0.3, `
				d-----dd a-------  g-f-e-f- d-------  e-----ee g-------  C---g--- e-------
				f-----ga C-------  b-----CD b---g---  a-----aa E-------  D-C-b-C- a-------`},
			{kick, 0, "x.....x. x......."},
			{tom, -0.3, "....x... ....x.xx"},
			{snare, 0.3, "........ ....x..."},
		}}, true
	}
	return tune{}, false
}
