package app

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
)

// addInternetFlags gives a command the flags that name its services.
func (a *app) addInternetFlags(command *cobra.Command) {
	flags, s := command.Flags(), &a.internet
	flags.BoolVar(&s.LANOnly, "lan-only", false, "contact nothing beyond the LAN")
	flags.StringArrayVar(&s.Rendezvous, "rendezvous", nil, "meet at the ntfy or MQTT server at `URL`, or at none; may repeat")
	flags.StringArrayVar(&s.STUN, "stun", nil, "ask the STUN server at `HOST:PORT`, or none; may repeat")
	flags.StringArrayVar(&s.TURN, "turn", nil, "relay through `turn:USER:PASSWORD@HOST:PORT`; may repeat")
	flags.StringVar(&s.Relay, "relay", "", "host on the 'lancade relay' at `SECRET@HOST:PORT`, in place of the public services")
	addSecretFile(command, "turn")
	addSecretFile(command, "relay")
	command.PreRunE = func(*cobra.Command, []string) error {
		turn, err := readSecret(command, "turn")
		if err != nil {
			return err
		}
		s.TURN = append(s.TURN, strings.Fields(turn)...)
		relay, err := readSecret(command, "relay")
		if err != nil {
			return err
		}
		s.Relay = cmp.Or(s.Relay, relay)
		_, err = s.Parse()
		return err
	}
}

// addSecretFile gives a flag that holds a secret its twin, since other users of
// a machine can read a command line.
func addSecretFile(command *cobra.Command, flag string) {
	command.Flags().String(flag+"-file", "", fmt.Sprintf("read --%s from `FILE`; without either, %s is read", flag, secretVariable(flag)))
	command.MarkFlagsMutuallyExclusive(flag, flag+"-file")
}

func secretVariable(flag string) string { return "LANCADE_" + strings.ToUpper(flag) }

// readSecret returns what a flag's file or variable holds, unless the flag itself was given.
func readSecret(command *cobra.Command, flag string) (string, error) {
	path := command.Flag(flag + "-file")
	if command.Flag(flag).Changed {
		return "", nil
	} else if !path.Changed {
		return strings.TrimSpace(os.Getenv(secretVariable(flag))), nil
	}
	text, err := readText(path.Value.String(), 4)
	secret := strings.TrimSpace(string(text))
	if err != nil {
		return "", fmt.Errorf("--%s: %w", path.Name, err)
	} else if secret == "" {
		return "", fmt.Errorf("--%s: %s is empty", path.Name, path.Value)
	}
	return secret, nil
}
