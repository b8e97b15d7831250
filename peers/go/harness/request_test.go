package harness

import (
	"reflect"
	"strings"
	"testing"
)

func TestEveryFlagIsRead(t *testing.T) {
	t.Setenv("HANDOFF_TURNS", "pipes")
	got, err := parseRequest(strings.Fields("--family f --size 5000000000 --threads 3 --param a=1 " +
		"--param b=x=y --tweak p --tweak q --warmup 4 --warmup-ms 5 --warmup-max-ms 6 " +
		"--measure-ms 7 --verify --result out"))
	must(t, err)
	want := &request{
		family: "f", size: 5_000_000_000, threads: 3, params: map[string]string{"a": "1", "b": "x=y"},
		tweaks: []string{"p", "q"}, warmupPasses: 4, warmupLeast: 5 * ms, warmupMost: 6 * ms,
		measuring: 7 * ms, verify: true, result: "out", turns: "pipes",
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestABadCommandLineNamesItsFault(t *testing.T) {
	for flags, words := range map[string]string{
		"--size 1":                            "give --family",
		"--family f":                          "give --family and --size",
		"--family f --size 1 --threads 0":     "from 1",
		"--family f --size many":              `"many" for flag -size`,
		"--family f --size 1 --warmup-ms -1":  `"-1" for flag -warmup-ms`,
		"--family f --size 1 --param depth":   "KEY=VALUE",
		"--family f --size 1 --colour red":    "-colour",
		"--family f --size 1 stray":           "unknown argument 'stray'",
		"--family f --size 1 --warmup-max-ms": "-warmup-max-ms",
	} {
		_, err := parseRequest(strings.Fields(flags))
		failsWith(t, err, words)
	}
}
