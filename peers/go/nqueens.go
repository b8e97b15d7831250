package main

import "handoff/harness"

const largestBoard = 16

// board has the column of each queen placed. It is passed by value, so every child has a copy.
type board struct {
	columns      [largestBoard]int8
	placed, side int
}

// A goroutine for every legal position but the last in its row.
func prepareNQueens(job *harness.Job) (harness.Pass, error) {
	job.RequireSize(job.Size <= largestBoard, "at most 16")
	cutoff := job.Count("cutoff", 0, 0)
	return func() harness.Answer { return queens(board{side: int(job.Size)}, cutoff) }, nil
}

func queens(position board, cutoff int) harness.Answer {
	if position.side-position.placed <= cutoff {
		return queensAlone(position)
	}
	safe, children := position.safeColumns()
	var total harness.Answer
	if children == 1 {
		total = queens(position.with(safe[0]), cutoff)
	} else if children > 1 {
		total = forkJoin(children, func(child int) harness.Answer {
			return queens(position.with(safe[child]), cutoff)
		})
	}
	total.Ops++
	return total
}

func queensAlone(position board) harness.Answer {
	total := harness.Answer{Ops: 1}
	if position.placed == position.side {
		total.Checksum = 1
		return total
	}
	safe, children := position.safeColumns()
	for _, column := range safe[:children] {
		total.Add(queensAlone(position.with(column)))
	}
	return total
}

func (position board) safeColumns() (safe [largestBoard]int8, count int) {
	placed := position.columns[:position.placed]
	for column := 0; column < position.side; column++ {
		if !attacked(placed, column) {
			safe[count] = int8(column)
			count++
		}
	}
	return safe, count
}

func attacked(placed []int8, column int) bool {
	for row, queen := range placed {
		across, down := int(queen)-column, len(placed)-row
		if across == 0 || across == down || across == -down {
			return true
		}
	}
	return false
}

func (position board) with(column int8) board {
	position.columns[position.placed] = column
	position.placed++
	return position
}
