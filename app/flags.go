package app

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"lancade/lobby/text"
)

// optionalInt is a flag for which being left out differs from being 0.
type optionalInt struct {
	value int
	given bool
}

func (o *optionalInt) Set(typed string) error {
	value, err := strconv.Atoi(strings.TrimSpace(typed))
	if err != nil {
		return errors.New("it is not a whole number")
	}
	*o = optionalInt{value, true}
	return nil
}

func (o *optionalInt) String() string {
	if !o.given {
		return ""
	}
	return strconv.Itoa(o.value)
}

func (*optionalInt) Type() string { return "int" }

// nameFlag is a name, cleaned as a room would clean it. It is empty if left out.
type nameFlag string

func (n *nameFlag) Set(typed string) error {
	if *n = nameFlag(text.Name(typed)); *n == "" {
		return errors.New("a name needs at least one visible character")
	}
	return nil
}

func (n *nameFlag) String() string { return string(*n) }

func (*nameFlag) Type() string { return "string" }

// needsTarget accepts one target that can be read. The shell splits a list
// such as "a, b" at its spaces, so the arguments are joined again.
func needsTarget(_ *cobra.Command, args []string) error {
	if len(args) == 0 {
		return fmt.Errorf("name the room: its share code, an address such as 192.168.1.20, or %s for the first one found", firstOnLAN)
	}
	return checkTarget(strings.Join(args, " "))
}
