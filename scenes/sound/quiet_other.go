//go:build !linux

package sound

func quietLibraries() {}
