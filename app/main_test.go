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
	m.Run()
}
