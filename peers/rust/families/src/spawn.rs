//! The parameter of the spawn family.

use harness::Job;

/// Who starts the tasks.
#[derive(Clone, Copy)]
pub enum Shape {
    Fan,
    Chain,
    Remote,
}

impl Shape {
    pub fn of(job: &mut Job) -> Self {
        let shapes = [
            ("fan", Self::Fan),
            ("chain", Self::Chain),
            ("remote", Self::Remote),
        ];
        job.choice("shape", &shapes)
    }
}
