package input

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

// Control is an action whose key a player may choose.
type Control struct {
	Action Action
	Name   string // in the settings file
	Label  string // on screen
	Help   string
}

// Controls returns them all. The arrows, Enter and Esc are not among them, so
// no choice can lock a player out of the menus.
func Controls() [8]Control {
	return [...]Control{
		{Up, "up", "Up", ""}, {Left, "left", "Left", ""}, {Down, "down", "Down", ""}, {Right, "right", "Right", ""},
		{Primary, "action", "Action", "Boost, sneak, strike or point"},
		{Secondary, "second_action", "Second action", "Heal or self-destruct"},
		{Chat, "chat", "Chat", ""},
		{React, "react", "React", "Keys 1 to 6 react at once"},
	}
}

// Keymap holds the keys that a player has chosen in place of the usual ones.
type Keymap map[Action]ebiten.Key

// ErrReserved refuses a key whose job cannot change.
var ErrReserved = errors.New("that key has a fixed job")

// typing returns the keys of an action that text fields keep for themselves.
func (k Keymap) typing(a Action) (key ebiten.Key, ok bool) {
	if key, ok = k[a]; !ok && len(bindings[a].typing) > 0 {
		return bindings[a].typing[0], true
	}
	return key, ok
}

// With returns a keymap in which a control has a key. Another that had it gets
// this one's old key, so that none is left without.
func (k Keymap) With(a Action, key ebiten.Key) (Keymap, error) {
	next, controls := Keymap{}, Controls()
	maps.Copy(next, k)
	for other := range actions {
		if slices.Contains(bindings[other].keys, key) || eitherSide(key) {
			return k, ErrReserved
		}
		if has, ok := k.typing(other); ok && has == key {
			if !slices.ContainsFunc(controls[:], func(c Control) bool { return c.Action == other }) {
				return k, ErrReserved
			}
			next[other], _ = k.typing(a)
		}
	}
	next[a] = key
	maps.DeleteFunc(next, func(a Action, key ebiten.Key) bool { return key == bindings[a].typing[0] })
	return next, nil
}

// eitherSide reports whether a key stands for both the left and the right one.
func eitherSide(key ebiten.Key) bool {
	return key == ebiten.KeyShift || key == ebiten.KeyControl || key == ebiten.KeyAlt || key == ebiten.KeyMeta
}

// Names returns the keymap as the settings file has it.
func (k Keymap) Names() map[string]string {
	names := map[string]string{}
	for _, c := range Controls() {
		if key, ok := k[c.Action]; ok {
			names[c.Name] = key.String()
		}
	}
	return names
}

// ParseKeymap undoes [Keymap.Names], whatever the case of the letters. It leaves
// out what makes no sense, and names that in the error.
func ParseKeymap(names map[string]string) (Keymap, error) {
	var (
		keymap   Keymap
		mistakes []error
		controls = Controls()
		taken    = map[ebiten.Key]bool{}
	)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		var key ebiten.Key
		i := slices.IndexFunc(controls[:], func(c Control) bool { return strings.EqualFold(c.Name, name) })
		err := key.UnmarshalText([]byte(strings.TrimSpace(names[name])))
		switch {
		case i < 0:
			err = errors.New("there is no such control")
		case err != nil:
			err = errors.New("no key has that name")
		case taken[key]:
			err = errors.New("another control has that key")
		default:
			keymap, err = keymap.With(controls[i].Action, key)
			taken[key] = true
		}
		if err != nil {
			mistakes = append(mistakes, fmt.Errorf("%s = %q: %w", name, names[name], err))
		}
	}
	return keymap, errors.Join(mistakes...)
}

// Keymap returns the player's keys. It is not to be changed.
func (s *State) Keymap() Keymap { return s.keymap }

// Rebind changes the player's keys.
func (s *State) Rebind(k Keymap) {
	if !maps.Equal(k, s.keymap) {
		s.keymap, s.labels, s.Labelled = k, [actions]string{}, false
	}
}
