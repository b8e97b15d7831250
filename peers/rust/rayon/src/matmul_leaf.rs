//! What a node at the cutoff does: three plain loops, or with the tweak `vector` the tiles of
//! `forkjoin+vector.java`.

use std::slice;

use crate::matmul::Block;

/// A tile is 4 rows of 2 vectors. A larger one would spill from the 16 registers of AVX2.
const TILE_ROWS: usize = 4;

/// A JIT compiler uses the vectors that the CPU has, and plain x86-64 cannot multiply these.
pub fn leaf(block: Block, tiled: bool) {
    #[cfg(target_arch = "x86_64")]
    if x86::leaf(block, tiled) {
        return;
    }
    in_vectors::<8>(block, tiled);
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{Block, in_vectors};

    /// False if the CPU has no wide vectors.
    pub fn leaf(block: Block, tiled: bool) -> bool {
        #[target_feature(enable = "avx2")]
        unsafe fn avx2(block: Block, tiled: bool) {
            in_vectors::<16>(block, tiled);
        }
        if tiled && widest_tiles(block) {
            return true;
        }
        let has_avx2 = is_x86_feature_detected!("avx2");
        if has_avx2 {
            // SAFETY: the CPU has AVX2.
            unsafe { avx2(block, tiled) };
        }
        has_avx2
    }

    #[rustversion::since(1.89)]
    fn widest_tiles(block: Block) -> bool {
        #[target_feature(enable = "avx512f")]
        unsafe fn avx512(block: Block) {
            in_vectors::<32>(block, true);
        }
        let has_avx512 = is_x86_feature_detected!("avx512f");
        if has_avx512 {
            // SAFETY: the CPU has AVX-512.
            unsafe { avx512(block) };
        }
        has_avx512
    }

    /// These compilers cannot target AVX-512.
    #[rustversion::before(1.89)]
    fn widest_tiles(_: Block) -> bool {
        false
    }
}

/// `COLUMNS` is the width of a tile, in integers.
#[inline(always)]
fn in_vectors<const COLUMNS: usize>(block: Block, tiled: bool) {
    if !tiled || block.side % COLUMNS != 0 {
        return loops(block);
    }
    for i in (0..block.side).step_by(TILE_ROWS) {
        for j in (0..block.side).step_by(COLUMNS) {
            tile::<COLUMNS>(block, i, j);
        }
    }
}

#[inline(always)]
fn loops(block: Block) {
    let (side, stride) = (block.side, block.stride);
    for i in 0..side {
        // SAFETY: the row lies in this block of C, which no other task has now.
        let sums = unsafe { slice::from_raw_parts_mut(block.c.add(i * stride), side) };
        for (k, factor) in block.a[i * stride..][..side].iter().enumerate() {
            add_scaled(sums, *factor, &block.b[k * stride..][..side]);
        }
    }
}

#[inline(always)]
fn tile<const COLUMNS: usize>(block: Block, i: usize, j: usize) {
    let (side, stride) = (block.side, block.stride);
    let rows_of_a: [_; TILE_ROWS] =
        std::array::from_fn(|row| &block.a[(i + row) * stride..][..side]);
    let mut sums = [[0; COLUMNS]; TILE_ROWS];
    for k in 0..side {
        let row_of_b = &block.b[k * stride + j..][..COLUMNS];
        for (sums, row_of_a) in sums.iter_mut().zip(rows_of_a) {
            add_scaled(sums, row_of_a[k], row_of_b);
        }
    }
    for (row, sums) in sums.iter().enumerate() {
        // SAFETY: the tile lies in this block of C, which no other task has now.
        let c = unsafe { slice::from_raw_parts_mut(block.c.add((i + row) * stride + j), COLUMNS) };
        add_scaled(c, 1, sums);
    }
}

/// As arguments, the slices are known not to overlap.
#[inline]
fn add_scaled(sums: &mut [i32], factor: i32, row: &[i32]) {
    for (sum, value) in sums.iter_mut().zip(row) {
        *sum += factor * value;
    }
}
