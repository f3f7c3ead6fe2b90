package simlink_test

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"lancade/netcode/link"
	"lancade/netcode/link/linktest"
	"lancade/netcode/simlink"
)

func TestBehavesAsALink(t *testing.T) {
	linktest.Run(t, func(*testing.T) (server, guest link.Link) {
		return simlink.Pipe(simlink.Conditions{RTT: 4 * time.Millisecond, Jitter: 2 * time.Millisecond})
	})
}

func TestConditionsHoldAndRepeat(t *testing.T) {
	const sent = 2000
	conditions := simlink.Conditions{RTT: 100 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.2, Duplicate: 0.1, Seed: 5}
	run := func() (delays []time.Duration) {
		synctest.Test(t, func(*testing.T) {
			server, guest := simlink.Pipe(conditions)
			start := time.Now()
			for range sent {
				server.SendDatagram([]byte{1})
			}
			time.AfterFunc(time.Second, func() { guest.Close("") })
			_ = guest.Receive(func(link.Packet) { delays = append(delays, time.Since(start)) })
		})
		return delays
	}
	delays := run()
	if share := float64(len(delays)) / sent; share < 0.85 || share > 0.91 {
		t.Errorf("%.2f arrived for each one sent, want 0.8 × 1.1", share)
	}
	if first, last := delays[0].Milliseconds(), delays[len(delays)-1].Milliseconds(); first != 40 || last != 59 {
		t.Errorf("delays run from %d to %d ms, want 40 to just under 60", first, last)
	}
	if !slices.Equal(delays, run()) {
		t.Error("the same seed gave another run")
	}
}
