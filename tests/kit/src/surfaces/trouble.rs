//! Seeded input that aims at degenerate cases.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use uvn_kernel::algebra::{Point, World};
use uvn_kernel::primitives::Ray;

/// A way to place a small lattice, whose points are often equal, collinear or coplanar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placement {
    /// On whole numbers.
    Plain,
    /// Turned, so that rounding leaves the points almost in line.
    Rotated,
    /// Each coordinate off by a few units in the last place.
    Nudged,
    /// The whole lattice within a few units in the last place.
    Crowded,
    /// Centimetres apart, far from the origin.
    Survey,
    /// Multiplied by this.
    Scaled(f64),
}

impl Placement {
    /// One of each.
    pub const ALL: [Self; 7] = [
        Self::Plain,
        Self::Rotated,
        Self::Nudged,
        Self::Crowded,
        Self::Survey,
        Self::Scaled(1e200),
        Self::Scaled(1e-200),
    ];
}

/// A source of lattice points.
pub struct Trouble {
    /// The random numbers.
    pub random: Pcg64Mcg,
    /// Where the lattice lies.
    pub placement: Placement,
}

impl Trouble {
    /// `count` sources, with seeds from zero, that take the placements in turn.
    pub fn cases(count: u64) -> impl Iterator<Item = Self> {
        let placements = Placement::ALL.into_iter().cycle();
        (0..count)
            .zip(placements)
            .map(|(seed, placement)| Self { random: Pcg64Mcg::seed_from_u64(seed), placement })
    }

    /// A number below `end`.
    pub fn below(&mut self, end: u32) -> u32 {
        self.random.random_range(0..end)
    }

    /// A point of the lattice with `side` points a side.
    pub fn point<const D: usize>(&mut self, side: u32) -> [f64; D] {
        let point = [(); D].map(|()| f64::from(self.below(side)));
        self.place(point)
    }

    /// Several points of that lattice.
    pub fn points<const N: usize, const D: usize>(&mut self, side: u32) -> [[f64; D]; N] {
        [(); N].map(|()| self.point(side))
    }

    /// A ray from one point of that lattice towards another.
    pub fn ray<const D: usize>(&mut self, side: u32) -> Ray<D, World, f64> {
        let [from, to] = self.points(side).map(Point::from);
        Ray::new(from, to - from).unwrap_or_else(|_| self.ray(side))
    }

    /// Where a lattice point goes.
    pub fn place<const D: usize>(&mut self, mut point: [f64; D]) -> [f64; D] {
        match self.placement {
            Placement::Plain => point,
            Placement::Rotated => {
                for i in 1..D {
                    let (u, v) = (point[i - 1], point[i]);
                    (point[i - 1], point[i]) = (0.6 * u - 0.8 * v, 0.8 * u + 0.6 * v);
                }
                point
            }
            Placement::Nudged => {
                point.map(|v| f64::from_bits((v + 0.5).to_bits() + u64::from(self.below(3))))
            }
            Placement::Crowded => point.map(|v| 1.5 + v * f64::EPSILON),
            Placement::Survey => {
                std::array::from_fn(|i| [512_000.01, 5_403_000.01, 300.0][i % 3] + point[i] * 0.01)
            }
            Placement::Scaled(factor) => point.map(|v| v * factor),
        }
    }
}
