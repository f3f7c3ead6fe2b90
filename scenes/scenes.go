// Package scenes is the screens that a player sees.
package scenes
