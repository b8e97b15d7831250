//! What carries a word through a channel. A family is compiled for each, so the choice is free.

use crate::Job;

pub type Object = Box<[u64; 4]>;
pub type Kibibyte = Box<[u64; 128]>;

#[derive(Clone, Copy)]
pub enum Payload {
    Long,
    Object,
    Kibibyte,
}

impl Payload {
    pub fn of(job: &mut Job) -> Self {
        let payloads = [
            ("long", Self::Long),
            ("object", Self::Object),
            ("1k", Self::Kibibyte),
        ];
        job.choice("payload", &payloads)
    }
}

pub trait Message: Send + 'static {
    /// A message with this in every word.
    fn wrap(word: u64) -> Self;

    /// The sum of its words.
    fn open(self) -> u64;
}

impl Message for u64 {
    fn wrap(word: u64) -> Self {
        word
    }

    fn open(self) -> u64 {
        self
    }
}

impl<const WORDS: usize> Message for Box<[u64; WORDS]> {
    fn wrap(word: u64) -> Self {
        Box::new([word; WORDS])
    }

    fn open(self) -> u64 {
        self.iter().fold(0, |sum, &word| sum.wrapping_add(word))
    }
}
