package main

import (
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"time"

	"handoff/harness"
)

type connection struct {
	client, server net.Conn
}

// They serve every pass: closed ones would linger, and use up the ports.
var connections []connection

// Requests and replies over loopback TCP, with a goroutine at each end of each connection.
func prepareSocket(job *harness.Job) (harness.Pass, error) {
	shares := harness.Split(job.Size, job.Count("connections", 1, 1))
	if connections == nil {
		if err := connect(len(shares)); err != nil {
			return nil, harness.Skip(fmt.Sprintf("cannot open %d connections: %v", len(shares), err))
		}
	}
	return func() harness.Answer {
		var tasks harness.Tasks
		for i := range connections {
			pair, share, first := connections[i], shares[i], i == 0
			tasks.Start(func() { echo(pair.server, share) })
			tasks.Count(func() harness.Answer { return ask(pair.client, share, first, job) })
		}
		return tasks.Join()
	}, nil
}

// Go sets TCP_NODELAY by itself.
func connect(count int) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer listener.Close()
	for len(connections) < count {
		client, err := net.Dial("tcp", listener.Addr().String())
		if err != nil {
			return err
		}
		server, err := listener.Accept()
		if err != nil {
			return err
		}
		connections = append(connections, connection{client, server})
	}
	return nil
}

func ask(client net.Conn, share harness.Share, first bool, job *harness.Job) (total harness.Answer) {
	word := make([]byte, 8)
	origin := time.Now()
	for i := share.From; i < share.To; i++ {
		timed := first && i%timedEvery == 0
		var start time.Duration
		if timed {
			start = time.Since(origin)
		}
		binary.BigEndian.PutUint64(word, i)
		must(client.Write(word))
		must(io.ReadFull(client, word))
		if timed {
			job.Latency(time.Since(origin) - start)
		}
		total.Count(binary.BigEndian.Uint64(word))
	}
	return total
}

func echo(server net.Conn, share harness.Share) {
	word := make([]byte, 8)
	for i := share.From; i < share.To; i++ {
		must(io.ReadFull(server, word))
		must(server.Write(word))
	}
}

func must(_ int, err error) {
	if err != nil {
		panic(err)
	}
}
