package text

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"

	"lancade/games/dice"
)

const (
	family   = "👨\u200d👩\u200d👧\u200d👦" // 25 bytes
	scotland = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
)

func names() map[string]string {
	return map[string]string{
		"  Ann \t\r\n Lee\u00a0":             "Ann Lee",
		"\ufeffZoe\u0308":                    "Zoë",
		"a\x1b[31m\x00\u009b\xffb":           "a[31mb",
		"\u202eevil\u2066\u200b":             "evil",
		"山田\u3000太郎":                         "山田 太郎",
		"می\u200cخواهم":                      "می\u200cخواهم",
		"<b>[b]%s":                           "<b>[b]%s",
		scotland:                             scotland,
		strings.Repeat(family, 4):            strings.Repeat(family, 3),
		strings.Repeat("é", 21):              strings.Repeat("é", 20),
		strings.Repeat("a", 19) + " b":       strings.Repeat("a", 19),
		"x" + strings.Repeat("\u0301", 99):   "x\u0301\u0301\u0301\u0301",
		"\u200d\u3164 \u2800\ufe0f\u0301\n ": "",
	}
}

func TestName(t *testing.T) {
	for typed, want := range names() {
		if got := Name(typed); got != want {
			t.Errorf("Name(%+q) = %+q, want %+q", typed, got, want)
		}
	}
}

func TestChatIsCut(t *testing.T) {
	if got := Chat(strings.Repeat("😀", 300)); got != strings.Repeat("😀", 200) {
		t.Errorf("kept %d bytes", len(got))
	}
}

func FuzzName(f *testing.F) {
	for typed := range names() {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		name := Name(typed)
		if !utf8.ValidString(name) || !norm.NFC.IsNormalString(name) || Name(name) != name ||
			len(name) > MaxNameBytes || uniseg.GraphemeClusterCount(name) > MaxNameGraphemes ||
			strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
			t.Errorf("Name(%+q) = %+q, which is not clean", typed, name)
		}
		free := FreeName(typed, func(s string) bool { return SameName(s, name) })
		if Name(free) != free || SameName(free, name) {
			t.Errorf("FreeName(%+q) = %+q", typed, free)
		}
	})
}

func TestSameName(t *testing.T) {
	for _, pair := range [][2]string{{"Ann", "ANN"}, {"Ann", "Ａｎｎ"}, {"Ann", "A\u200dnn\u3164"}, {"Straße", "STRASSE"}} {
		if !SameName(pair[0], pair[1]) {
			t.Errorf("%+q differ", pair)
		}
	}
	if SameName("Ann", "Änn") {
		t.Error("an accent makes no difference")
	}
}

func TestFreeName(t *testing.T) {
	long := strings.Repeat("a", 20)
	seated := []string{"Ann", "Ann 2", "Bo 1999", long}
	for wanted, want := range map[string]string{
		"Cy": "Cy", "Ann": "Ann 3", "Ann 2": "Ann 3", "Bo 1999": "Bo 1999 2", long: long[:18] + " 2", " ": "Player",
	} {
		if got := FreeName(wanted, func(s string) bool { return slices.Contains(seated, s) }); got != want {
			t.Errorf("FreeName(%q) = %q, want %q", wanted, got, want)
		}
	}
}

func TestMadeUpNames(t *testing.T) {
	d := dice.New(dice.Seed{1, 2})
	bots := map[string]bool{}
	for n := range 2000 {
		bot, friendly := BotName(n), FriendlyName(&d)
		if bots[skeleton(bot)] || Name(bot) != bot || Name(friendly) != friendly {
			t.Fatalf("draw %d: %q and %q", n, bot, friendly)
		}
		bots[skeleton(bot)] = true
	}
}
