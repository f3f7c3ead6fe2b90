package portmap

import (
	"context"
	"net/netip"
	"time"

	natpmp "github.com/jackpal/go-nat-pmp"
)

// pmpWait lets a request be sent three times. The library takes no context.
const pmpWait = time.Second

type pmp struct{ client *natpmp.Client }

func findPMP(ctx context.Context, gateway netip.Addr) router {
	r := pmp{natpmp.NewClientWithTimeout(gateway.AsSlice(), pmpWait)}
	if _, err := r.address(ctx); err != nil {
		return nil
	}
	return r
}

func (pmp) protocol() string { return "NAT-PMP" }

func (r pmp) address(context.Context) (netip.Addr, error) {
	result, err := r.client.GetExternalAddress()
	if err != nil {
		return netip.Addr{}, err
	}
	return netip.AddrFrom4(result.ExternalIPAddress), nil
}

func (r pmp) forward(_ context.Context, port, wanted uint16) (uint16, time.Duration, error) {
	result, err := r.client.AddPortMappingWithDuration("udp", int(port), int(wanted), lease)
	if err != nil {
		return 0, 0, err
	}
	return result.MappedExternalPort, time.Duration(result.PortMappingLifetimeInSeconds) * time.Second, nil
}

func (r pmp) remove(_ context.Context, port, _ uint16) error {
	_, err := r.client.AddPortMapping("udp", int(port), 0, 0)
	return err
}
