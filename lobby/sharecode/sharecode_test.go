package sharecode

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func seeded(random *rand.Rand) Code {
	chars := ""
	for range length - 1 {
		chars += string(alphabet[random.IntN(32)])
	}
	return Code{chars: chars + string(alphabet[remainder(chars+"0")])}
}

func TestCodesAreReadAsPeopleSendThem(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		code := seeded(random)
		shown := code.String()
		lower := strings.ToLower(shown)
		for _, text := range []string{
			shown, lower, code.chars, " " + strings.ToLower(code.chars) + "\r\n",
			strings.ReplaceAll(lower, "-", " "), strings.ReplaceAll(shown, "-", " – "),
			strings.Join(strings.Split(code.chars, ""), " "), code.chars[:3] + "-" + code.chars[3:],
			strings.NewReplacer("0", "o", "1", "l").Replace(lower), strings.NewReplacer("0", "O", "1", "I").Replace(shown),
			"[20:15] Ada: come play snake " + shown + " with some folks!",
			"come play snake, the code is `" + lower + "`.", "code:" + code.chars + " @bob", "\u200b“" + shown + "”",
			"join with " + strings.ReplaceAll(shown, "-", " ") + " come here", "部屋" + shown + "です", shown + " or 192.168.1.20",
		} {
			if got, err := Parse(text); got != code || err != nil {
				t.Fatalf("%q gave %v, %v", text, got, err)
			}
		}
	}
}

func TestTheRelayIsPartOfTheCode(t *testing.T) {
	shown := New("").String()
	for text, want := range map[string]string{
		"%s@relay.example:4000": "relay.example:4000", "try %s@192.0.2.1:4000, ok?": "192.0.2.1:4000",
		"(%s@Relay.Example).": "relay.example:3478", "%s @ relay.example:4000": "relay.example:4000",
	} {
		if got, err := Parse(fmt.Sprintf(text, shown)); err != nil || got.String() != shown+"@"+want {
			t.Errorf("%q gave %v, %v", text, got, err)
		}
	}
	if _, err := Parse(shown + "@relay.example:99999"); err == nil || !strings.Contains(err.Error(), "port") {
		t.Errorf("a bad port gave %v", err)
	}
}

func TestEverySlipIsATypo(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 5 {
		code := seeded(random)
		var slips []string
		for i := range length {
			for _, c := range alphabet + "U" {
				slips = append(slips, Code{chars: code.chars[:i] + string(c) + code.chars[i+1:]}.String())
			}
			for j := range i {
				swapped := []byte(code.chars)
				swapped[i], swapped[j] = swapped[j], swapped[i]
				slips = append(slips, Code{chars: string(swapped)}.String())
			}
			slips = append(slips, Code{chars: code.chars[:i] + code.chars[i+1:]}.String(), Code{chars: code.chars[:i+1] + code.chars[i:]}.String())
		}
		for _, slip := range slips {
			for _, text := range []string{slip, strings.ToLower(slip), "the code is " + slip + " see you"} {
				if got, err := Parse(text); slip != code.String() && !errors.Is(err, ErrTypo) {
					t.Fatalf("%q for %v gave %v, %v", text, code, got, err)
				}
			}
		}
	}
}

func TestAddressesAreNotCodes(t *testing.T) {
	for _, text := range []string{
		"", "lan", "192.168.100.120:24816", "fd00::1234:5678:abcd", "raspberrypi4", "DESKTOP-4F7K2QA", "living-room-pc",
		"abcd-efgh-12345.example.com", "mediaserver01:24816", "come play snake at 192.168.1.20", "10.0.0.1, 10.0.0.2",
	} {
		if got, err := Parse(text); !errors.Is(err, ErrNotACode) {
			t.Errorf("%q gave %v, %v", text, got, err)
		}
	}
}

func TestOnlyTheCodeOpensAMessage(t *testing.T) {
	code := New("")
	ours, theirs := code.Keys(), New("").Keys()
	sealed := ours.Seal([]byte("offer"))
	if got, ok := code.Keys().Open(sealed); !ok || string(got) != "offer" || strings.Contains(string(sealed), "offer") {
		t.Errorf("%q opened as %q", sealed, got)
	}
	if _, ok := theirs.Open(sealed); ok || ours.Topic == theirs.Topic {
		t.Error("another code opens it")
	}
	for i := range sealed {
		sealed[i] ^= 1
		_, altered := ours.Open(sealed)
		sealed[i] ^= 1
		if _, cut := ours.Open(sealed[:i]); altered || cut {
			t.Fatalf("damage at byte %d went unnoticed", i)
		}
	}
	if tag := ours.Tag([32]byte{1}); tag == ours.Tag([32]byte{2}) || tag == theirs.Tag([32]byte{1}) {
		t.Error("a tag fits another room or code")
	}
}

func BenchmarkKeys(b *testing.B) {
	for code := New(""); b.Loop(); {
		code.Keys()
	}
}
