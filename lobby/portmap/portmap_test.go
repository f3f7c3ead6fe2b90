package portmap

import (
	"context"
	"fmt"
	"net/netip"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/huin/goupnp/soap"
)

// diary is a router that grants another port than the one asked for, and notes each request.
type diary struct {
	outer   string
	began   time.Time
	entries []string
}

func (*diary) protocol() string { return "a test" }

func (d *diary) address(context.Context) (netip.Addr, error) { return netip.ParseAddr(d.outer) }

func (d *diary) forward(_ context.Context, port, wanted uint16) (uint16, time.Duration, error) {
	d.entries = append(d.entries, fmt.Sprint(time.Since(d.began), " forward ", wanted, " to ", port))
	return 6000, 2 * time.Minute, nil
}

func (d *diary) remove(ctx context.Context, _, public uint16) error {
	d.entries = append(d.entries, fmt.Sprint(time.Since(d.began), " remove ", public, ctx.Err()))
	return nil
}

func TestAMappingIsRenewedAndRemoved(t *testing.T) {
	for outer, want := range map[string][]string{
		"198.51.100.2": {"0s forward 5000 to 5000", "1m0s forward 6000 to 5000", "2m0s forward 6000 to 5000", "2m30s remove 6000 <nil>"},
		"100.64.0.9":   nil,
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 150*time.Second)
			defer cancel()
			d := &diary{outer: outer, began: time.Now()}
			keep(ctx, 5000, func(context.Context) (router, error) { return d, nil }, func(m Mapping, err error) {
				if (err == nil) != (want != nil) || err == nil && m.Public.String() != outer+":6000" {
					t.Errorf("behind %s: %v, %v", outer, m, err)
				}
			})
			if !slices.Equal(d.entries, want) {
				t.Errorf("behind %s the router saw %q", outer, d.entries)
			}
		})
	}
}

// stubborn is an old router, on which another machine has port 5000.
type stubborn struct{ connection }

func (stubborn) AddPortMappingCtx(_ context.Context, _ string, public uint16, _ string, _ uint16, _ string, _ bool, _ string, seconds uint32) error {
	fault := new(soap.SOAPFaultError)
	switch {
	case seconds != 0:
		fault.Detail.UPnPError.Errorcode = onlyPermanent
	case public == 5000:
		fault.Detail.UPnPError.Errorcode = portTaken
	default:
		return nil
	}
	return fault
}

func TestUPnPGivesWay(t *testing.T) {
	if public, _, err := (upnp{connection: stubborn{}}).forward(t.Context(), 5000, 5000); err != nil || public == 5000 {
		t.Errorf("got port %d, %v", public, err)
	}
}
