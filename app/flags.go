package app

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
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

// portFlag is a port, where 0 stands for any.
type portFlag struct{ optionalInt }

func (p *portFlag) Set(typed string) error {
	if p.optionalInt.Set(typed) != nil || p.value < 0 || p.value > math.MaxUint16 {
		return fmt.Errorf("a port is a number from 0 to %d", math.MaxUint16)
	}
	return nil
}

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

// targetArg is the one target on a command line.
type targetArg string

// read takes it from the arguments. The shell splits a list such as "a, b" at its
// spaces, so they are joined again. A cluster's file stands for its mirrors.
func (t *targetArg) read(_ *cobra.Command, args []string) error {
	if len(args) == 0 {
		return fmt.Errorf("name the room: its share code, an address such as 192.168.1.20, or %s for the first one found", firstOnLAN)
	}
	target := strings.Join(args, " ")
	if strings.EqualFold(filepath.Ext(target), ".json") {
		file, err := readClusterFile(target)
		if err != nil {
			return err
		}
		target = strings.Join(file.Mirrors, ",")
	}
	*t = targetArg(target)
	return checkTarget(target)
}
