//! Which vector instructions to run.

use alloc::vec::Vec;

use fearless_simd::Level;

use crate::error::Error;

/// A set of vector instructions that this processor has. Results never depend on the choice.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet(Level);

impl InstructionSet {
    /// The widest set. Without the `std` feature, that is the one that the build targets.
    pub fn best() -> Self {
        Self(Level::try_detect().unwrap_or(Level::baseline()))
    }

    /// The set that every processor of the build's target has.
    pub fn baseline() -> Self {
        Self(Level::baseline())
    }

    /// The widest set that is no wider than AVX2.
    pub fn at_most_avx2() -> Self {
        Self::available().into_iter().rfind(|set| set.name() != "avx512").unwrap_or(Self::best())
    }

    /// Every set that this processor has, narrowest first.
    pub fn available() -> Vec<Self> {
        let best = Self::best().0;
        let levels = [
            Some(Level::baseline()),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            best.as_sse4_2().map(Level::Sse4_2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            best.as_avx2().map(Level::Avx2),
            Some(best),
        ];
        let mut sets: Vec<_> = levels.into_iter().flatten().map(Self).collect();
        sets.dedup();
        sets
    }

    /// `avx512`, `avx2`, `sse4.2` or `baseline`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "avx512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => "sse4.2",
            _ => "baseline",
        }
    }

    /// The level to give to `fearless_simd::dispatch!`.
    #[doc(hidden)]
    pub fn level(self) -> Level {
        self.0
    }
}

/// Reads a cap on the instruction set: `baseline`, `avx2` or `best`.
impl core::str::FromStr for InstructionSet {
    type Err = Error;

    fn from_str(cap: &str) -> Result<Self, Error> {
        match cap {
            "baseline" => Ok(Self::baseline()),
            "avx2" => Ok(Self::at_most_avx2()),
            "best" => Ok(Self::best()),
            _ => Err(Error::UnknownInstructionSet),
        }
    }
}

impl Default for InstructionSet {
    fn default() -> Self {
        Self::best()
    }
}

impl PartialEq for InstructionSet {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}
