//! The reply, from a family whose passes move a clock that nothing else moves.

use std::cell::{Cell, RefCell};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::request::Request;
use crate::{Answer, Family, Job, Latencies, Method, Pass, Stop, reply};

pub const MS: Duration = Duration::from_millis(1);
pub const TWO_AND_UP: &str = "--warmup 2 --warmup-ms 0 --measure-ms 3";

type Script = Box<dyn FnMut(&mut Job) -> (Duration, Answer)>;

static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);

thread_local! {
    static ELAPSED: Cell<Duration> = Cell::default();
    static SCRIPT: RefCell<Option<Script>> = RefCell::default();
}

fn prepare(job: &mut Job) -> Result<Pass, Stop> {
    job.count("depth", 0, 0);
    let (took, answer) = SCRIPT.with_borrow_mut(|script| script.as_mut().unwrap()(job));
    let scale = job.scale.clone();
    Ok(Box::new(move || {
        scale.all_parked();
        ELAPSED.set(ELAPSED.get() + took);
        answer
    }))
}

pub fn request(flags: &str) -> Request {
    let line = format!("--family fake --size 5000 --threads 2 {flags}");
    Request::parse(line.split_whitespace()).unwrap()
}

/// The script is given a pass's number, from 0, and says what the pass takes and answers.
pub fn reply_to(
    request: Request,
    method: Method,
    script: impl Fn(&mut Job, usize) -> (Duration, Answer) + 'static,
) -> Result<Value, String> {
    let mut numbers = 0..;
    SCRIPT.set(Some(Box::new(move |job| {
        script(job, numbers.next().unwrap())
    })));
    let families = [Family::new("fake", prepare, method)];
    reply(request, &families, &[], || *ORIGIN + ELAPSED.get())
}

pub fn timed(
    flags: &str,
    script: impl Fn(&mut Job, usize) -> (Duration, Answer) + 'static,
) -> Value {
    reply_to(request(flags), Method::Timed, script).unwrap()
}

pub fn steady(_: &mut Job, _: usize) -> (Duration, Answer) {
    (MS, Answer::one(u64::MAX))
}

pub fn pass_count(list: &Value) -> usize {
    list.as_array().unwrap().len()
}

#[test]
fn reply_echoes_the_request_and_keeps_all_64_bits() {
    let result = timed(&format!("{TWO_AND_UP} --param depth=3"), steady);
    let expected = json!({
        "status": "ok", "family": "fake", "size": 5000, "threads": 2, "params": {"depth": "3"},
        "tweaks": [], "ops": 1, "warmup_ns": [1_000_000, 1_000_000],
        "pass_ns": [1_000_000, 1_000_000, 1_000_000],
        "settled": null, "metrics": null, "latency": null,
    });
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(&result[name], value, "{name}");
    }
    assert_eq!(result["checksum"].to_string(), "18446744073709551615");
}

#[test]
fn metrics_and_latencies_come_from_timed_passes_only() {
    let result = timed(TWO_AND_UP, |job, number| {
        job.latencies.record(Duration::from_nanos(number as u64));
        job.after_pass(move |job| {
            job.metric("mean", number as f64 + 0.5);
            job.peak_metric("peak", -(number as f64));
        });
        steady(job, number)
    });
    assert_eq!(result["metrics"], json!({"mean": 3.5, "peak": -2.0}));
    assert_eq!(result["latency"], json!([[2, 1], [3, 1], [4, 1]]));
}

#[test]
fn a_metric_must_be_finite() {
    let result = timed(TWO_AND_UP, |job, number| {
        job.metric("rate", f64::NAN);
        steady(job, number)
    });
    let reason = "the metric 'rate' is not a finite number";
    assert_eq!(result, json!({"status": "invalid", "reason": reason}));
}

#[test]
fn passes_that_disagree_are_invalid() {
    for (ops, checksum, odd_pass) in [(1, 0, 0), (0, 1, 0), (1, 0, 4), (0, 1, 4)] {
        let result = timed(TWO_AND_UP, move |_, number| {
            let odd = (number == odd_pass).then_some(Answer { ops, checksum });
            (MS, odd.unwrap_or_default())
        });
        assert_eq!(result["status"], "invalid");
        assert!(result["reason"].to_string().contains("passes disagree"));
    }
}

#[test]
fn what_cannot_be_done_exactly_is_skipped() {
    for (flags, reason) in [
        ("--param queue=linked", "has no parameter 'queue'"),
        ("--family other", "has no family 'other'"),
    ] {
        let expected = json!({"status": "skipped", "reason": reason});
        assert_eq!(timed(flags, steady), expected);
    }
}

#[test]
fn a_bucket_is_within_one_percent_of_its_values() {
    let mut value = 0;
    while value < 1 << 50 {
        let latencies = Latencies::default();
        latencies.record(Duration::from_nanos(value));
        let [(highest, 1)] = latencies.buckets()[..] else {
            panic!("{value} is not counted once");
        };
        assert!((value..=value + value / 100).contains(&highest), "{value}");
        value += value / 37 + 1;
    }
}

#[test]
fn p99_leaves_out_one_value_in_a_hundred() {
    let latencies = Latencies::default();
    (1..=200).for_each(|value| latencies.record(Duration::from_nanos(value)));
    assert_eq!(latencies.p99(), 198);
}
