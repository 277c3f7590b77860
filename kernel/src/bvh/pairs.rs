//! Walking two hierarchies at once, of which the second has a pose in the space of the first.
//!
//! The larger of two boxes is opened, and the nearer pairs come first. The second's boxes are
//! replaced by upright ones around them, and padded for the rounding of its posed vertices.

use core::array::from_fn;
use core::ops::ControlFlow;

use fearless_simd::{dispatch, f64x8, prelude::*};
use smallvec::SmallVec;

use super::tree::{Bvh, LEAF, Leaf, NONE, Node, set_lanes};
use crate::algebra::scalar::{ensure_fits, max, min};
use crate::algebra::{Float, Point3, Space};
use crate::error::{Error, Result, ensure};
use crate::transform::Affine3;

/// What to do with each pair of leaves that may matter.
pub(super) trait PairSearch<T> {
    /// Looks at two leaves, the second already posed, and lowers `reach` if that rules out what is
    /// further apart. The reach is a distance in the first's space.
    fn visit(&mut self, leaves: [&Leaf<T>; 2], reach: &mut f64) -> ControlFlow<()>;
}

impl<T, F: FnMut([&Leaf<T>; 2], &mut f64) -> ControlFlow<()>> PairSearch<T> for F {
    fn visit(&mut self, leaves: [&Leaf<T>; 2], reach: &mut f64) -> ControlFlow<()> {
        self(leaves, reach)
    }
}

/// A node or a leaf, with its box in the first's local coordinates.
#[derive(Clone, Copy)]
struct Subtree {
    child: u32,
    center: [f64; 3],
    half_size: [f64; 3],
}

impl Subtree {
    /// Larger than any other, so that it is opened first.
    const ROOT: Self = Self { child: 0, center: [0.0; 3], half_size: [f64::INFINITY; 3] };

    /// Negative for a leaf, which cannot be opened.
    #[inline(always)]
    fn size(&self) -> f64 {
        let [x, y, z] = self.half_size;
        if self.child & LEAF == 0 { max(0.0, x + y + z) } else { -1.0 }
    }
}

/// The boxes of a node's children.
struct Boxes<V: Simd> {
    centers: [f64x8<V>; 3],
    half_sizes: [f64x8<V>; 3],
}

impl<V: Simd> Boxes<V> {
    #[inline(always)]
    fn of(simd: V, node: &Node) -> Self {
        let zeros = [f64x8::splat(simd, 0.0); 3];
        let mut boxes = Self { centers: zeros, half_sizes: zeros };
        for axis in 0..3 {
            let low = f64x8::simd_from(simd, node.planes[2 * axis].map(f64::from));
            let high = f64x8::simd_from(simd, node.planes[2 * axis + 1].map(f64::from));
            boxes.centers[axis] = (low + high) * 0.5;
            boxes.half_sizes[axis] = (high - low) * 0.5;
        }
        boxes
    }

    #[inline(always)]
    fn posed(self, map: &Map) -> Self {
        let ([x, y, z], [u, v, w]) = (self.centers, self.half_sizes);
        let mut boxes = self;
        for (axis, &[a, b, c]) in map.rows.iter().enumerate() {
            boxes.centers[axis] = x * a + y * b + z * c + map.offset[axis];
            boxes.half_sizes[axis] = u * a.abs() + v * b.abs() + w * c.abs() + map.slack[axis];
        }
        boxes
    }

    /// The squares of their distances from another box. A NaN counts as no distance.
    #[inline(always)]
    fn gaps(&self, simd: V, other: &Subtree) -> f64x8<V> {
        let zero = f64x8::splat(simd, 0.0);
        let mut sum = zero;
        for axis in 0..3 {
            let room = self.half_sizes[axis] + other.half_size[axis];
            let gap = (self.centers[axis] - other.center[axis]).abs() - room;
            sum += gap.simd_gt(zero).select(gap * gap, zero);
        }
        sum
    }

    #[inline(always)]
    fn subtree(&self, node: &Node, lane: usize) -> Subtree {
        let of = |[x, y, z]: &[f64x8<V>; 3]| [x[lane], y[lane], z[lane]];
        Subtree {
            child: node.children[lane],
            center: of(&self.centers),
            half_size: of(&self.half_sizes),
        }
    }
}

/// From the second's local coordinates to the first's.
struct Map {
    rows: [[f64; 3]; 3],
    offset: [f64; 3],
    /// More than the rounding of a posed vertex, and of all that is done to boxes here.
    slack: [f64; 3],
}

/// Two hierarchies.
pub(super) struct Pair<'a, S: Space, B: Space, T: Float> {
    first: &'a Bvh<S, T>,
    second: &'a Bvh<B, T>,
    /// `None` if the second stays where it is.
    pose: Option<Affine3<B, S, T>>,
    map: Map,
}

/// Two subtrees that are put off, and the square of the distance between their boxes.
type Pending = SmallVec<(f64, [Subtree; 2]), 48>;

impl<'a, S: Space, T: Float> Pair<'a, S, S, T> {
    pub(super) fn in_place(first: &'a Bvh<S, T>, second: &'a Bvh<S, T>) -> Self {
        Self { first, second, pose: None, map: Map::new(first, second, Affine3::identity()).0 }
    }

    /// Visits each leaf with itself, and once with each other that it may touch.
    pub(super) fn walk_within(bvh: &'a Bvh<S, T>, search: &mut impl PairSearch<T>) {
        let (pair, mut pending) = (Self::in_place(bvh, bvh), Pending::new());
        for leaf in &bvh.leaves {
            let _ = search.visit([leaf, leaf], &mut 0.0);
        }
        dispatch!(bvh.instructions.level(), simd => {
            for node in &bvh.nodes {
                let boxes = Boxes::of(simd, node);
                for lane in set_lanes(node.used_lanes()) {
                    let one = boxes.subtree(node, lane);
                    let touching = boxes.gaps(simd, &one).simd_le(0.0).to_bitmask() as u8;
                    for earlier in set_lanes(touching & ((1 << lane) - 1)) {
                        pending.push((0.0, [one, boxes.subtree(node, earlier)]));
                    }
                }
                let _ = pair.drain(simd, &mut pending, search, 0.0);
            }
        });
    }
}

impl<'a, S: Space, B: Space, T: Float> Pair<'a, S, B, T> {
    /// Fails if the pose is not finite, or might take a vertex beyond `T`.
    pub(super) fn new(
        first: &'a Bvh<S, T>,
        second: &'a Bvh<B, T>,
        pose: Affine3<B, S, T>,
    ) -> Result<Self> {
        ensure(pose.is_finite(), Error::NotFinite("pose"))?;
        let (map, magnitudes) = Map::new(first, second, pose.cast());
        ensure_fits(&magnitudes.map(T::from_f64), "posed mesh")?;
        Ok(Self { first, second, pose: Some(pose), map })
    }

    /// Visits at least every pair of leaves that have triangles within `reach` of each other.
    pub(super) fn walk(&self, search: &mut impl PairSearch<T>, reach: f64) -> ControlFlow<()> {
        let mut pending = Pending::new();
        if !self.first.nodes.is_empty() && !self.second.nodes.is_empty() {
            pending.push((0.0, [Subtree::ROOT; 2]));
        }
        dispatch!(self.first.instructions.level(), simd => self.drain(simd, &mut pending, search, reach))
    }

    #[inline(always)]
    fn drain<V: Simd>(
        &self,
        simd: V,
        pending: &mut Pending,
        search: &mut impl PairSearch<T>,
        mut reach: f64,
    ) -> ControlFlow<()> {
        while let Some((gap, mut subtrees)) = pending.pop() {
            let limit = (reach * self.first.local.scale) * (reach * self.first.local.scale);
            if gap > limit {
                continue;
            }
            let [first, second] = subtrees.map(|subtree| subtree.child);
            if first & second & LEAF != 0 {
                let posed = self.posed(&self.second.leaves[(second ^ LEAF) as usize]);
                search.visit([&self.first.leaves[(first ^ LEAF) as usize], &posed], &mut reach)?;
                continue;
            }
            let opened = usize::from(subtrees[1].size() > subtrees[0].size());
            let node = [&self.first.nodes, &self.second.nodes][opened];
            let node = &node[subtrees[opened].child as usize];
            let boxes = Boxes::of(simd, node);
            let boxes = if opened == 1 { boxes.posed(&self.map) } else { boxes };
            let gaps = boxes.gaps(simd, &subtrees[1 - opened]);
            let floor = pending.len();
            for lane in set_lanes(gaps.simd_le(limit).to_bitmask() as u8 & node.used_lanes()) {
                subtrees[opened] = boxes.subtree(node, lane);
                pending.push((gaps[lane], subtrees));
            }
            if reach > 0.0 {
                pending[floor..].sort_by(|a, b| b.0.total_cmp(&a.0));
            }
        }
        ControlFlow::Continue(())
    }

    /// With the same bits as [`Mesh::transformed`](crate::mesh::Mesh::transformed) gives.
    #[inline(always)]
    fn posed(&self, leaf: &Leaf<T>) -> Leaf<T> {
        let mut posed = *leaf;
        let Some(pose) = &self.pose else { return posed };
        let [x, y, z] = posed.coordinates.each_mut().map(|axis| axis.as_flattened_mut());
        for ((x, y), z) in x.iter_mut().zip(y).zip(z) {
            [*x, *y, *z] = pose.apply_to_lanes([*x, *y, *z]);
        }
        posed
    }
}

impl Map {
    /// The map, and for each axis the most that a posed coordinate's terms can sum to.
    fn new<S: Space, B: Space, T: Float>(
        first: &Bvh<S, T>,
        second: &Bvh<B, T>,
        pose: Affine3<B, S>,
    ) -> (Self, [f64; 3]) {
        let (to, from, axes) = (&first.local, &second.local, pose.axes());
        let rows = from_fn(|i| from_fn(|j| axes[j][i] * (to.scale / from.scale)));
        let offset = to.place((pose * Point3::from(from.anchor)).into());
        let furthest: [f64; 3] = from_fn(|j| {
            let planes = second.nodes.iter().take(1).flat_map(|root| {
                set_lanes(root.used_lanes())
                    .flat_map(move |at| [2 * j, 2 * j + 1].map(|row| root.planes[row][at]))
            });
            let local = planes.fold(0.0, |most, plane| max(most, f64::from(plane.abs())));
            min(from.anchor[j].abs() + local / from.scale, f64::MAX)
        });
        let magnitudes: [f64; 3] = from_fn(|i| {
            (0..3).map(|j| axes[j][i].abs() * furthest[j]).sum::<f64>() + pose.origin()[i].abs()
        });
        let epsilon: f64 = T::epsilon().into();
        let underflow =
            if epsilon > f64::EPSILON { f32::MIN_POSITIVE.into() } else { f64::MIN_POSITIVE };
        let slack = from_fn(|i| {
            let posing = magnitudes[i] * (4.0 * epsilon + 16.0 * f64::EPSILON) + underflow;
            (posing + to.anchor[i].abs() * (16.0 * f64::EPSILON)) * to.scale + 1e-13
        });
        (Self { rows, offset, slack }, magnitudes)
    }
}

impl Node {
    #[inline(always)]
    fn used_lanes(&self) -> u8 {
        self.children.iter().rfold(0, |bits, &child| bits << 1 | u8::from(child != NONE))
    }
}
