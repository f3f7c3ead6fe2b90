package main

import (
	"strings"
	"testing"
)

func TestTheTableHoldsTheLastFiguresAndShowsGaps(t *testing.T) {
	table := parse(`goos: linux
BenchmarkTraffic/quic/snake/8-2 	 1	 5 down-B/s
BenchmarkTraffic/quic/snake/8-16 	 1	 1011.4 down-B/s	 884 up-B/s
BenchmarkTraffic/quic/snake/16
    lab_test.go:1: 7 failures
BenchmarkInputs/cycles/8 1 99.915 %-on-time
BenchmarkPeers/teeworlds-2 1 3600 down-B/s
`).table()
	for _, want := range []string{"down, QUIC | 2, 8, 16, large | ?, 1011, ?, ? |", "| ? | 99.92 | ? |", "Teeworlds 3600, Armagetron ?"} {
		if !strings.Contains(table, want) {
			t.Errorf("no %q in\n%s", want, table)
		}
	}
}
