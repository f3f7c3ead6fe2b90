package main

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

// figures holds what benchmarks reported, by name and unit.
type figures map[[2]string]float64

// parse reads the output of go test -bench. A later line replaces an earlier one.
func parse(output string) figures {
	f := figures{}
	for _, line := range regexp.MustCompile(`(?m)^Benchmark(\S+?)(?:-\d+)?[ \t]+\d+[ \t](.*)$`).FindAllStringSubmatch(output, -1) {
		for pairs := strings.Fields(line[2]); len(pairs) >= 2; pairs = pairs[2:] {
			if value, err := strconv.ParseFloat(pairs[0], 64); err == nil {
				f[[2]string{line[1], pairs[1]}] = value
			}
		}
	}
	return f
}

// get returns a figure, or NaN if it was not measured.
func (f figures) get(benchmark, unit string) float64 {
	if value, ok := f[[2]string{benchmark, unit}]; ok {
		return value
	}
	return math.NaN()
}

func (f figures) text(benchmark, unit string, decimals int) string {
	return format(f.get(benchmark, unit), decimals)
}

func format(value float64, decimals int) string {
	if math.IsNaN(value) {
		return "?"
	}
	return strconv.FormatFloat(value, 'f', decimals, 64)
}
