package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"lancade/lobby/server"
	"lancade/lobby/snakeapi"
)

func (a *app) battlesnakeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "battlesnake",
		Short: "Play Battlesnake bots against each other, in the light or the dark",
		Example: `  lancade battlesnake serve --port 8000
  lancade battlesnake play -u localhost:8000 -u localhost:8000 --filter flashlight --browser`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	command.AddCommand(a.snakePlayCommand(), a.snakeStepCommand(), a.snakeServeCommand())
	return command
}

func (a *app) snakeStepCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "step",
		Short: "Work out single turns",
		Long: `Reads cases from standard input, one JSON object per line, each with ruleset,
hazardDamagePerTurn, before and moves. Prints each one's "after" on a line.`,
		Example: "  lancade battlesnake step < cases.jsonl",
		Args:    cobra.NoArgs,
	}
	command.RunE = a.run(func(ctx context.Context, _ []string) error {
		// Nothing can interrupt a read of standard input, so it is left behind.
		done := make(chan error, 1)
		go func() { done <- snakeapi.Step(command.InOrStdin(), a.stdout) }()
		select {
		case err := <-done:
			return err
		case <-ctx.Done():
			return nil
		}
	})
	return command
}

func (a *app) snakeServeCommand() *cobra.Command {
	var host string
	port := portFlag{value: 8000, given: true}
	command := &cobra.Command{
		Use:   "serve",
		Short: "Offer the built-in bot as an HTTP snake",
		Example: `  lancade battlesnake serve --port 8000
  lancade battlesnake serve --port 8000 --listen 0.0.0.0`,
		Args: cobra.NoArgs,
		RunE: a.run(func(ctx context.Context, _ []string) error {
			// To the system, an empty host means every address.
			listener, err := net.Listen("tcp", net.JoinHostPort(cmp.Or(host, loopback), port.String()))
			if err != nil {
				return fmt.Errorf("cannot offer the snake: %w", err)
			}
			a.events.Snake("http://"+listener.Addr().String(), listener.Addr().(*net.TCPAddr).Port)
			const patience = 30 * time.Second
			web := &http.Server{Handler: snakeapi.Handler(Release), ReadTimeout: patience, WriteTimeout: patience}
			defer context.AfterFunc(ctx, func() { web.Close() })()
			if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
				return err
			}
			return nil
		}),
	}
	a.addLifetime(command)
	command.Flags().Var(&port, "port", "listen on TCP port `P`; 0 for any")
	command.Flags().StringVar(&host, "listen", loopback, "listen on the address `IP`; 0.0.0.0 lets other machines in")
	return command
}

const loopback = "127.0.0.1"

// urlsFlag is the addresses of bots, one for each time that the flag is given.
type urlsFlag []*url.URL

func (f *urlsFlag) Set(typed string) error {
	u, err := snakeapi.ParseURL(typed)
	if err == nil {
		*f = append(*f, u)
	}
	return err
}

func (*urlsFlag) String() string { return "" }
func (*urlsFlag) Type() string   { return "url" }

// dial greets all the bots at once.
func (f urlsFlag) dial(ctx context.Context) ([]*snakeapi.Bot, error) {
	bots, errs := make([]*snakeapi.Bot, len(f)), make([]error, len(f))
	var greetings sync.WaitGroup
	for i, u := range f {
		greetings.Go(func() { bots[i], errs[i] = snakeapi.Dial(ctx, u) })
	}
	greetings.Wait()
	err := cmp.Or(errs...)
	if err != nil {
		closeBots(bots)
	}
	return bots, err
}

func closeBots(bots []*snakeapi.Bot) {
	for _, bot := range bots {
		if bot != nil {
			bot.Close()
		}
	}
}

// drivers returns what plays the bots that a room starts with.
func (f urlsFlag) drivers(ctx context.Context) ([]server.Driver, error) {
	bots, err := f.dial(ctx)
	if err != nil {
		return nil, err
	}
	drivers := make([]server.Driver, len(bots))
	for i, bot := range bots {
		drivers[i] = snakeapi.NewDriver(bot)
	}
	return drivers, nil
}

// addSnake seats the bot at a URL that the host has typed.
func (v *visit) addSnake(ctx context.Context, typed string) error {
	to := v.room.Load()
	if to == nil {
		return errors.New("only the machine that runs the room can add a snake")
	}
	u, err := snakeapi.ParseURL(typed)
	if err != nil {
		return err
	}
	bot, err := snakeapi.Dial(ctx, u)
	if err != nil {
		return err
	}
	if err = to.AddDriven(snakeapi.NewDriver(bot)); err != nil {
		bot.Close()
	}
	return err
}
