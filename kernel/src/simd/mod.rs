//! The choice of instruction set. Results never depend on it.
//!
//! ```
//! use uvn_kernel::simd::InstructionSet;
//!
//! assert!(InstructionSet::available().contains(&InstructionSet::best()));
//! ```

mod instruction_set;
mod lanes;

pub use instruction_set::InstructionSet;
// Formulas that serve one number and sixteen alike. They are public only for the rasterizer.
#[doc(hidden)]
pub use lanes::{IntLanes, Lanes};
