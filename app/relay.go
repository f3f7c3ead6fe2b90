package app

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/netip"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"lancade/lobby/lan"
	"lancade/lobby/relay"
	"lancade/lobby/sharecode"
)

func (a *app) relayCommand() *cobra.Command {
	var listen, publicIP, secret string
	command := &cobra.Command{
		Use:   "relay",
		Short: "Run a rendezvous, STUN and TURN server for your own group",
		Long: `Connects players whose networks allow no direct link. Run it on any small machine
with a public address, and let TCP in on its port, and UDP on every port from 1024.
Hosts need its secret. Guests need only the code, which then names the relay.`,
		Example: `  lancade relay
  lancade relay --listen 0.0.0.0:3478 --public-ip 203.0.113.7 --secret-file secret.txt
  lancade host --relay SECRET@203.0.113.7:3478`,
		Args: cobra.NoArgs,
	}
	command.RunE = a.run(func(ctx context.Context, _ []string) error {
		cfg, err := relayConfig(listen, publicIP)
		if err != nil {
			return err
		}
		kept, err := readSecret(command, "secret")
		if err != nil {
			return usageError{err}
		}
		madeUp := ""
		if cfg.Secret, cfg.Log = cmp.Or(strings.TrimSpace(secret), kept), a.log; cfg.Secret == "" {
			madeUp = rand.Text()
			cfg.Secret = madeUp
		} else if len(cfg.Secret) < goodSecret {
			a.log.Warn("a short secret can be guessed from one pass; leave it out to have a good one made up")
		}
		server, err := relay.Listen(cfg)
		if err != nil {
			return err
		}
		a.events.Relay(server.Addr().String(), madeUp)
		server.Serve(ctx)
		return nil
	})
	a.addLifetime(command)
	flags := command.Flags()
	flags.StringVar(&listen, "listen", "0.0.0.0:"+strconv.Itoa(sharecode.DefaultRelayPort), "take TCP and UDP at `ADDR:PORT`")
	flags.StringVar(&publicIP, "public-ip", "", "the IPv4 `ADDRESS` at which players reach this machine, if it is not its own")
	flags.StringVar(&secret, "secret", "", "the `SECRET` that hosts need; by default one is made up and printed")
	addSecretFile(command, "secret")
	return command
}

func relayConfig(listen, publicIP string) (cfg relay.Config, err error) {
	if listen = strings.TrimSpace(listen); strings.HasPrefix(listen, ":") {
		listen = "0.0.0.0" + listen
	}
	if cfg.Listen, err = netip.ParseAddrPort(listen); err != nil || !cfg.Listen.Addr().Is4() {
		return cfg, usagef("--listen needs an IPv4 address and a port, such as 0.0.0.0:%d", sharecode.DefaultRelayPort)
	}
	if publicIP != "" {
		if cfg.PublicIP, err = netip.ParseAddr(strings.TrimSpace(publicIP)); err != nil || !cfg.PublicIP.Is4() || cfg.PublicIP.IsUnspecified() {
			return cfg, usagef("--public-ip needs an IPv4 address, such as 203.0.113.7")
		}
		return cfg, nil
	}
	for _, addr := range lan.Addresses() {
		if addr.Is4() && lan.IsPublic(addr) && (cfg.Listen.Addr().IsUnspecified() || cfg.Listen.Addr() == addr) {
			cfg.PublicIP = addr
			return cfg, nil
		}
	}
	return cfg, usagef("this machine has no public address of its own, so give the one that reaches it as --public-ip")
}
