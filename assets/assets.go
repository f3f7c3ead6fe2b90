// Package assets holds the files that are built into the executable.
package assets

import _ "embed" // for the fonts

// Inter is the OpenType font of running text. Its licence is in the fonts folder.
//
//go:embed fonts/Inter-Medium.otf
var Inter []byte

// InterBold has the scripts that headings need and [LeagueSpartan] lacks.
//
//go:embed fonts/Inter-Bold.otf
var InterBold []byte

// LeagueSpartan is the OpenType font of headings. Its licence is in the fonts folder.
//
//go:embed fonts/LeagueSpartan-Bold.otf
var LeagueSpartan []byte
