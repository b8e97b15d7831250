package harness

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"time"
)

// request is the protocol's command line, and the folder of the pipes if it is to take turns.
type request struct {
	family, result, turns              string
	size                               uint64
	threads, warmupPasses              int
	params                             map[string]string
	tweaks                             []string
	warmupLeast, warmupMost, measuring time.Duration
	verify                             bool
}

func parseRequest(arguments []string) (*request, error) {
	r := &request{params: map[string]string{}, turns: os.Getenv("HANDOFF_TURNS")}
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&r.family, "family", "", "the workload")
	flags.Uint64Var(&r.size, "size", 0, "how much of it")
	flags.IntVar(&r.threads, "threads", runtime.NumCPU(), "workers")
	flags.Func("param", "KEY=VALUE (repeatable)", r.addParam)
	flags.Func("tweak", "NAME (repeatable)", func(name string) error {
		r.tweaks = append(r.tweaks, name)
		return nil
	})
	warmupPasses := flags.Uint("warmup", 1, "least number of warm-up passes")
	warmupMs := flags.Uint("warmup-ms", 200, "least warm-up time")
	warmupMaxMs := flags.Uint("warmup-max-ms", 1000, "time after which warm-up need not settle")
	measureMs := flags.Uint("measure-ms", 1000, "least time in timed passes")
	flags.BoolVar(&r.verify, "verify", false, "trace one pass")
	flags.StringVar(&r.result, "result", "", "file for the result, or else standard output")
	if err := flags.Parse(arguments); err != nil {
		flags.SetOutput(os.Stderr)
		flags.Usage()
		return nil, err
	}
	if flags.NArg() > 0 {
		return nil, fmt.Errorf("unknown argument '%s'", flags.Arg(0))
	}
	if r.family == "" || r.size < 1 || r.threads < 1 {
		return nil, errors.New("give --family and --size; --size and --threads are whole numbers from 1")
	}
	r.warmupPasses = int(*warmupPasses)
	r.warmupLeast = time.Duration(*warmupMs) * time.Millisecond
	r.warmupMost = time.Duration(*warmupMaxMs) * time.Millisecond
	r.measuring = time.Duration(*measureMs) * time.Millisecond
	return r, nil
}

func (r *request) addParam(assignment string) error {
	key, value, found := strings.Cut(assignment, "=")
	if !found {
		return errors.New("needs KEY=VALUE")
	}
	r.params[strings.TrimSpace(key)] = strings.TrimSpace(value)
	return nil
}

func (r *request) refuseTweaksBeyond(known []string) {
	for _, name := range r.tweaks {
		if !contains(known, name) {
			refuse("unknown tweak '%s': %s has [%s]", name, r.family, strings.Join(known, ", "))
		}
	}
}

func contains(names []string, wanted string) bool {
	for _, name := range names {
		if name == wanted {
			return true
		}
	}
	return false
}

// refuse ends the process over a command line that makes no sense.
func refuse(format string, values ...any) {
	fmt.Fprintf(os.Stderr, "error: "+format+"\n", values...)
	os.Exit(2)
}
