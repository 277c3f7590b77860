//! Bytes as points.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use uvn_testkit::surfaces::trouble::{Placement, Trouble};

/// Reads points that are often equal, collinear or cocircular. The first two bytes choose how.
pub struct Points<'a> {
    bytes: std::slice::Iter<'a, u8>,
    spelling: Spelling,
}

enum Spelling {
    /// A byte a coordinate, on a lattice with this many points a side.
    Lattice(Trouble, u16),
    /// Two bytes a coordinate: a whole number and a power of two, in steps of this size.
    Scientific(i32),
    /// Eight bytes a coordinate.
    Bits,
}

impl<'a> Points<'a> {
    /// `None` if the bytes are too few.
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let (&[kind, size], rest) = bytes.split_first_chunk()?;
        let spelling = match Placement::ALL.get(usize::from(kind % 10)) {
            Some(&placement) => {
                let random = Pcg64Mcg::seed_from_u64(kind.into());
                Spelling::Lattice(Trouble { random, placement }, [3, 5, 16, 256][size as usize % 4])
            }
            None if kind % 10 == 9 => Spelling::Bits,
            None => Spelling::Scientific([1, 8][size as usize % 2]),
        };
        Some(Self { bytes: rest.iter(), spelling })
    }

    /// The next byte.
    pub fn byte(&mut self) -> Option<u8> {
        self.bytes.next().copied()
    }

    /// The next point, whose coordinates are at most 10³⁰⁰ in size.
    pub fn point<const D: usize>(&mut self) -> Option<[f64; D]> {
        let mut point = [0.0; D];
        for coordinate in &mut point {
            *coordinate = match self.spelling {
                Spelling::Lattice(_, side) => (u16::from(self.byte()?) % side).into(),
                Spelling::Scientific(step) => {
                    let [whole, power] = self.take()?.map(u8::cast_signed);
                    libm::scalbn(whole.into(), i32::from(power) * step - 50)
                }
                Spelling::Bits => {
                    Some(f64::from_le_bytes(self.take()?)).filter(|v| v.abs() <= 1e300)?
                }
            };
        }
        match &mut self.spelling {
            Spelling::Lattice(trouble, _) => Some(trouble.place(point)),
            _ => Some(point),
        }
    }

    /// The next `N` points.
    pub fn several<const N: usize, const D: usize>(&mut self) -> Option<[[f64; D]; N]> {
        self.up_to(N).try_into().ok()
    }

    /// The next `count` points, or as many as there are.
    pub fn up_to<const D: usize>(&mut self, count: usize) -> Vec<[f64; D]> {
        std::iter::from_fn(|| self.point()).take(count).collect()
    }

    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (taken, rest) = self.bytes.as_slice().split_first_chunk()?;
        self.bytes = rest.iter();
        Some(*taken)
    }
}
