package tuned

// Select receives from whichever of several rings is ready, taking them in turn. It belongs to one
// goroutine, and a ring has at most one. A waiting Select is only told that a ring has changed, and
// then tries them again.
type Select[T any] struct {
	open   []*Ring[T]
	turn   int
	signal chan struct{}
}

// NewSelect makes a Select.
func NewSelect[T any](rings ...*Ring[T]) *Select[T] {
	return &Select[T]{open: append([]*Ring[T]{}, rings...), signal: make(chan struct{}, 1)}
}

// Drain is Port.Drain on one ring that is ready. It returns 0 once all are closed and empty.
func (s *Select[T]) Drain(into []T) int {
	for empty := 0; len(s.open) > 0; {
		if empty >= len(s.open) {
			<-s.signal
			empty = 0
		}
		if s.turn >= len(s.open) {
			s.turn = 0
		}
		ring := s.open[s.turn]
		ring.enter()
		switch {
		case ring.hasMessages():
			s.turn++
			return ring.takeAndLeave(into)
		case ring.closed:
			s.open = append(s.open[:s.turn], s.open[s.turn+1:]...)
		default:
			// Under the same lock as the check, so that no message is missed.
			ring.watch = s.signal
			s.turn++
			empty++
		}
		ring.leave()
	}
	return 0
}
