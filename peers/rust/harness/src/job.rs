//! What a family is asked to do, and where it leaves what it saw.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use hdrhistogram::Histogram;
use serde_json::{Value, json};

use crate::request::{Request, refuse};
use crate::{Scale, Stop};

/// A parameter that was given and not read while preparing skips the run, so that no result is
/// labelled with a setting it ignored.
pub struct Job {
    pub size: u64,
    pub latencies: Latencies,
    pub scale: Scale,
    pub(crate) request: Request,
    pub(crate) trace: Box<dyn Fn() -> Value>,
    /// The sum and the count of each one's values.
    metrics: BTreeMap<&'static str, (f64, f64)>,
    report: Option<Report>,
    params_read: BTreeSet<&'static str>,
    tweaks_in_force: BTreeSet<&'static str>,
}

/// Takes down what a pass saw, off the clock.
type Report = Box<dyn FnOnce(&mut Job)>;

#[derive(Clone, Copy)]
pub enum Capacity {
    /// With no slots, a rendezvous.
    Slots(usize),
    Unbounded,
}

impl Job {
    pub(crate) fn new(request: Request, built_in: &[&'static str]) -> Self {
        Self {
            size: request.size,
            latencies: Latencies::default(),
            scale: Scale::default(),
            request,
            trace: Box::new(|| json!({})),
            metrics: BTreeMap::new(),
            report: None,
            params_read: BTreeSet::new(),
            tweaks_in_force: built_in.iter().copied().collect(),
        }
    }

    /// How many workers the runtime may use.
    pub fn threads(&self) -> usize {
        self.request.threads
    }

    /// A parameter as text, if it was given.
    pub fn param(&mut self, name: &'static str) -> Option<&str> {
        self.params_read.insert(name);
        self.request.params.get(name).map(String::as_str)
    }

    /// A parameter that is a whole number.
    pub fn count(&mut self, name: &'static str, fallback: usize, least: usize) -> usize {
        self.param(name)
            .map_or(fallback, |text| match text.parse() {
                Ok(count) if count >= least => count,
                _ => refuse(format!(
                    "{name} needs a whole number from {least}, not '{text}'"
                )),
            })
    }

    /// A parameter that is a time, such as `20ms`.
    pub fn time(&mut self, name: &'static str, fallback: &str) -> Duration {
        let text = self.param(name).unwrap_or(fallback);
        humantime::parse_duration(text)
            .unwrap_or_else(|_| refuse(format!("{name} needs a time such as 20ms, not '{text}'")))
    }

    /// A parameter that is one of some words, each with its meaning. The first is the default.
    pub fn choice<T: Copy>(&mut self, name: &'static str, choices: &[(&str, T)]) -> T {
        let given = self.param(name).unwrap_or(choices[0].0);
        let Some((_, meaning)) = choices.iter().find(|(word, _)| *word == given) else {
            let words: Vec<_> = choices.iter().map(|(word, _)| *word).collect();
            refuse(format!(
                "{name} takes {}, not '{given}'",
                words.join(" or ")
            ))
        };
        *meaning
    }

    /// Ends the process unless the size keeps the family's rule.
    pub fn require_size(&self, kept: bool, rule: &str) {
        if !kept {
            let (family, size) = (&self.request.family, self.size);
            refuse(format!("the size of {family} is {rule}, not {size}"));
        }
    }

    pub fn capacity(&mut self, fallback: usize) -> Capacity {
        match self.param("capacity") {
            Some("unbounded") => Capacity::Unbounded,
            _ => Capacity::Slots(self.count("capacity", fallback, 0)),
        }
    }

    /// Whether a tweak is on.
    pub fn tweak(&mut self, name: &'static str) -> bool {
        let on = self.request.tweaks.iter().any(|asked| asked == name);
        if on {
            self.tweaks_in_force.insert(name);
        }
        on
    }

    /// Records a figure of the family's own. Its mean over the timed passes is reported.
    pub fn metric(&mut self, name: &'static str, value: f64) {
        let (sum, count) = self.metrics.entry(name).or_default();
        (*sum, *count) = (*sum + value, *count + 1.0);
    }

    /// [`Self::metric`] for a figure of which the highest value is reported.
    pub fn peak_metric(&mut self, name: &'static str, value: f64) {
        let (peak, _) = self.metrics.entry(name).or_insert((value, 1.0));
        *peak = peak.max(value);
    }

    /// Has `report` called off the clock, when the pass that is being prepared is over.
    pub fn after_pass(&mut self, report: impl FnOnce(&mut Job) + 'static) {
        self.report = Some(Box::new(report));
    }

    pub(crate) fn finish_pass(&mut self) {
        if let Some(report) = self.report.take() {
            report(self);
        }
    }

    pub(crate) fn forget_warmup(&mut self) {
        self.latencies = Latencies::default();
        self.metrics.clear();
    }

    pub(crate) fn skip_unread_params(&self) -> Result<(), Stop> {
        let mut given = self.request.params.keys();
        match given.find(|name| !self.params_read.contains(name.as_str())) {
            Some(name) => Err(Stop::Skipped(format!("has no parameter '{name}'"))),
            None => Ok(()),
        }
    }

    pub(crate) fn describe(&self, result: &mut Value) -> Result<(), Stop> {
        result["status"] = json!("ok");
        result["family"] = json!(self.request.family);
        result["size"] = json!(self.size);
        result["threads"] = json!(self.threads());
        result["params"] = json!(self.request.params);
        result["tweaks"] = json!(self.tweaks_in_force);
        let buckets = self.latencies.buckets();
        if !buckets.is_empty() {
            result["latency"] = json!(buckets);
        }
        for (name, (sum, count)) in &self.metrics {
            let value = sum / count;
            if !value.is_finite() {
                let reason = format!("the metric '{name}' is not a finite number");
                return Err(Stop::Invalid(reason));
            }
            result["metrics"][name] = json!(value);
        }
        Ok(())
    }
}

/// Times in nanoseconds, to within 1%. A job's are those of its timed passes.
#[derive(Clone)]
pub struct Latencies(Arc<Mutex<Histogram<u64>>>);

impl Default for Latencies {
    fn default() -> Self {
        let histogram = Histogram::new(2).expect("2 significant digits are in range");
        Self(Arc::new(Mutex::new(histogram)))
    }
}

impl Latencies {
    /// A prime, so that the samples do not fall in step with a scheduler's periodic checks.
    const TIMED_EVERY: u64 = 17;

    /// Starts the clock, if the round trip with this number is among those that are timed.
    pub fn start(&self, trip: u64) -> Option<Instant> {
        (trip % Self::TIMED_EVERY == 0).then(Instant::now)
    }

    pub fn stop(&self, start: Option<Instant>) {
        if let Some(start) = start {
            self.record(start.elapsed());
        }
    }

    pub fn record(&self, took: Duration) {
        let mut histogram = self.0.lock().unwrap();
        histogram
            .record(took.as_nanos() as u64)
            .expect("the histogram grows");
    }

    pub fn p99(&self) -> u64 {
        self.0.lock().unwrap().value_at_quantile(0.99)
    }

    pub(crate) fn buckets(&self) -> Vec<(u64, u64)> {
        let histogram = self.0.lock().unwrap();
        histogram
            .iter_recorded()
            .map(|bucket| (bucket.value_iterated_to(), bucket.count_at_value()))
            .collect()
    }
}
