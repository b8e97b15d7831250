//! A task for every legal position but the last in its row.

use families::trees::NODE;
use harness::{Answer, Job, Pass, Stop};

use crate::{fork_join, on_workers};

const LARGEST: usize = 16;

/// The column of each queen placed.
#[derive(Clone, Copy, Default)]
struct Board {
    columns: [u8; LARGEST],
    placed: usize,
    side: usize,
}

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let (side, cutoff) = (job.size as usize, job.count("cutoff", 0, 0));
    job.require_size(side <= LARGEST, "at most 16");
    let empty = Board {
        side,
        ..Board::default()
    };
    Ok(on_workers(job, move || queens(empty, cutoff)))
}

fn queens(board: Board, cutoff: usize) -> Answer {
    if board.placed == board.side {
        return Answer::one(1);
    }
    let (mut safe, mut children) = ([0; LARGEST], 0);
    for column in (0..board.side as u8).filter(|&column| !board.attacks(column)) {
        safe[children] = column;
        children += 1;
    }
    let child = |index: usize| queens(board.with(safe[index]), cutoff);
    if board.side - board.placed <= cutoff {
        NODE + (0..children).map(child).sum()
    } else {
        NODE + fork_join(0..children, &child)
    }
}

impl Board {
    /// Whether a queen attacks this column of the next row.
    fn attacks(&self, column: u8) -> bool {
        let mut queens = self.columns[..self.placed].iter().enumerate();
        queens.any(|(row, &queen)| {
            let (across, down) = (
                queen as isize - column as isize,
                (self.placed - row) as isize,
            );
            across == 0 || across == down || across == -down
        })
    }

    fn with(mut self, column: u8) -> Self {
        self.columns[self.placed] = column;
        self.placed += 1;
        self
    }
}
