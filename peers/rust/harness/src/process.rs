//! This process, as the kernel sees it.

use std::fs;
use std::mem::MaybeUninit;
use std::ops::Sub;

use serde_json::{Value, json};

/// What the whole process has consumed.
#[derive(Clone, Copy)]
pub struct Usage {
    user_micros: f64,
    system_micros: f64,
    switches: f64,
}

impl Usage {
    pub fn now() -> Self {
        let mut kernel = MaybeUninit::uninit();
        // SAFETY: getrusage fills the struct when it returns 0.
        let kernel = unsafe {
            assert_eq!(libc::getrusage(libc::RUSAGE_SELF, kernel.as_mut_ptr()), 0);
            kernel.assume_init()
        };
        let micros = |time: libc::timeval| time.tv_sec as f64 * 1e6 + time.tv_usec as f64;
        Self {
            user_micros: micros(kernel.ru_utime),
            system_micros: micros(kernel.ru_stime),
            switches: (kernel.ru_nvcsw + kernel.ru_nivcsw) as f64,
        }
    }

    pub fn describe(self, result: &mut Value, passes: f64) {
        result["cpu_user_s"] = json!(self.user_micros / 1e6 / passes);
        result["cpu_sys_s"] = json!(self.system_micros / 1e6 / passes);
        result["context_switches"] = json!(self.switches / passes);
    }
}

impl Sub for Usage {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            user_micros: self.user_micros - other.user_micros,
            system_micros: self.system_micros - other.system_micros,
            switches: self.switches - other.switches,
        }
    }
}

pub fn describe(result: &mut Value) {
    result["runtime"] = json!(concat!("rustc ", env!("RUSTC_VERSION")));
    if let Some(cpus) = status("Cpus_allowed_list") {
        result["affinity"] = json!(cpus);
    }
    if let Some(kb) = status_kb("VmHWM") {
        result["peak_rss_kb"] = json!(kb);
    }
}

/// Raises the limit on open files as far as allowed, which Go and the JVM do when they start.
pub fn allow_many_files() {
    let mut limit = libc::rlimit {
        rlim_cur: 0,
        rlim_max: 0,
    };
    // SAFETY: both calls are given a valid struct. If one fails, the limit stays as it was.
    unsafe {
        if libc::getrlimit(libc::RLIMIT_NOFILE, &mut limit) == 0 {
            limit.rlim_cur = limit.rlim_max;
            libc::setrlimit(libc::RLIMIT_NOFILE, &limit);
        }
    }
}

pub fn status_kb(name: &str) -> Option<i64> {
    status(name)?.strip_suffix(" kB")?.parse().ok()
}

/// A field of Linux's status file for this process. Other systems have none.
fn status(name: &str) -> Option<String> {
    let bytes = fs::read("/proc/self/status").ok()?;
    String::from_utf8_lossy(&bytes)
        .lines()
        .find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))
        .map(|value| value.trim().to_owned())
}
