// Bench measures every game beside its peers, and prints the table of
// docs/performance.md. It needs what .ci/run and app/e2e/measure-peer do, and a
// machine that is otherwise idle.
//
//	go run ./app/bench 2>figures.txt   # takes about half an hour
//	go run ./app/bench figures.txt     # prints the table again
//
// Each figure comes from an ordinary Go benchmark, which can be run alone.
package main

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"strings"
)

// figuresVar, if set, turns on the measurements that have to be tests.
const figuresVar = "LANCADE_FIGURES"

func main() {
	var output bytes.Buffer
	for _, file := range os.Args[1:] {
		text, err := os.ReadFile(file)
		if err != nil {
			log.Fatal(err)
		}
		output.Write(text)
	}
	if len(os.Args) == 1 {
		measure(io.MultiWriter(&output, os.Stderr))
	}
	fmt.Print(parse(output.String()).table())
}

// measure goes on after a failure, which leaves a gap in the table.
func measure(output io.Writer) {
	for _, suite := range []string{
		"-run OnTime -bench Tick|Prediction -benchtime 300ms lancade/app/bench",
		"-v -run HourOfPlay lancade/scenes",
		"-tags e2e -run - -bench StartToMenu -benchtime 9x lancade/app/e2e",
		"-tags e2e -run - -bench Peers|Traffic|EmptyRoom|Frames -benchtime 1x lancade/app/e2e",
		"-tags e2e -run - -bench Crowd/^500$ -benchtime 1x lancade/app/e2e",
	} {
		test := exec.Command("go", strings.Fields("test -count 1 -timeout 1h "+suite)...)
		test.Env, test.Stdout, test.Stderr = append(os.Environ(), figuresVar+"=1"), output, os.Stderr
		if err := test.Run(); err != nil {
			log.Printf("go test %s: %v", suite, err)
		}
	}
}
