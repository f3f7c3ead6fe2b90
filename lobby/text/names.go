package text

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"lancade/games/dice"
)

// Words for made-up names. Any pair fits a name's limits.
const (
	adjectives = "Swift Brave Merry Sunny Clever Lucky Jolly Nimble Cosmic Mighty Gentle Zippy " +
		"Plucky Breezy Daring Fuzzy Snappy Witty Bouncy Dapper Mellow Peppy Noble Turbo"
	animals = "Otter Fox Panda Heron Gecko Koala Lynx Puffin Badger Llama Yak Wombat " +
		"Falcon Moose Newt Walrus Toucan Lemur Bison Quokka Robin Tapir Narwhal Hare"
	plants = "Fern Moss Ivy Oak Reed Sage Birch Clover Hazel Maple Olive Poppy Rowan Thyme Willow Yew"
)

// SameName reports whether a reader would take two names for one: they differ
// only in case, width, spacing or invisible characters.
func SameName(a, b string) bool { return skeleton(a) == skeleton(b) }

func skeleton(name string) string {
	name = strings.Map(func(r rune) rune {
		if invisible(r) {
			return -1
		}
		return r
	}, norm.NFKC.String(name))
	if utf8.RuneCountInString(name) == len(name) {
		return strings.ToLower(name) // ASCII; a large room compares a great many
	}
	return norm.NFKC.String(cases.Fold().String(name))
}

// FreeName returns the cleaned name if it is free, and otherwise the first free
// one that counts on from it: "Ann" gives "Ann 2", and "Ann 2" gives "Ann 3".
func FreeName(wanted string, taken func(string) bool) string {
	name := Name(wanted)
	if name == "" {
		name = "Player"
	}
	stem, count := name, uint64(1)
	if before, last, _ := strings.CutLast(name, " "); before != "" {
		// A larger number, such as a year, is part of the name.
		if n, err := strconv.ParseUint(last, 10, 8); err == nil {
			stem, count = before, n
		}
	}
	for taken(name) {
		count++
		suffix := " " + strconv.FormatUint(count, 10)
		name = strings.TrimSpace(cut(stem, MaxNameGraphemes-len(suffix), MaxNameBytes-len(suffix)) + suffix)
	}
	return name
}

// FriendlyName makes up a name such as "Swift Otter".
func FriendlyName(d *dice.Dice) string {
	first, second := strings.Fields(adjectives), strings.Fields(animals)
	return first[d.Below(len(first))] + " " + second[d.Below(len(second))]
}

// BotName names bot n, counting from 0, such as "Bot Fern". No two are the same.
func BotName(n int) string {
	names := strings.Fields(plants)
	lap, index := uint(n)/uint(len(names)), uint(n)%uint(len(names))
	if lap == 0 {
		return "Bot " + names[index]
	}
	return "Bot " + names[index] + " " + strconv.FormatUint(uint64(lap)+1, 10)
}
