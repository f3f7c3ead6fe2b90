package main

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"
)

const width, height = 1280, 720

func drawNothing() error {
	ebiten.SetWindowSize(width, height)
	return ebiten.RunGame(blank{})
}

type blank struct{}

func (blank) Update() error              { return nil }
func (blank) Draw(*ebiten.Image)         { fmt.Println(`{"event":"frame"}`) }
func (blank) Layout(int, int) (int, int) { return width, height }
