// Icons writes the program's icon into a folder, as SIZE.png and as lancade.icns.
package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"log"
	"os"
	"path/filepath"

	"lancade/assets"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: icons FOLDER")
	}
	files := map[string][]byte{"lancade.icns": icns()}
	for _, size := range []int{16, 24, 32, 48, 64, 128, 256, 512} {
		files[fmt.Sprintf("%d.png", size)] = encode(assets.Icon(size))
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), data, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// icns returns Apple's icon file: a chunk that holds one chunk for each picture.
func icns() []byte {
	var pictures []byte
	for _, kind := range []struct {
		name string
		size int
	}{{"ic11", 32}, {"ic12", 64}, {"ic07", 128}, {"ic08", 256}, {"ic13", 256}, {"ic09", 512}, {"ic14", 512}, {"ic10", 1024}} {
		// With this margin the tile is as large as its neighbours in the Dock.
		margin := kind.size / 14
		picture := image.NewNRGBA(image.Rect(0, 0, kind.size, kind.size))
		draw.Draw(picture, picture.Rect.Inset(margin), assets.Icon(kind.size-2*margin), image.Point{}, draw.Src)
		pictures = append(pictures, chunk(kind.name, encode(picture))...)
	}
	return chunk("icns", pictures)
}

func chunk(name string, body []byte) []byte {
	const header = 8 // the name and the length, which counts it
	return append(binary.BigEndian.AppendUint32([]byte(name), uint32(header+len(body))), body...)
}

func encode(picture image.Image) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		log.Fatal(err)
	}
	return file.Bytes()
}
