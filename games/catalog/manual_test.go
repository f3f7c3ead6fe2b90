package catalog_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"lancade/games/catalog"
)

func TestMain(m *testing.M) {
	flag.Bool("update", false, "rewrite docs/games.md")
	m.Run()
}

func TestTheManualListsEverySetting(t *testing.T) {
	var page strings.Builder
	page.WriteString("# Games\n\nThe host changes settings in the lobby, or with `--game ID --set KEY=VALUE`. " +
		"This page is made from the games' declarations.\n")
	for _, game := range catalog.All() {
		fmt.Fprintf(&page, "\n## %s\n\n`%s`, %d to %d players. %s %s [Rules](%s.md).\n\n",
			game.Title, game.ID, game.MinSeats, game.MaxSeats, game.HowTo[0], game.HowTo[1], game.ID)
		page.WriteString("| Key | Default | Values | Meaning |\n|---|---|---|---|\n")
		for _, s := range game.Settings {
			fmt.Fprintf(&page, "| `%s` | %s | %s | %s |\n", s.Key, s.Format(s.Default), s.Range(), s.Help)
		}
		if len(game.Presets) > 0 {
			page.WriteString("\n| `--set preset=` | Sets | Meaning |\n|---|---|---|\n")
		}
		for _, p := range game.Presets {
			fmt.Fprintf(&page, "| `%s` | %s | %s |\n", p.Name, cmp.Or(strings.Join(p.Set, ", "), "the defaults"), p.Help)
		}
	}

	const path = "../../docs/games.md"
	if flag.Lookup("update").Value.String() == "true" {
		if err := os.WriteFile(path, []byte(page.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if written, _ := os.ReadFile(path); strings.ReplaceAll(string(written), "\r", "") != page.String() {
		t.Error("docs/games.md is out of date: run go test ./games/catalog -update")
	}
}
