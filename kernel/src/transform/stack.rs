//! The push and pop of classical hierarchical drawing.

use alloc::vec::Vec;

use super::affine::Affine;
use crate::algebra::{Scalar, Space};
use crate::error::{Error, Result};

/// A current transform from `A` to `B`, with saved ones beneath it.
///
/// ```
/// use uvn_kernel::prelude::*;
///
/// let mut stack = MatrixStack::new(Affine2::translation(vector2(10.0, 0.0)));
/// stack.push();
/// stack.apply(Affine2::rotation(degrees(90.0)));
/// assert_eq!(stack.current() * point2(1.0, 0.0), point2(10.0, 1.0));
/// stack.pop()?;
/// assert_eq!(stack.current() * point2(1.0, 0.0), point2(11.0, 0.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct MatrixStack<const D: usize, A, B, T: Scalar = f64> {
    current: Affine<D, A, B, T>,
    saved: Vec<Affine<D, A, B, T>>,
}

impl<const D: usize, A: Space, B: Space, T: Scalar> MatrixStack<D, A, B, T> {
    /// A stack with nothing saved.
    pub fn new(current: Affine<D, A, B, T>) -> Self {
        Self { current, saved: Vec::new() }
    }

    /// The current transform.
    pub fn current(&self) -> Affine<D, A, B, T> {
        self.current
    }

    /// Moves the current coordinate frame by `step`, in its own axes.
    pub fn apply(&mut self, step: Affine<D, A, A, T>) {
        self.current = self.current * step;
    }

    /// Saves the current transform.
    pub fn push(&mut self) {
        self.saved.push(self.current);
    }

    /// Returns to the transform saved last. Fails, and changes nothing, if there is none.
    pub fn pop(&mut self) -> Result<()> {
        self.current = self.saved.pop().ok_or(Error::EmptyStack)?;
        Ok(())
    }
}
