package harness

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"syscall"
	"time"
)

// The most digits of a turn's microseconds. Many more would overflow a clock.
const turnDigits = 15

// errTurns ends the process with no result.
var errTurns = errors.New("cannot take turns")

// takingTurns warms up, then times a turn of whole passes each time the runner asks for one.
func (r *run) takingTurns() error {
	runner, err := openTurns(r.job.request.turns)
	if err != nil {
		return err
	}
	defer runner.close()
	if r.result["warmup_ns"], err = r.warmUp(); err != nil {
		return err
	}
	var times series
	r.startTiming()
	for word := "ready\n"; ; word = "done\n" {
		line, err := runner.exchange(word)
		read := r.now()
		if err != nil {
			return err
		}
		if line == "end" && len(times) > 0 {
			break
		}
		length, err := turnLength(line)
		if err != nil {
			return err
		}
		if times, err = r.extend(times, r.until(read+length)); err != nil {
			return err
		}
	}
	return r.timed(times)
}

func turnLength(line string) (time.Duration, error) {
	micros, err := strconv.ParseUint(line, 10, 64)
	if err != nil || len(line) > turnDigits {
		return 0, fmt.Errorf("%w: expected a turn's microseconds, not '%s'", errTurns, line)
	}
	return time.Duration(micros) * time.Microsecond, nil
}

// turns is the two pipes, as bare descriptors. An os.File would start the netpoller, which idle
// workers then poll. A raw system call would keep this goroutine's P, but a collection that ends
// during the wait could not stop the world until the next turn.
type turns struct {
	from, to int
	buffer   [64]byte
}

func openTurns(folder string) (*turns, error) {
	from, err := openPipe(filepath.Join(folder, "go"), syscall.O_RDONLY)
	if err != nil {
		return nil, err
	}
	to, err := openPipe(filepath.Join(folder, "done"), syscall.O_WRONLY)
	if err != nil {
		syscall.Close(from)
		return nil, err
	}
	return &turns{from: from, to: to}, nil
}

func openPipe(path string, mode int) (int, error) {
	pipe, err := retried(func() (int, error) { return syscall.Open(path, mode, 0) })
	if err != nil {
		return 0, fmt.Errorf("%w: %s: %v", errTurns, path, err)
	}
	return pipe, nil
}

func (t *turns) close() {
	syscall.Close(t.from)
	syscall.Close(t.to)
}

// exchange writes one line, and waits for the runner's next.
func (t *turns) exchange(word string) (string, error) {
	said := t.buffer[:copy(t.buffer[:], word)]
	if _, err := retried(func() (int, error) { return syscall.Write(t.to, said) }); err != nil {
		return "", fmt.Errorf("%w: the pipe 'done': %v", errTurns, err)
	}
	for at := range t.buffer {
		count, err := retried(func() (int, error) { return syscall.Read(t.from, t.buffer[at:at+1]) })
		if err != nil {
			return "", fmt.Errorf("%w: the pipe 'go': %v", errTurns, err)
		} else if count == 0 {
			return "", fmt.Errorf("%w: the pipe 'go' was closed before 'end'", errTurns)
		} else if t.buffer[at] == '\n' {
			return string(t.buffer[:at]), nil
		}
	}
	return string(t.buffer[:]), nil
}

func retried(call func() (int, error)) (int, error) {
	for {
		if result, err := call(); err != syscall.EINTR {
			return result, err
		}
	}
}
