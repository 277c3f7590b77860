//! Sixteen lanes in registers, and the way between them and memory.

// Each module imports only from those above it.
mod dispatch;
#[cfg(target_arch = "x86_64")]
mod x86;

mod masks;
mod records;
mod tables;

mod texels;

mod gather;

pub(crate) use self::dispatch::dispatch;
pub(crate) use self::gather::{Gather, gather};
pub(crate) use self::masks::{set_bits, set_lanes, store_where};
pub(crate) use self::records::{
    Aligned, LANES, Record, broadcast, by_lane, join_quarters, load, scatter,
};
pub(crate) use self::tables::{item, prefetch};
pub(crate) use self::texels::{Texel, TexelPair};
