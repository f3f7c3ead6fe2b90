package desktop

import (
	"errors"
	"os"

	"golang.org/x/sys/windows/registry"

	"lancade/lobby/sharecode"
)

// Links has this user's links run "lancade open" from now on, since a zip has no
// installer to see to that. Only a release does so: "go run" leaves no file to run.
func Links(released bool) (<-chan string, error) {
	if !released {
		return nil, nil
	}
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	set := func(path, name, value string) error {
		key, _, err := registry.CreateKey(registry.CURRENT_USER, `Software\Classes\`+sharecode.Scheme+path, registry.SET_VALUE)
		if err != nil {
			return err
		}
		defer key.Close()
		return key.SetStringValue(name, value)
	}
	return nil, errors.Join(
		set("", "", "URL:Lancade"),
		set("", "URL Protocol", ""),
		// A link can close its quotes. After the dashes, it still cannot pass a flag.
		set(`\shell\open\command`, "", `"`+program+`" open -- "%1"`),
	)
}
