//! Matrices are multiplied by quadrants.

use std::sync::{Mutex, OnceLock};

use harness::{Answer, Job, Pass, Stop};

use crate::matmul_leaf::leaf;
use crate::{fork_join, on_workers};

// A and B, and C. They serve every pass.
static FACTORS: OnceLock<[Vec<i32>; 2]> = OnceLock::new();
static PRODUCT: Mutex<Vec<i32>> = Mutex::new(Vec::new());

/// The work of adding a block of A times one of B to one of C. Each is given from its corner on.
/// The rows of C's quadrants interleave, so no `&mut` slices could divide it.
#[derive(Clone, Copy)]
pub struct Block {
    pub a: &'static [i32],
    pub b: &'static [i32],
    pub c: *mut i32,
    pub side: usize,
    pub stride: usize,
}

// SAFETY: the children of a phase have a quadrant of C each, and are joined before the next.
unsafe impl Sync for Block {}

pub fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    let (side, cutoff) = (job.size as usize, job.count("cutoff", 32, 1));
    let tiled = job.tweak("vector");
    job.require_size(side.is_power_of_two(), "a power of 2");
    let matrix = |entry: fn(usize, usize) -> usize| {
        (0..side * side)
            .map(|at| entry(at / side, at % side) as i32)
            .collect()
    };
    let [a, b] = FACTORS.get_or_init(|| {
        [
            matrix(|i, j| (3 * i + j) % 11),
            matrix(|i, j| (i + 5 * j) % 13),
        ]
    });
    let mut product = PRODUCT.lock().unwrap();
    product.clear();
    product.resize(side * side, 0);
    Ok(on_workers(job, move || {
        let mut product = PRODUCT.lock().unwrap();
        let (c, stride) = (product.as_mut_ptr(), side);
        let ops = multiply(
            Block {
                a,
                b,
                c,
                side,
                stride,
            },
            cutoff,
            tiled,
        )
        .ops;
        Answer {
            ops,
            checksum: checksum(&product, side),
        }
    }))
}

fn multiply(block: Block, cutoff: usize, tiled: bool) -> Answer {
    if block.side <= cutoff {
        leaf(block, tiled);
        let ops = (block.side as u64).pow(3);
        return Answer { ops, checksum: 0 };
    }
    let phase = |k| {
        fork_join(0..4, &|child| {
            multiply(block.part(child / 2, child % 2, k), cutoff, tiled)
        })
    };
    phase(0) + phase(1)
}

impl Block {
    /// A(i,k) times B(k,j), for C(i,j).
    fn part(&self, i: usize, j: usize, k: usize) -> Self {
        let side = self.side / 2;
        let corner = |row, column| (row * self.stride + column) * side;
        Self {
            a: &self.a[corner(i, k)..],
            b: &self.b[corner(k, j)..],
            c: self.c.wrapping_add(corner(i, j)),
            side,
            stride: self.stride,
        }
    }
}

fn checksum(product: &[i32], side: usize) -> u64 {
    let mut sum = 0_u64;
    for (row, i) in product.chunks(side).zip(1_u64..) {
        for (&value, j) in row.iter().zip(1_u64..) {
            sum = sum.wrapping_add(i * j * value as u64);
        }
    }
    sum
}
