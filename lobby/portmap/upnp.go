package portmap

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"net/url"
	"time"

	"github.com/huin/goupnp"
	igd "github.com/huin/goupnp/dcps/internetgateway2"
	"github.com/huin/goupnp/httpu"
	"github.com/huin/goupnp/soap"
	"github.com/huin/goupnp/ssdp"
)

// UPnP's error codes.
const (
	portTaken     = 718
	onlyPermanent = 725
)

// connection is what the three kinds of WAN service have in common.
type connection interface {
	GetServiceClient() *goupnp.ServiceClient
	GetExternalIPAddressCtx(context.Context) (string, error)
	AddPortMappingCtx(ctx context.Context, remote string, public uint16, protocol string, port uint16,
		client string, enabled bool, description string, seconds uint32) error
	DeletePortMappingCtx(ctx context.Context, remote string, public uint16, protocol string) error
}

type upnp struct {
	connection
	own netip.Addr
}

// findUPnP returns the gateway's WAN service. Anything on the LAN may answer the
// search, so an address that is not the gateway's is never followed.
func findUPnP(ctx context.Context, own, gateway netip.Addr) router {
	client, err := httpu.NewHTTPUClientAddr(own.String())
	if err != nil {
		return nil
	}
	defer client.Close()
	searching, cancel := context.WithTimeout(ctx, 1300*time.Millisecond) // devices answer within a second
	defer cancel()
	answers, _ := ssdp.RawSearch(searching, client, ssdp.UPNPRootDevice, 3)
	for _, answer := range answers {
		if location, err := answer.Location(); err == nil {
			if r := describe(ctx, location, own, gateway); r != nil {
				return r
			}
		}
	}
	return nil
}

// describe reads a device's description, and picks the WAN service that is connected.
func describe(ctx context.Context, location *url.URL, own, gateway netip.Addr) router {
	if location.Hostname() != gateway.String() {
		return nil
	}
	device, err := goupnp.DeviceByURLCtx(ctx, location)
	if err != nil {
		return nil
	}
	all := connections(igd.NewWANIPConnection2ClientsFromRootDevice(device, location))
	all = append(all, connections(igd.NewWANIPConnection1ClientsFromRootDevice(device, location))...)
	all = append(all, connections(igd.NewWANPPPConnection1ClientsFromRootDevice(device, location))...)
	for _, c := range all {
		if r := (upnp{c, own}); c.GetServiceClient().SOAPClient.EndpointURL.Hostname() == gateway.String() {
			if addr, err := r.address(ctx); err == nil && !addr.IsUnspecified() {
				return r
			}
		}
	}
	return nil
}

// connections drops the error, which says only that there are none of a kind.
func connections[C connection](clients []C, _ error) (all []connection) {
	for _, c := range clients {
		all = append(all, c)
	}
	return all
}

func (upnp) protocol() string { return "UPnP" }

func (r upnp) address(ctx context.Context) (netip.Addr, error) {
	text, err := r.GetExternalIPAddressCtx(ctx)
	if err != nil {
		return netip.Addr{}, err
	}
	return netip.ParseAddr(text)
}

func (r upnp) forward(ctx context.Context, port, public uint16) (uint16, time.Duration, error) {
	const tries, firstDynamicPort = 4, 49152
	seconds := uint32(lease / time.Second)
	for try := 1; ; try++ {
		err := r.AddPortMappingCtx(ctx, "", public, "UDP", port, r.own.String(), true, "Lancade", seconds)
		fault, _ := errors.AsType[*soap.SOAPFaultError](err)
		switch {
		case fault == nil:
			return public, lease, err
		case try < tries && fault.Detail.UPnPError.Errorcode == portTaken:
			public = uint16(firstDynamicPort + rand.IntN(1<<16-firstDynamicPort))
		case try < tries && fault.Detail.UPnPError.Errorcode == onlyPermanent:
			seconds = 0
		default:
			return 0, 0, fmt.Errorf("error %d", fault.Detail.UPnPError.Errorcode)
		}
	}
}

func (r upnp) remove(ctx context.Context, _, public uint16) error {
	return r.DeletePortMappingCtx(ctx, "", public, "UDP")
}
