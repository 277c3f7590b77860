//! Running one function in floats and in rationals, and comparing the two.

use std::array::from_fn;

use num_traits::ToPrimitive;
use rand::RngExt;
use uvn_kernel::algebra::{Float, Scalar};
use uvn_kernel::prelude::*;

use crate::exact::Exact;
use uvn_testkit::points::generators::seeded;

const CASES: u64 = 200;

pub(crate) type Inputs<T, const N: usize> = [Vector3<World, T>; N];
pub(crate) type Outputs<T> = Result<Vec<T>, Error>;
type Function<T, const N: usize> = fn(Inputs<T, N>) -> Outputs<T>;

/// One generic function, for each scalar.
pub(crate) struct Versions<const N: usize>(
    pub(crate) Function<f32, N>,
    pub(crate) Function<f64, N>,
    pub(crate) Function<Exact, N>,
);

macro_rules! versions {
    ($function:ident) => {
        $crate::measure::Versions($function, $function, $function)
    };
}
pub(crate) use versions;

/// What a bound on one number's error may depend on.
pub(crate) struct Case<'a, const N: usize> {
    pub(crate) inputs: Inputs<f64, N>,
    /// All the true results.
    pub(crate) results: &'a [f64],
    /// The size of the true number.
    pub(crate) size: f64,
    /// The unit roundoff: 2⁻²⁴ or 2⁻⁵³.
    pub(crate) u: f64,
}

impl<const N: usize> Versions<N> {
    /// The greatest error in either float type, as a share of its bound.
    pub(crate) fn worst_share_of(&self, bound: impl Fn(&Case<N>) -> f64) -> f64 {
        let shares = [worst_share(self.0, self.2, &bound), worst_share(self.1, self.2, &bound)];
        println!("share of the bound: {:.3} in f32, {:.3} in f64", shares[0], shares[1]);
        shares.into_iter().max_by(f64::total_cmp).unwrap()
    }

    #[track_caller]
    pub(crate) fn assert_within(&self, bound: impl Fn(&Case<N>) -> f64) {
        let share = self.worst_share_of(bound);
        assert!(0.0 < share && share <= 1.0, "the worst error is {share} times its bound");
    }
}

fn worst_share<T: Float, const N: usize>(
    rounded: Function<T, N>,
    exact: Function<Exact, N>,
    bound: impl Fn(&Case<N>) -> f64,
) -> f64 {
    let (u, mut shares) = (T::epsilon().into() / 2.0, Vec::new());
    for seed in 0..CASES {
        Exact::forget_all();
        let inputs = nearly_degenerate::<N>(seed, u).map(Vector3::cast::<T>);
        let (found, expected) = match (rounded(inputs), exact(inputs.map(Vector3::cast))) {
            (Ok(found), Ok(expected)) if found.len() == expected.len() => (found, expected),
            (Err(found), Err(expected)) if found == expected => continue,
            (Err(Error::IllConditioned), Ok(_)) => continue,
            outcomes => panic!("{inputs:?} was decided differently: {outcomes:?}"),
        };
        let size = |value: Exact| value.get().to_f64().unwrap();
        let results: Vec<_> = expected.iter().copied().map(size).collect();
        for (found, expected) in found.into_iter().zip(expected) {
            let inputs = inputs.map(Vector3::cast);
            let case = Case { inputs, results: &results, size: size(expected).abs(), u };
            let error = size(Exact::from_f64(found.into()) - expected).abs();
            shares.push(if error == 0.0 { 0.0 } else { error / bound(&case) });
        }
    }
    assert!(shares.len() as u64 >= CASES / 2, "only {} numbers were compared", shares.len());
    shares.into_iter().max_by(f64::total_cmp).unwrap()
}

/// Vectors of one size. Most lie close to a line or a plane through earlier ones, by any amount
/// down to `u`, so that much cancels.
fn nearly_degenerate<const N: usize>(seed: u64, u: f64) -> Inputs<f64, N> {
    let rng = &mut seeded(seed);
    let mut vectors: Inputs<f64, N> = from_fn(|_| from_fn(|_| rng.random_range(-1.0..1.0)).into());
    for i in 1..N {
        let [a, b] = [(); 2].map(|()| vectors[rng.random_range(0..i)]);
        let [s, t] = [(); 2].map(|()| rng.random_range(-2.0..2.0));
        let nudge = vectors[i] * libm::pow(u, rng.random());
        vectors[i] =
            [vectors[i], a.lerp(b, t) + nudge, a * s + b * t + nudge][rng.random_range(0..3)];
    }
    let scale = libm::scalbn(1.0, rng.random_range(-12..=12));
    vectors.map(|vector| vector * scale)
}
