package app_test

import (
	"os"
	"testing"
)

// TestMain keeps these tests on loopback, whatever the settings of whoever runs them.
func TestMain(m *testing.M) {
	if err := os.Setenv("LANCADE_LOOPBACK_ONLY", "1"); err != nil {
		panic(err)
	}
	// A bot keeps a secret in the settings folder.
	home, err := os.MkdirTemp("", "lancade")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		if err := os.Setenv(name, home); err != nil {
			panic(err)
		}
	}
	m.Run()
}
