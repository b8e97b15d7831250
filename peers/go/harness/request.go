package harness

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"
)

// request is the protocol's command line.
type request struct {
	family, result                     string
	size                               uint64
	threads, warmupPasses              int
	params                             map[string]string
	tweaks                             []string
	warmupLeast, warmupMost, measuring time.Duration
	verify                             bool
}

func parseRequest() *request {
	r := &request{params: map[string]string{}}
	flag.StringVar(&r.family, "family", "", "the workload")
	flag.Uint64Var(&r.size, "size", 0, "how much of it")
	flag.IntVar(&r.threads, "threads", runtime.NumCPU(), "workers")
	flag.Func("param", "KEY=VALUE (repeatable)", r.addParam)
	flag.Func("tweak", "NAME (repeatable)", func(name string) error {
		r.tweaks = append(r.tweaks, name)
		return nil
	})
	warmupPasses := flag.Uint("warmup", 1, "least number of warm-up passes")
	warmupMs := flag.Uint("warmup-ms", 200, "least warm-up time")
	warmupMaxMs := flag.Uint("warmup-max-ms", 1000, "time after which warm-up need not settle")
	measureMs := flag.Uint("measure-ms", 1000, "least time in timed passes")
	flag.BoolVar(&r.verify, "verify", false, "trace one pass")
	flag.StringVar(&r.result, "result", "", "file for the result, or else standard output")
	flag.Parse()
	if flag.NArg() > 0 {
		refuse("unknown argument '%s'", flag.Arg(0))
	}
	if r.family == "" || r.size < 1 || r.threads < 1 {
		refuse("give --family and --size; --size and --threads are whole numbers from 1")
	}
	r.warmupPasses = int(*warmupPasses)
	r.warmupLeast = time.Duration(*warmupMs) * time.Millisecond
	r.warmupMost = time.Duration(*warmupMaxMs) * time.Millisecond
	r.measuring = time.Duration(*measureMs) * time.Millisecond
	return r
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
