package events

import (
	"cmp"
	"fmt"
	"log/slog"

	"lancade/lobby/doctor"
)

// Invite reports that a share code can be used.
func (w *Writer) Invite(code string) {
	w.emit("invite", "Share code: "+code, slog.String("code", code))
}

// Reply reports the reply to an invitation, which is for the host to paste.
func (w *Writer) Reply(text string) {
	w.emit("reply", "Send the host this reply: "+text, slog.String("reply", text))
}

// Relay reports that a relay is running. Its secret is shown only if it was made up.
func (w *Writer) Relay(addr, madeUp string) {
	fields := []slog.Attr{slog.String("addr", addr)}
	if madeUp != "" {
		fields = append(fields, slog.String("secret", madeUp))
	}
	w.emit("relay", "Relaying. Hosts use: --relay "+cmp.Or(madeUp, "SECRET")+"@"+addr, fields...)
}

// Finding reports one of the doctor's checks.
func (w *Writer) Finding(f doctor.Finding) {
	line := fmt.Sprintf("%-8s %-13s %s", f.Verdict, f.Check, f.Detail)
	if f.Advice != "" {
		line += fmt.Sprintf("\n%22s %s", "", f.Advice)
	}
	w.emit("check", line, slog.String("check", f.Check), slog.String("verdict", string(f.Verdict)),
		slog.String("detail", f.Detail), slog.String("advice", f.Advice))
}
