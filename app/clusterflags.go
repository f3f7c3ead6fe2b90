package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lancade/lobby/cluster"
	"lancade/lobby/lan"
	"lancade/netcode/quiclink"
)

// goodSecret is the length below which a secret draws a warning.
const goodSecret = 16

// clusterOptions are the flags that make a server a mirror.
type clusterOptions struct {
	command                      *cobra.Command
	addr, secret, file, publicIP string
	peers                        []string
	first                        bool
	timing                       cluster.Timing
}

func (o *clusterOptions) addFlags(command *cobra.Command) {
	o.command = command
	flags := command.Flags()
	flags.StringVar(&o.addr, "cluster", "", "be the mirror that others reach at `ADDR:PORT`")
	flags.StringVar(&o.secret, "secret", "", "the `SECRET` that all mirrors share")
	addSecretFile(command, "secret")
	flags.StringArrayVar(&o.peers, "peer", nil, "join the cluster of the mirror at `ADDR:PORT`; may repeat")
	flags.StringVar(&o.file, "cluster-file", "", "take peers, heartbeat and misses from a JSON `FILE`")
	flags.BoolVar(&o.first, "first", false, "start a new cluster, although --cluster-file lists peers")
	flags.StringVar(&o.publicIP, "public-ip", "", "the `ADDRESS` at which guests reach this mirror, if not that of --cluster")
	addTimingFlags(command, &o.timing)
	command.MarkFlagsMutuallyExclusive("first", "peer")
}

func addTimingFlags(command *cobra.Command, timing *cluster.Timing) {
	flags := command.Flags()
	flags.DurationVar(&timing.Heartbeat, "heartbeat", cluster.DefaultHeartbeat, "the `INTERVAL` between heartbeats of mirrors")
	flags.IntVar(&timing.Misses, "misses", cluster.DefaultMisses, "evict a mirror that misses `N` heartbeats in a row")
}

func (o clusterOptions) given(flag string) bool { return o.command.Flags().Changed(flag) }

// mirrorPlan is what the flags come to.
type mirrorPlan struct {
	addr     netip.AddrPort // with port 0 for any
	publicIP netip.Addr
	peers    []netip.AddrPort
	timing   cluster.Timing
	secret   string
}

// planMirror checks the flags. It returns nil for a server that is no mirror.
func (a *app) planMirror(ctx context.Context, o clusterOptions) (*mirrorPlan, error) {
	if !o.given("cluster") {
		needless := []string{"secret", "secret-file", "peer", "cluster-file", "first", "public-ip", "heartbeat", "misses"}
		if i := slices.IndexFunc(needless, o.given); i >= 0 {
			return nil, fmt.Errorf("--%s is for a mirror: add --cluster with this machine's address", needless[i])
		}
		return nil, nil
	}
	kept, err := readSecret(o.command, "secret")
	if err != nil {
		return nil, err
	}
	plan := &mirrorPlan{secret: cmp.Or(strings.TrimSpace(o.secret), kept), timing: o.timing}
	if plan.secret == "" {
		return nil, fmt.Errorf("mirrors need a secret that they share: give --secret, --secret-file or %s", secretVariable("secret"))
	}
	if plan.addr, err = ownAddress(ctx, o.addr); err != nil {
		return nil, fmt.Errorf("--cluster: %w", err)
	}
	if o.given("public-ip") {
		if plan.publicIP, err = netip.ParseAddr(lan.Tidy(o.publicIP)); err != nil || !plan.publicIP.IsGlobalUnicast() {
			return nil, errors.New("--public-ip needs an IP address, such as 203.0.113.7")
		}
	}
	named := o.peers
	if o.given("cluster-file") {
		file, err := readClusterFile(o.file)
		if err != nil {
			return nil, err
		}
		if !o.given("heartbeat") {
			plan.timing.Heartbeat = file.Timing.OrDefault().Heartbeat
		}
		if !o.given("misses") {
			plan.timing.Misses = file.Timing.OrDefault().Misses
		}
		if !o.first {
			named = append(named, file.Mirrors...)
		}
	}
	if err := plan.timing.Check(); err != nil {
		return nil, err
	}
	if len(named) > 0 {
		if plan.peers, err = a.findPeers(ctx, named, plan.addr); err != nil {
			return nil, err
		}
	}
	if len(plan.secret) < goodSecret {
		a.log.Warn("any guest can try guesses at a short secret, and whoever has it runs the room", "advised", fmt.Sprint(goodSecret, " characters"))
	}
	return plan, nil
}

// ownAddress reads where this mirror is. With no host it takes the machine's best address.
func ownAddress(ctx context.Context, typed string) (netip.AddrPort, error) {
	if typed = strings.TrimSpace(typed); strings.HasPrefix(typed, ":") && strings.Count(typed, ":") == 1 {
		typed = "0.0.0.0" + typed
	}
	if addr, err := netip.ParseAddrPort(typed); err == nil && addr.Addr().IsUnspecified() {
		return netip.MustParseAddrPort(addresses(int(addr.Port()))[0]), nil
	} else if err == nil && addr.Port() == 0 {
		return addr, nil
	}
	one, err := lan.ParseServer(typed, quiclink.DefaultPort)
	if err != nil {
		return netip.AddrPort{}, err
	}
	addrs, err := lan.Resolve(ctx, one, quiclink.DefaultPort)
	if err != nil {
		return netip.AddrPort{}, err
	}
	// IPv4 first, so that mirrors with names of both kinds settle on the same.
	return addrs[max(slices.IndexFunc(addrs, func(at netip.AddrPort) bool { return at.Addr().Is4() }), 0)], nil
}

// findPeers looks up the other mirrors. A name that is gone does not matter while another is there.
func (a *app) findPeers(ctx context.Context, named []string, own netip.AddrPort) ([]netip.AddrPort, error) {
	for _, peer := range named {
		if _, err := lan.ParseAddress(peer); err != nil {
			return nil, fmt.Errorf("--peer: %w", err)
		}
	}
	peers, err := a.resolve(ctx, strings.Join(named, ","))
	if err != nil {
		return nil, err
	}
	if peers = slices.DeleteFunc(peers, func(peer netip.AddrPort) bool { return peer == own }); len(peers) == 0 {
		return nil, errors.New("the only peer is this mirror itself: name another, or start a new cluster with --first and no --peer")
	}
	return peers, nil
}

func readClusterFile(path string) (cluster.File, error) {
	text, err := readText(path, 64)
	if err != nil {
		return cluster.File{}, fmt.Errorf("cannot read the cluster's file: %w", err)
	}
	file, err := cluster.ReadFile(text)
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return file, err
}
