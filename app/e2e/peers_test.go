//go:build e2e

package e2e

import (
	"encoding/json"
	"os/exec"
	"testing"
)

// BenchmarkPeers measures other games, with the packages that measure-peer names.
func BenchmarkPeers(b *testing.B) {
	for _, peer := range []struct{ game, clients string }{{"teeworlds", "8"}, {"armagetron", "2"}} {
		b.Run(peer.game, func(b *testing.B) {
			var figures struct {
				Down   float64 `json:"down_Bps_per_client"`
				Up     float64 `json:"up_Bps_per_client"`
				Server float64 `json:"server_cpu_ms_per_s"`
				Window float64 `json:"window_ms"`
			}
			for b.Loop() {
				if err := json.Unmarshal([]byte(output(b, exec.Command("./measure-peer", peer.game, peer.clients))), &figures); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(figures.Down, "down-B/s")
			b.ReportMetric(figures.Up, "up-B/s")
			b.ReportMetric(figures.Server, "server-ms/s")
			b.ReportMetric(figures.Window, "window-ms")
			b.ReportMetric(0, "ns/op")
		})
	}
}
