//! The parts of a family that several programs share, because they are the same on any runtime.

pub mod cpu;
pub mod fanout;
pub mod mutex;
pub mod spawn;
pub mod timeout;
pub mod trees;
