//! Timing two programs in turn, and reporting the ratio.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// Times uvn beside its peers. A ratio is the peer's time over uvn's, so more is better.
#[derive(clap::Parser)]
pub(crate) struct Races {
    /// Runs only the jobs whose name contains this.
    filter: Option<String>,
    /// Generates the inputs.
    #[arg(long, default_value_t = 1)]
    pub(crate) seed: u64,
    /// Prints one JSON object a line.
    #[arg(long)]
    json: bool,
}

impl Races {
    /// Whether the filter admits `job`. Ask before building its input.
    pub(crate) fn wants(&self, job: &str) -> bool {
        self.filter.as_ref().is_none_or(|filter| job.contains(filter))
    }

    /// Times both sides in alternating rounds, and prints the ratio of their median times.
    pub(crate) fn run<A, B>(
        &self,
        job: &str,
        peer: &str,
        target: Option<f64>,
        mut ours: impl FnMut() -> A,
        mut theirs: impl FnMut() -> B,
    ) {
        const BUDGET: Duration = Duration::from_secs(2);
        let (start, mut our_times, mut their_times) = (Instant::now(), Vec::new(), Vec::new());
        while our_times.len() < 3 || (our_times.len() < 15 && start.elapsed() < BUDGET) {
            our_times.push(milliseconds_a_call(&mut ours));
            their_times.push(milliseconds_a_call(&mut theirs));
        }
        let (our_ms, peer_ms) = (median(our_times), median(their_times));
        let ratio = peer_ms / our_ms;
        if self.json {
            let line = serde_json::json!({
                "job": job, "peer": peer, "ratio": ratio, "target": target,
                "uvn_ms": our_ms, "peer_ms": peer_ms,
            });
            println!("{line}");
        } else {
            let verdict = target.map_or(String::new(), |target| {
                format!("target {target:.2}×{}", if ratio < target { ", missed" } else { "" })
            });
            println!(
                "{job:30} {our_ms:10.4} ms  {peer:20} {peer_ms:10.4} ms {ratio:7.2}×  {verdict}"
            );
        }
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
