package sharecode

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"lancade/lobby/lan"
)

// MaxText is the longest text, in bytes, that is searched for a code.
const MaxText = 4096

// DefaultRelayPort is TURN's own.
const DefaultRelayPort = 3478

// Why Parse fails.
var (
	ErrNotACode = errors.New("there is no share code in that") // it may be an address
	ErrTypo     = errors.New("that code has a typo")
)

// slack is how many characters a mistyped code may be short or long.
const slack = 2

var (
	wordPattern = regexp.MustCompile(`[0-9A-Za-z]+`)
	// What follows a computer's name, and never a code.
	addressTail = regexp.MustCompile(`^(\.[0-9A-Za-z]|:\d)`)
	// With a space before it and no port, an @ mentions a person.
	relayTail = regexp.MustCompile(`^(?:@ ?([^ ,;]+)| @ ?([^ ,;]+:\d+))`)
	mixed     = regexp.MustCompile(`\d[A-Za-z]`)
)

// Parse finds a code in what someone typed or pasted, without using the network.
// Case, spaces and dashes do not matter, O is 0, and I and L are 1.
func Parse(text string) (Code, error) {
	if len(text) > MaxText {
		return Code{}, errors.New("that is too long for a share code, which looks like 4XK7-9QMD-2TB6R")
	}
	text = lan.Tidy(unlink(text))
	// One run of words in 32 passes the check by chance, so looks decide first.
	var best run
	for _, r := range runs(text) {
		if r.rank() > best.rank() {
			best = r
		}
	}
	chars := best.chars()
	switch {
	case best.rank() == 0:
		return Code{}, ErrNotACode
	case len(chars) != length:
		return Code{}, fmt.Errorf("%w: it has %d characters, and a code has %d", ErrTypo, len(chars), length)
	case strings.Contains(chars, "U"):
		return Code{}, fmt.Errorf("%w: no code has a U in it. It may be a V", ErrTypo)
	case !best.valid():
		return Code{}, fmt.Errorf("%w: compare it with the host's, one character at a time", ErrTypo)
	}
	code := Code{chars: chars}
	if tail := relayTail.FindStringSubmatch(best.after); tail != nil {
		var err error
		if code.Relay, err = lan.ParseServer(tail[1]+tail[2], DefaultRelayPort); err != nil {
			return Code{}, fmt.Errorf("the relay after the code's @ is mistyped: %w", err)
		}
	}
	return code, nil
}

// run is neighbouring words that together are about as long as a code.
type run struct {
	words  []string
	dashed bool   // with only dashes between them
	alone  bool   // they are the whole text, but for a relay
	after  string // the text that follows
}

func runs(text string) []run {
	var all []run
	spans := wordPattern.FindAllStringIndex(text, -1)
	for first := range spans {
		r, size := run{dashed: true}, 0
		for last := first; last < len(spans) && size < length+slack; last++ {
			if last > first {
				gap := text[spans[last-1][1]:spans[last][0]]
				if strings.Trim(gap, " -_") != "" {
					break
				}
				r.dashed = r.dashed && gap == "-"
			}
			word := text[spans[last][0]:spans[last][1]]
			r.words, r.after, size = append(slices.Clip(r.words), word), text[spans[last][1]:], size+len(word)
			r.alone = first == 0 && (last == len(spans)-1 || relayTail.MatchString(r.after))
			if length-slack <= size && size <= length+slack && !addressTail.MatchString(r.after) {
				all = append(all, r)
			}
		}
	}
	return all
}

func (r run) chars() string {
	return strings.NewReplacer("O", "0", "I", "1", "L", "1").Replace(strings.ToUpper(strings.Join(r.words, "")))
}

func (r run) valid() bool {
	chars := r.chars()
	return len(chars) == length && !strings.Contains(chars, "U") && remainder(chars) == 0
}

// rank is higher for a run that looks more like a code, and zero for one that is
// likelier to be a computer's name or part of a sentence.
func (r run) rank() int {
	const digits = "0123456789"
	typed := strings.Join(r.words, "")
	whole, single := len(typed) == length, len(r.words) == 1
	asShown := whole && len(r.words) == 3 && len(r.words[0]) == 4 && len(r.words[1]) == 4
	grouped := len(r.words) >= 3 && !slices.ContainsFunc(r.words, func(word string) bool { return len(word) > 6 })
	random, capitals := mixed.MatchString(typed), typed == strings.ToUpper(typed)
	coded := capitals || strings.ContainsAny(typed, digits)
	switch {
	case r.alone && (r.valid() || whole && (single || random || asShown) || grouped && coded || single && random):
	case asShown && (r.dashed || coded), single && whole && coded:
	case grouped && r.dashed && coded && strings.Trim(typed, digits) != "":
	case whole && random && r.valid():
	default:
		return 0
	}
	rank := 0
	for _, sign := range []bool{r.alone, asShown || single && whole, r.dashed, random, capitals, r.valid(), true} {
		if rank <<= 1; sign {
			rank++
		}
	}
	return rank
}
