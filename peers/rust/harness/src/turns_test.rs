use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs, process, thread};

use serde_json::json;

use crate::harness_test::{MS, TWO_AND_UP, pass_count, reply_to, request, steady};
use crate::request::Request;
use crate::{Answer, Method};

/// Plain files stand in for the pipes.
struct Runner(PathBuf);

impl Runner {
    fn says(lines: &str) -> Self {
        let name = format!("turns-{}-{:?}", process::id(), thread::current().id());
        let folder = env::temp_dir().join(name);
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("go"), lines).unwrap();
        fs::write(folder.join("done"), "").unwrap();
        Self(folder)
    }

    fn request(&self, flags: &str) -> Request {
        Request {
            turns: Some(self.0.clone()),
            ..request(&format!("{TWO_AND_UP} {flags}"))
        }
    }

    fn error(&self) -> String {
        reply_to(self.request(""), Method::Timed, steady).unwrap_err()
    }

    fn heard(&self) -> String {
        fs::read_to_string(self.0.join("done")).unwrap()
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.0).unwrap();
    }
}

#[test]
fn each_turn_is_whole_passes_and_at_least_one() {
    let runner = Runner::says("3000\n0\n1500\nend\n");
    let request = runner.request("--measure-ms 500");
    let result = reply_to(request, Method::Timed, |job, number| {
        job.latencies.record(Duration::from_nanos(7));
        steady(job, number)
    })
    .unwrap();
    assert_eq!(runner.heard(), "ready\ndone\ndone\ndone\n");
    assert_eq!(pass_count(&result["warmup_ns"]), 2);
    assert_eq!(pass_count(&result["pass_ns"]), 3 + 1 + 2);
    assert_eq!(result["latency"], json!([[7, 6]]));
}

#[test]
fn any_other_line_ends_the_run_with_no_result() {
    for line in ["end", "", "-1", "+1", "1.5", " 1", "go", &"9".repeat(16)] {
        let error = Runner::says(&format!("{line}\n0\nend\n")).error();
        assert!(error.ends_with(&format!("not '{line}'")), "{error}");
    }
}

#[test]
fn a_closed_or_missing_pipe_ends_the_run_with_no_result() {
    for lines in ["", "0\n", "0\nend"] {
        assert!(Runner::says(lines).error().contains("closed before 'end'"));
    }
    let runner = Runner::says("0\nend\n");
    fs::remove_file(runner.0.join("done")).unwrap();
    assert!(runner.error().contains("done: No such file"));
}

#[test]
fn turns_must_agree() {
    let runner = Runner::says("0\n0\nend\n");
    let result = reply_to(runner.request(""), Method::Timed, |_, number| {
        (MS, Answer::one(number as u64 / 3))
    });
    assert_eq!(result.unwrap()["status"], "invalid");
    assert_eq!(runner.heard(), "ready\ndone\n");
}

#[test]
fn single_passes_take_no_turns() {
    let runner = Runner::says("");
    for (flags, method) in [
        ("", Method::Once),
        ("", Method::Parked),
        ("", Method::ParkedCold),
        ("--verify", Method::Timed),
    ] {
        let result = reply_to(runner.request(flags), method, |_, _| {
            (Duration::from_secs(3600), Answer::default())
        });
        assert_eq!(result.unwrap()["status"], "ok");
    }
    assert_eq!(runner.heard(), "");
}
