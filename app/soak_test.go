package app_test

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"lancade/app"
)

// TestSoak has 16 bots come and go over real QUIC and WebRTC on loopback, for as
// long as LANCADE_SOAK says. Server and bots share this process and its counts.
func TestSoak(t *testing.T) {
	length, err := time.ParseDuration(os.Getenv("LANCADE_SOAK"))
	if err != nil {
		t.Skip("set LANCADE_SOAK=20m to run it")
	}
	address := serveOnLoopback(t, 2)
	ctx, stop := context.WithTimeout(t.Context(), length)
	defer stop()
	var bots sync.WaitGroup
	for i := range 16 {
		bots.Go(func() {
			for visit := 0; ctx.Err() == nil; visit++ {
				stay := 5*time.Second + rand.N(80*time.Second)
				args := []string{"bot", address, "--name", fmt.Sprintf("B%d-%d", i, visit), "--for", stay.String()}
				if status := app.Run(ctx, args, io.Discard, io.Discard); status != 0 && ctx.Err() == nil {
					t.Errorf("%v ended with status %d", args, status)
				}
			}
		})
	}

	const samples = 40
	var heap, goroutines []int
	for range samples {
		time.Sleep(length / (samples + 1))
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		heap, goroutines = append(heap, int(memory.HeapAlloc>>10)), append(goroutines, runtime.NumGoroutine())
	}
	bots.Wait()
	for name, counts := range map[string][]int{"KiB of heap": heap, "goroutines": goroutines} {
		t.Logf("%s: %v", name, counts)
		// How many links are up varies, so compare the peaks of the two halves.
		if first, second := slices.Max(counts[:samples/2]), slices.Max(counts[samples/2:]); second > first*5/4 {
			t.Errorf("%s grew from %d to %d", name, first, second)
		}
	}
}
