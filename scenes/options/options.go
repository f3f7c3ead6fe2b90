// Package options is what a player chooses about their own window. The tags
// give each choice its place in the settings file.
package options

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"lancade/lobby/text"
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// Options are the choices.
type Options struct {
	Colour string            `toml:"colour" comment:"any, blue, orange, green, pink, yellow, violet, red or white."`
	Recent []string          `toml:"recent" comment:"Addresses that you have joined, newest first."`
	Volume Volume            `toml:"volume" comment:"From 0 to 100."`
	Window Window            `toml:"window"`
	Keys   map[string]string `toml:"keys" comment:"Keys that you have changed, named by their place on a US keyboard."`
}

// Volume is in per cent.
type Volume struct {
	Effects int `toml:"effects"`
	Music   int `toml:"music"`
}

// Window is how the window opens. Its size is in the desktop's units.
type Window struct {
	Width         int  `toml:"width"`
	Height        int  `toml:"height"`
	Fullscreen    bool `toml:"fullscreen"`
	ReducedMotion bool `toml:"reduced_motion"`
}

// Limits.
const (
	FullVolume = 100
	MaxRecent  = 4

	MinWidth, MinHeight, maxSide = paint.MinWidth / 2, paint.MinHeight / 2, 8192 // of the window
)

// AnyColour leaves the colour to the room.
const AnyColour = "any"

// Default returns a new player's options.
func Default() Options {
	return Options{Colour: AnyColour, Volume: Volume{Effects: 80, Music: 60}, Window: Window{Width: 1280, Height: 720}, Keys: map[string]string{}}
}

// Clone returns a copy that shares nothing.
func (o Options) Clone() Options {
	o.Recent, o.Keys = slices.Clone(o.Recent), maps.Clone(o.Keys)
	return o
}

// Slot returns the slot that has the player's colour, or -1 for any.
func (o Options) Slot() int {
	names := theme.ColorNames()
	return slices.Index(names[:], o.Colour)
}

// Remember puts an address first among the recent ones.
func (o *Options) Remember(address string) {
	others := slices.DeleteFunc(slices.Clone(o.Recent), func(old string) bool { return strings.EqualFold(old, address) })
	o.Recent = append([]string{address}, others[:min(len(others), MaxRecent-1)]...)
}

// Mend tidies options that were typed by hand. What makes no sense is replaced,
// and named in the error.
func (o *Options) Mend() error {
	var mistakes []error
	if o.Colour = strings.ToLower(strings.TrimSpace(o.Colour)); o.Slot() < 0 {
		if o.Colour != AnyColour && o.Colour != "" {
			mistakes = append(mistakes, fmt.Errorf("there is no colour %q", o.Colour))
		}
		o.Colour = AnyColour
	}
	for _, volume := range []*int{&o.Volume.Effects, &o.Volume.Music} {
		if within := min(max(*volume, 0), FullVolume); within != *volume {
			mistakes = append(mistakes, fmt.Errorf("a volume goes from 0 to %d, not to %d", FullVolume, *volume))
			*volume = within
		}
	}
	o.Window.Width, o.Window.Height = min(max(o.Window.Width, MinWidth), maxSide), min(max(o.Window.Height, MinHeight), maxSide)
	var recent []string
	for _, address := range o.Recent {
		if address = text.Chat(address); address != "" && len(recent) < MaxRecent {
			recent = append(recent, address)
		}
	}
	o.Recent = recent
	keys, err := input.ParseKeymap(o.Keys)
	o.Keys = keys.Names()
	return errors.Join(append(mistakes, err)...)
}
