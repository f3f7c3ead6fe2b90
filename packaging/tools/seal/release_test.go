//go:build release

package main

import (
	"archive/zip"
	"bytes"
	"debug/macho"
	"encoding/binary"
	"fmt"
	"image/png"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"howett.net/plist"
)

func TestTheReleasedApp(t *testing.T) {
	found := must(filepath.Glob("../../../dist/lancade_*_macos_universal.zip"))
	if len(found) != 1 {
		t.Fatalf("dist has %v; run packaging/release.sh", found)
	}
	archive := must(zip.OpenReader(found[0]))
	defer archive.Close()
	contents := must(fs.Sub(archive, "Lancade.app/Contents"))

	var info struct {
		CFBundleIdentifier, CFBundleExecutable, CFBundleIconFile, CFBundlePackageType      string
		CFBundleShortVersionString, LSMinimumSystemVersion, NSLocalNetworkUsageDescription string

		NSBonjourServices []string
		CFBundleURLTypes  []struct{ CFBundleURLSchemes []string }
	}
	must(plist.Unmarshal(must(fs.ReadFile(contents, "Info.plist")), &info))
	if info.CFBundlePackageType != "APPL" || info.NSLocalNetworkUsageDescription == "" ||
		!slices.Equal(info.NSBonjourServices, []string{"_lancade._udp"}) || fmt.Sprint(info.CFBundleURLTypes) != "[{[lancade]}]" ||
		!regexp.MustCompile(`^\d+\.\d+\.\d+$`).MatchString(info.CFBundleShortVersionString) ||
		!strings.HasPrefix(filepath.Base(found[0]), "lancade_"+info.CFBundleShortVersionString) {
		t.Errorf("Info.plist says %+v", info)
	}
	for _, s := range checkUniversal(t, must(checkSeal(contents)), info.CFBundleIdentifier) {
		if want := map[bool]uint32{false: flagAdHoc, true: flagRuntime}[len(s.cms) > 0]; s.flags != want {
			t.Errorf("%v has flags %#x", s.cpu, s.flags)
		}
	}

	path := "MacOS/" + info.CFBundleExecutable
	if mode := must(fs.Stat(contents, path)).Mode(); mode != 0o755 {
		t.Errorf("the program's mode is %v", mode)
	}
	program := must(fs.ReadFile(contents, path))
	for _, arch := range must(macho.NewFatFile(bytes.NewReader(program))).Arches {
		const loadUUID, loadBuildVersion = 0x1b, 0x32
		loads := map[uint32][]byte{}
		for _, load := range arch.Loads {
			loads[arch.ByteOrder.Uint32(load.Raw())] = load.Raw()
		}
		if loads[loadUUID] == nil {
			t.Errorf("%v has no UUID, by which macOS remembers leave to use the local network", arch.Cpu)
		}
		least := arch.ByteOrder.Uint32(loads[loadBuildVersion][12:])
		if needs := fmt.Sprintf("%d.%d", least>>16, least>>8&0xff); needs != info.LSMinimumSystemVersion {
			t.Errorf("%v needs macOS %s, and Info.plist says %s", arch.Cpu, needs, info.LSMinimumSystemVersion)
		}
	}

	var sizes []int
	for rest := must(fs.ReadFile(contents, "Resources/"+info.CFBundleIconFile))[8:]; len(rest) > 0; rest = rest[binary.BigEndian.Uint32(rest[4:]):] {
		sizes = append(sizes, must(png.Decode(bytes.NewReader(rest[8:]))).Bounds().Dx())
	}
	if !slices.Contains(sizes, 32) || !slices.Contains(sizes, 1024) {
		t.Errorf("the icon comes in sizes %v", sizes)
	}
	must(fs.Stat(contents, "Resources/NOTICES.txt"))
}
