//! The peak memory of one read. Only a fresh process shows it, since an allocator keeps what is freed.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use uvn_benches::files::read;
use uvn_kernel::prelude::*;

/// Holds the length of the file that a probe gets on its standard input.
const PROBE: &str = "UVN_PEERS_MEMORY_PROBE";

/// The file plus twice the mesh, over what reading it takes.
pub(super) fn headroom(file: &[u8], mesh: &Mesh) -> Result<f64> {
    let mut probe = Command::new(std::env::current_exe()?);
    probe.arg("a filter that no job passes").env(PROBE, file.len().to_string());
    let mut probe = probe.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    probe.stdin.take().context("no pipe")?.write_all(file)?;
    let used: f64 = String::from_utf8(probe.wait_with_output()?.stdout)?.trim().parse()?;
    let attributes = mesh.normals().map_or(0, size_of_val) + mesh.uvs().map_or(0, size_of_val);
    let size = size_of_val(mesh.positions()) + size_of_val(mesh.triangles()) + attributes;
    Ok((file.len() + 2 * size) as f64 / used)
}

pub(super) fn is_probe() -> bool {
    std::env::var_os(PROBE).is_some()
}

/// Reads a file, and prints how many bytes that added to the peak.
pub(super) fn probe() -> Result<()> {
    let before = peak_bytes()?;
    let mut file = vec![0; std::env::var(PROBE)?.parse()?];
    std::io::stdin().read_exact(&mut file)?;
    std::hint::black_box(read(&file));
    println!("{}", peak_bytes()? - before);
    Ok(())
}

fn peak_bytes() -> Result<usize> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let mut words = status.split_whitespace().skip_while(|&word| word != "VmHWM:");
    Ok(1024 * words.nth(1).context("no VmHWM")?.parse::<usize>()?)
}
