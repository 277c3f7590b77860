//! A scalar that does not round.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::ops::{Add, Div, Mul};
use std::rc::Rc;

use num_rational::BigRational;
use uvn_kernel::algebra::Scalar;

/// How many bits a square root keeps. Nothing else is inexact.
const ROOT_BITS: u64 = 160;

thread_local! {
    static ARENA: RefCell<Vec<Rc<BigRational>>> = RefCell::default();
}

/// A handle to a rational number, valid until [`Exact::forget_all`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exact(usize);

impl Exact {
    fn new(value: BigRational) -> Self {
        ARENA.with_borrow_mut(|arena| {
            arena.push(Rc::new(value));
            Self(arena.len() - 1)
        })
    }

    pub(crate) fn get(self) -> Rc<BigRational> {
        ARENA.with_borrow(|arena| arena[self.0].clone())
    }

    pub(crate) fn forget_all() {
        ARENA.take();
    }
}

impl Scalar for Exact {
    fn from_f64(value: f64) -> Self {
        Self::new(BigRational::from_float(value).expect("a rational is finite"))
    }

    fn sqrt(self) -> Self {
        let value = self.get();
        let shift = ROOT_BITS + value.denom().bits().saturating_sub(value.numer().bits()) / 2;
        let root = ((value.numer() << (2 * shift)) / value.denom()).sqrt();
        Self::new(BigRational::new(root, num_bigint::BigInt::from(1) << shift))
    }

    fn is_finite(self) -> bool {
        true
    }
}

macro_rules! impl_operators {
    ($($trait:ident $method:ident),*) => {
        $(impl $trait for Exact {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self::new(self.get().as_ref().$method(other.get().as_ref()))
            }
        })*
    };
}

impl_operators!(Add add, Mul mul, Div div);
uvn_tests::complete_field!(Exact);

impl PartialEq for Exact {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl PartialOrd for Exact {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.get().partial_cmp(&other.get())
    }
}
