//! The choice of instruction set, and formulas that serve one number and sixteen alike.
//!
//! ```
//! use uvn_kernel::simd::{InstructionSet, Lanes};
//!
//! fn hypotenuse<L: Lanes>(a: L, b: L) -> L {
//!     (a * a + b * b).sqrt()
//! }
//! assert_eq!(hypotenuse(3.0, 4.0), 5.0);
//! assert!(InstructionSet::available().contains(&InstructionSet::best()));
//! ```

mod instruction_set;
mod lanes;

pub use instruction_set::InstructionSet;
pub use lanes::{IntLanes, Lanes};
