package cluster

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"lancade/games/jsonwalk"
	"lancade/lobby/lan"
	"lancade/lobby/protocol"
)

// File describes a cluster. Every mirror and guest can be given the same one.
type File struct {
	Mirrors []string // each HOST[:PORT]
	Timing  Timing
}

// ReadFile reads a [File] from JSON. An error names the line and column.
func ReadFile(text []byte) (File, error) {
	r, err := jsonwalk.New(text)
	if err != nil {
		return File{}, err
	}
	var f File
	start := r.Place()
	err = r.Object("the cluster", []string{"mirrors", "heartbeat", "misses"}, func(key string) error {
		switch key {
		case "heartbeat":
			return r.Text(key, DefaultHeartbeat.String(), f.setHeartbeat)
		case "misses":
			return r.Number(key, &f.Timing.Misses, MinMisses, MaxMisses)
		}
		return r.List(key, func() error { return r.Text("a mirror", "192.168.1.20:24816", f.addMirror) })
	})
	if err == nil && len(f.Mirrors) == 0 {
		err = r.Fault(start, `the cluster has no mirrors: list some, as in "mirrors": ["192.168.1.20:24816"]`)
	}
	return f, err
}

func (f *File) setHeartbeat(typed string) (err error) {
	if f.Timing.Heartbeat, err = time.ParseDuration(strings.ToLower(strings.Join(strings.Fields(typed), ""))); err != nil {
		return fmt.Errorf("the heartbeat needs a number and a unit, such as %v, not %.40q", DefaultHeartbeat, typed)
	}
	return Timing{f.Timing.Heartbeat, DefaultMisses}.Check()
}

func (f *File) addMirror(typed string) error {
	targets, err := lan.ParseAddress(typed)
	for _, target := range targets {
		if !slices.Contains(f.Mirrors, target.String()) {
			f.Mirrors = append(f.Mirrors, target.String())
		}
	}
	if len(f.Mirrors) > protocol.MaxMirrors {
		return fmt.Errorf("a cluster has at most %d mirrors", protocol.MaxMirrors)
	}
	return err
}
