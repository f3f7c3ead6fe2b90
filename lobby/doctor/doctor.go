// Package doctor finds out what works on this network, and what to do about the rest.
package doctor

import (
	"context"
	"time"

	"lancade/lobby/services"
	"lancade/netcode/rtclink"
)

// patience bounds each check. They run side by side.
const patience = 5 * time.Second

// Verdict is how a check came out.
type Verdict string

// The verdicts.
const (
	Good    Verdict = "ok"
	Limited Verdict = "limited" // play works, but not with everyone
	Broken  Verdict = "failed"
	Skipped Verdict = "skipped"
)

// Finding is the result of one check, in words for the player.
type Finding struct {
	Check   string // what kind of thing was checked
	Verdict Verdict
	Detail  string
	Advice  string // empty if there is nothing to do
}

// Config is the machine and its services.
type Config struct {
	Services  services.Set
	Connector rtclink.Connector
}

type check func(context.Context) []Finding

// Examine reports each finding on the caller's goroutine, always in the same
// order. It takes about five seconds at most.
func Examine(ctx context.Context, cfg Config, report func(Finding)) {
	checks := []check{interfaces, multicast}
	if cfg.Services.LANOnly {
		checks = append(checks, func(context.Context) []Finding {
			return []Finding{{"Internet", Skipped, "LAN only is on, so nothing beyond the LAN was contacted", ""}}
		})
	} else {
		checks = append(checks, cfg.internetChecks()...)
	}
	checking, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	results := make([]chan []Finding, len(checks))
	for i, run := range checks {
		results[i] = make(chan []Finding, 1)
		go func() { results[i] <- run(checking) }()
	}
	for _, result := range results {
		for _, finding := range <-result {
			if ctx.Err() == nil { // a check that was cut short has found nothing
				report(finding)
			}
		}
	}
}
