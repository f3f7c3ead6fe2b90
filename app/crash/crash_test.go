package crash_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"lancade/app/crash"
)

func TestACrashIsLoggedAndToldOnce(t *testing.T) {
	const victim = "LANCADE_TEST_CRASH_DIR"
	if dir := os.Getenv(victim); dir != "" {
		_, _ = crash.Watch(dir)
		go panic("the snake ate itself")
		select {}
	}
	dir := t.TempDir()
	run := exec.Command(os.Args[0], "-test.run="+t.Name())
	if run.Env = append(os.Environ(), victim+"="+dir); run.Run() == nil {
		t.Fatal("it did not crash")
	}
	start := func() string {
		log, err := crash.Watch(dir)
		if err != nil || log.Close(nil) != nil {
			t.Fatal(err)
		}
		return log.Earlier
	}
	if words, _ := os.ReadFile(start()); !strings.Contains(string(words), "panic: the snake ate itself") {
		t.Errorf("the log says %q", words)
	}
	if again := start(); again != "" {
		t.Errorf("told of %s after a good run", again)
	}
}
