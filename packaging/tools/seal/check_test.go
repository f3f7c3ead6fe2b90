package main

import (
	"bytes"
	"crypto/sha256"
	"debug/macho"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"howett.net/plist"
)

// This file reads signatures as Apple's cs_blobs.h lays them out, with none of the code that writes them.

// Flags of a code directory.
const (
	flagAdHoc   = 0x2
	flagRuntime = 0x10000
)

// signature is what one architecture of a sealed app is signed as.
type signature struct {
	cpu              macho.Cpu
	flags            uint32
	identifier, team string
	directory, cms   []byte
}

// checkSeal checks every hash in an app's Contents, as macOS does before it opens one.
func checkSeal(contents fs.FS) ([]signature, error) {
	info, infoErr := fs.ReadFile(contents, "Info.plist")
	list, listErr := fs.ReadFile(contents, "_CodeSignature/CodeResources")
	program, programErr := fs.ReadFile(contents, "MacOS/lancade")
	if err := errors.Join(infoErr, listErr, programErr, checkResources(contents, list)); err != nil {
		return nil, err
	}
	universal, err := macho.NewFatFile(bytes.NewReader(program))
	if err != nil {
		return nil, err
	}
	var all []signature
	for _, arch := range universal.Arches {
		s, err := checkProgram(arch.File, program[arch.Offset:][:arch.Size], info, list)
		if err != nil {
			return nil, fmt.Errorf("%v: %w", arch.Cpu, err)
		}
		all = append(all, s)
	}
	return all, nil
}

func checkResources(contents fs.FS, list []byte) error {
	var sealed struct {
		Files map[string]map[string][]byte `plist:"files2"`
		Rules map[string]any               `plist:"rules2"`
	}
	if _, err := plist.Unmarshal(list, &sealed); err != nil || sealed.Rules["^.*"] != true {
		return errors.Join(errors.New("the resources' rules do not cover everything"), err)
	}
	err := fs.WalkDir(contents, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || slices.Contains([]string{"Info.plist", "MacOS/lancade", "_CodeSignature/CodeResources"}, path) {
			return err
		}
		if data, _ := fs.ReadFile(contents, path); !isHashOf(sealed.Files[path]["hash2"], data) {
			return fmt.Errorf("%s is not as it was sealed", path)
		}
		delete(sealed.Files, path)
		return nil
	})
	if err == nil && len(sealed.Files) > 0 {
		return errors.New("a sealed resource is missing")
	}
	return err
}

func checkProgram(file *macho.File, data, info, list []byte) (signature, error) {
	const (
		loadCodeSignature                         = 0x1d
		slotDirectory, slotCMS                    = 0, 0x10000
		slotInfo, slotRequirements, slotResources = 1, 2, 3
	)
	last := file.Loads[len(file.Loads)-1].Raw()
	if file.ByteOrder.Uint32(last) != loadCodeSignature {
		return signature{}, errors.New("it is not signed")
	}
	start, size := int(file.ByteOrder.Uint32(last[8:])), int(file.ByteOrder.Uint32(last[12:]))
	if linkEdit := file.Segment("__LINKEDIT"); start%16 != 0 || start+size != len(data) || int(linkEdit.Offset+linkEdit.Filesz) != len(data) {
		return signature{}, fmt.Errorf("the signature, at %d, is not aligned at the end of the last segment", start)
	}
	word := func(b []byte, at int) int { return int(binary.BigEndian.Uint32(b[at:])) }
	index, blobs := data[start:], map[int][]byte{}
	for i := range word(index, 8) {
		blob := index[word(index, 16+8*i):]
		blobs[word(index, 12+8*i)] = blob[:word(blob, 4)]
	}

	d := blobs[slotDirectory]
	hashes, special, pages, limit, pageSize := word(d, 16), word(d, 24), word(d, 28), word(d, 32), 1<<d[39]
	if limit != start || pages != (limit+pageSize-1)/pageSize || special < slotResources {
		return signature{}, errors.New("the signature leaves something out")
	}
	// Pages count up from slot 0, and the special slots down.
	want := map[int][]byte{-slotInfo: info, -slotRequirements: blobs[slotRequirements], -slotResources: list}
	for page := range pages {
		want[page] = data[page*pageSize : min((page+1)*pageSize, limit)]
	}
	for slot, covered := range want {
		if !isHashOf(d[hashes+slot*sha256.Size:][:sha256.Size], covered) {
			return signature{}, fmt.Errorf("slot %d has the wrong hash", slot)
		}
	}
	text := func(at int) string {
		if at == 0 {
			return ""
		}
		s, _, _ := strings.Cut(string(d[at:]), "\x00")
		return s
	}
	return signature{file.Cpu, uint32(word(d, 12)), text(word(d, 20)), text(word(d, 48)), d, blobs[slotCMS][8:]}, nil
}

func isHashOf(hash, data []byte) bool {
	sum := sha256.Sum256(data)
	return bytes.Equal(hash, sum[:])
}
