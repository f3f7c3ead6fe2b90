package sharecode

import "testing"

func FuzzParse(f *testing.F) {
	code := Code{chars: "000000000000" + "0"}.String()
	for _, seed := range []string{code, "Ada: it's 4xk7 9qmd 2tb6r!", code + "@relay.example:3478", code + " @ [2001:db8::1]:99", "192.168.1.20:24816"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		code, err := Parse(text)
		if code.IsZero() != (err != nil) {
			t.Fatalf("%q gave %q and %v", text, code, err)
		}
		if again, _ := Parse(code.String()); again != code {
			t.Errorf("%q gave %q, which reads back as %q", text, code, again)
		}
	})
}
