//! Timing two programs in turn, and reporting the ratio.

use std::hint::black_box;
use std::time::{Duration, Instant};

use uvn_kernel::simd::InstructionSet;

/// Times uvn beside its peers. A ratio is the peer's time over uvn's, so more is better.
#[derive(clap::Parser)]
pub(crate) struct Races {
    /// Runs only the jobs whose name contains this.
    filter: Option<String>,
    /// Generates the inputs.
    #[arg(long, default_value_t = 1)]
    pub(crate) seed: u64,
    /// The threads that uvn and llvmpipe each draw with.
    #[arg(long, default_value_t = 1)]
    pub(crate) threads: usize,
    /// Caps uvn's instruction set: baseline, avx2 or best.
    #[arg(long, env = "UVN_SIMD", default_value = "best")]
    pub(crate) simd: InstructionSet,
    /// Prints one JSON object a line.
    #[arg(long)]
    json: bool,
}

impl Races {
    /// Whether the filter admits `job`. Ask before building its input.
    pub(crate) fn wants(&self, job: &str) -> bool {
        self.filter.as_ref().is_none_or(|filter| job.contains(filter))
    }

    /// Times both sides in alternating rounds, and reports the ratio of their median times.
    pub(crate) fn run<A, B>(
        &self,
        job: &str,
        peer: &str,
        target: Option<f64>,
        mut ours: impl FnMut() -> A,
        mut theirs: impl FnMut() -> B,
    ) -> f64 {
        const BUDGET: Duration = Duration::from_secs(2);
        let (start, mut our_times, mut their_times) = (Instant::now(), Vec::new(), Vec::new());
        while our_times.len() < 15
            && start.elapsed() < BUDGET * if our_times.len() < 3 { 3 } else { 1 }
        {
            our_times.push(milliseconds_a_call(&mut ours));
            their_times.push(milliseconds_a_call(&mut theirs));
        }
        let (our_ms, peer_ms) = (median(our_times), median(their_times));
        self.report(job, peer, peer_ms / our_ms, target, Some((our_ms, peer_ms)));
        peer_ms / our_ms
    }

    /// Reports the geometric mean of several ratios.
    pub(crate) fn report_mean(&self, job: &str, peer: &str, target: f64, ratios: &[f64]) {
        let mean = libm::pow(ratios.iter().product(), 1.0 / ratios.len() as f64);
        self.report(job, peer, mean, Some(target), None);
    }

    fn report(
        &self,
        job: &str,
        peer: &str,
        ratio: f64,
        target: Option<f64>,
        times: Option<(f64, f64)>,
    ) {
        if self.json {
            let (uvn_ms, peer_ms) = times.unzip();
            let line = serde_json::json!({
                "job": job, "peer": peer, "ratio": ratio, "target": target,
                "uvn_ms": uvn_ms, "peer_ms": peer_ms,
            });
            return println!("{line}");
        }
        let times = times.map_or(String::new(), |(ours, theirs)| {
            format!("{ours:10.4} ms against {theirs:10.4} ms")
        });
        let verdict = target.map_or(String::new(), |target| {
            format!("target {target:.2}×{}", if ratio < target { ", missed" } else { "" })
        });
        println!("{job:36} {peer:20} {ratio:8.2}× {times:35} {verdict}");
    }
}

/// Repeats short work, so that the clock's resolution and a cold cache do not count.
fn milliseconds_a_call<R>(work: &mut impl FnMut() -> R) -> f64 {
    const ROUND: Duration = Duration::from_millis(30);
    let (start, mut calls) = (Instant::now(), 0);
    while start.elapsed() < ROUND {
        for _ in 0..=calls / 8 {
            black_box(work());
            calls += 1;
        }
    }
    start.elapsed().as_secs_f64() * 1e3 / f64::from(calls)
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
