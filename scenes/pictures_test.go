package scenes

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/hajimehoshi/ebiten/v2"

	"lancade/games/catalog"
	"lancade/scenes/paint/sysfont"
)

//nolint:gochecknoglobals // flags, and the way from a test to the main goroutine
var (
	picturesDir = flag.String("pictures", "", "draw every screen into this `folder`, and the manual's pictures into docs; needs a display")
	pictureSize = flag.String("size", "", "with -pictures, draw at this size alone, such as 1024x768")
	darkroom    = make(chan func())
)

// TestMain keeps a hidden window open while pictures are taken: only its goroutine can draw.
func TestMain(m *testing.M) {
	if flag.Parse(); *picturesDir == "" {
		os.Exit(m.Run())
	}
	go func() { os.Exit(m.Run()) }()
	ebiten.SetWindowVisible(false)
	ebiten.SetWindowSize(16, 16)
	panic(ebiten.RunGame(developer{}))
}

type developer struct{}

func (developer) Update() error              { (<-darkroom)(); return nil }
func (developer) Draw(*ebiten.Image)         {}
func (developer) Layout(int, int) (int, int) { return 16, 16 }

// camera saves what the screens draw, through the same calls as the window.
type camera struct {
	fonts *sysfont.Library
	done  chan struct{} // made outside any bubble, as the window's goroutine is
}

func (c camera) shoot(p *player, size image.Point, path string) {
	p.app.canvas.UseFonts(c.fonts)
	for range 3 { // for the system's fonts to be found, the atlas to grow and rows to settle
		p.app.canvas.Begin(size.X, size.Y, 0.1)
		p.app.Frame()
		synctest.Wait()
	}
	picture := image.NewRGBA(image.Rectangle{Max: size})
	darkroom <- func() {
		film := ebiten.NewImageWithOptions(picture.Rect, &ebiten.NewImageOptions{Unmanaged: true})
		p.app.canvas.Flush(film)
		film.ReadPixels(picture.Pix)
		film.Deallocate()
		c.done <- struct{}{}
	}
	<-c.done
	encoder, file := png.Encoder{CompressionLevel: png.BestSpeed}, new(bytes.Buffer)
	if size.Y < 720 {
		encoder.CompressionLevel = png.BestCompression
	}
	if err := errors.Join(encoder.Encode(file, picture), os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, file.Bytes(), 0o644)); err != nil {
		p.t.Fatal(err)
	}
}

func newCamera(t *testing.T) camera {
	if *picturesDir == "" {
		t.Skip("needs -pictures")
	}
	return camera{sysfont.System(slog.Default()), make(chan struct{})}
}

func TestPicturesOfEveryScreen(t *testing.T) {
	c, sizes := newCamera(t), []image.Point{{960, 540}, {1280, 720}, {3840, 2160}}
	if *pictureSize != "" {
		sizes = sizes[:1]
		if _, err := fmt.Sscanf(*pictureSize, "%dx%d", &sizes[0].X, &sizes[0].Y); err != nil {
			t.Fatalf("-size %s: %v", *pictureSize, err)
		}
	}
	takeWholeTour(t, hardNames(), func(p *player, name string) {
		for _, size := range sizes {
			c.shoot(p, size, filepath.Join(*picturesDir, fmt.Sprintf("%dx%d", size.X, size.Y), name+".png"))
		}
	})
}

func TestPicturesOfTheManual(t *testing.T) {
	c, wanted := newCamera(t), map[string]bool{"cycles-lobby": true}
	for _, game := range catalog.All() {
		wanted[game.ID] = true
	}
	names := []string{"Swift Otter", "Brave Heron", "Lucky Lynx", "Merry Puffin", "Zippy Gecko", "Noble Yak"}
	takeTour(t, names, func(p *player, name string) {
		if wanted[name] {
			c.shoot(p, image.Pt(960, 540), filepath.Join("..", "docs", name[strings.Index(name, "-")+1:]+".png"))
		}
	}, tour.lobby, tour.games)
}
