package replay

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"

	"lancade/games"
	"lancade/games/tape"
)

// Extension ends the name of a replay file.
const Extension = ".lancade"

// format rises with any change to the file that an older release would misread.
const format = 1

// The parts of a file, which is a ZIP archive.
const (
	infoPart   = "lancade-replay.json"
	inputsPart = "inputs"
	// segmentStates follow from one whole state, which bounds the work of a seek.
	segmentStates = 256
	maxParts      = tape.MaxTicks/segmentStates + 16
)

func segmentPart(n int) string { return "states/" + strconv.Itoa(n) }

// Limits of a file, in bytes. All but the first are after unpacking.
const (
	MaxFile     = 64 << 20
	maxUnpacked = 256 << 20
	maxSegment  = 16 << 20
	maxState    = 1 << 20
	maxInfo     = 1 << 20
)

// Why a file does not open.
var (
	ErrNotReplay = errors.New("this is not a Lancade replay")
	ErrTruncated = errors.New("this replay is cut short: it was not copied or downloaded to the end")
	ErrOversized = fmt.Errorf("this file is too large: a replay is at most %d MB, and %d MB unpacked", MaxFile>>20, maxUnpacked>>20)
	ErrDamaged   = errors.New("this replay is damaged")
	ErrNewer     = errors.New("this replay comes from a newer Lancade")
)

// Replay is one round. It never changes, so any goroutine may use it.
type Replay struct {
	Info
	game    *games.Game
	file    []byte
	archive *zip.Reader
}

// Open reads a replay file.
func Open(path string, catalog games.Catalog) (*Replay, error) {
	if _, err := sizeOf(path); err != nil {
		return nil, err
	}
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Read(file, catalog)
}

// sizeOf turns away what is not worth opening.
func sizeOf(path string) (int64, error) {
	stat, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return 0, errors.New("there is no such file")
	case err != nil:
		return 0, err
	case !stat.Mode().IsRegular():
		return 0, ErrNotReplay
	case stat.Size() > MaxFile:
		return 0, ErrOversized
	}
	return stat.Size(), nil
}

// Read checks the bytes of a file, and keeps them.
func Read(file []byte, catalog games.Catalog) (*Replay, error) {
	if len(file) > MaxFile {
		return nil, ErrOversized
	}
	r, err := describe(bytes.NewReader(file), int64(len(file)), catalog)
	if err != nil {
		return nil, err
	}
	r.file = file
	// Unpacking every part tries its checksum, so damage shows now and not in mid-play.
	part, err := unpack(nil, r.archive, inputsPart, tape.MaxBytes)
	for n, total := 0, 0; err == nil && n <= r.Ticks/segmentStates; n++ {
		part, err = unpack(part, r.archive, segmentPart(n), maxSegment)
		if total += len(part); total > maxUnpacked {
			err = ErrOversized
		}
	}
	if err == nil {
		_, err = NewPlayer(r).At(0, games.Watcher)
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

// describe reads no more of a file than its description.
func describe(file io.ReaderAt, size int64, catalog games.Catalog) (*Replay, error) {
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return nil, diagnose(file)
	}
	if len(archive.File) > maxParts || !slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == infoPart }) {
		return nil, ErrNotReplay
	}
	description, err := unpack(nil, archive, infoPart, maxInfo)
	if err != nil {
		return nil, err
	}
	r := &Replay{archive: archive}
	// A later format may give a field another type. The rest are still read.
	if json.Unmarshal(description, &r.Info) != nil && r.Format <= format {
		return nil, ErrDamaged
	}
	r.game, err = r.admit(catalog)
	return r, err
}

// diagnose tells a replay that has lost its end from some other file, by whether
// it begins as an archive whose first part is the description.
func diagnose(file io.ReaderAt) error {
	const signature, nameAt = "PK\x03\x04", 30
	head := make([]byte, nameAt+len(infoPart))
	n, _ := file.ReadAt(head, 0)
	begins := func(got []byte, want string) bool { return bytes.HasPrefix([]byte(want), got) }
	if begins(head[:min(n, len(signature))], signature) && begins(head[nameAt:max(n, nameAt)], infoPart) {
		return ErrTruncated
	}
	return ErrNotReplay
}

// unpack returns a part of at most limit bytes, in the memory of buffer if that suffices.
func unpack(buffer []byte, archive *zip.Reader, name string, limit int) ([]byte, error) {
	part, err := archive.Open(name)
	if err != nil {
		return nil, ErrDamaged
	}
	defer part.Close()
	out := bytes.NewBuffer(buffer[:0])
	if _, err := out.ReadFrom(io.LimitReader(part, int64(limit)+1)); err != nil {
		return nil, ErrDamaged
	}
	if out.Len() > limit {
		return nil, ErrOversized
	}
	return out.Bytes(), nil
}

// Bytes returns the file, which is not to be changed.
func (r *Replay) Bytes() []byte { return r.file }

// WithNotes returns the same replay with other notes.
func (r *Replay) WithNotes(notes []Mark) (*Replay, error) {
	info := r.Info
	info.Notes = notes
	return assemble(&info, r.archive, r.game)
}

// assemble makes a file of a description and the other parts of an archive.
func assemble(info *Info, parts *zip.Reader, game *games.Game) (*Replay, error) {
	description, err := json.Marshal(info)
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	err = pack(archive, infoPart, description)
	for _, part := range parts.File {
		if err == nil && part.Name != infoPart && file.Len() <= MaxFile {
			err = archive.Copy(part)
		}
	}
	if err = errors.Join(err, archive.Close()); err != nil {
		return nil, err
	}
	return Read(file.Bytes(), games.Catalog{game})
}

func pack(archive *zip.Writer, name string, data []byte) error {
	part, err := archive.Create(name)
	if err == nil {
		_, err = part.Write(data)
	}
	return err
}
