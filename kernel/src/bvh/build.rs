//! Building the hierarchy, from the top down.

use alloc::vec::Vec;
use core::array::from_fn;
use core::marker::PhantomData;

use once_cell::race::OnceBox;
use smallvec::SmallVec;

use super::local::{Local, enclose};
use super::split::{Group, Item};
use super::tree::{Bvh, LEAF, LEAF_SIZE, Leaf, MAX_DEPTH, NONE, Node, WIDTH};
use crate::algebra::{Float, Point3, Space};
use crate::mesh::Mesh;
use crate::primitives::Aabb3;
use crate::simd::InstructionSet;

/// From here down, groups are halved, which takes the largest mesh to leaves in ten more levels.
const HALVING_DEPTH: usize = MAX_DEPTH - 11;

impl<S: Space, T: Float> Bvh<S, T> {
    /// The hierarchy over a mesh, which may be empty, open, or full of degenerate triangles.
    pub fn new(mesh: &Mesh<S, T>) -> Self {
        let positions = mesh.positions().iter().map(|&position| position.cast::<f64>());
        // Unused vertices have no say, or a distant one would leave the boxes no precision.
        let ends = mesh.bounds().map(|bounds| [bounds.min(), bounds.max()].map(Point3::cast));
        let local = Local::around(Aabb3::<S>::around(ends.into_iter().flatten()).ok());
        let vertices: Vec<_> = positions.map(|point| enclose(local.place(point.into()))).collect();
        let item = |(triangle, id): (&[u32; 3], u32)| {
            let [a, b, c] = triangle.map(|vertex| vertices[vertex as usize]);
            Item { bounds: a.union(b).union(c), id }
        };
        let mut items: Vec<_> = mesh.triangles().iter().zip(0..).map(item).collect();
        let mut bvh = Self {
            nodes: Vec::with_capacity(items.len() / 12),
            leaves: Vec::with_capacity(items.len() / 3),
            local,
            boundary: OnceBox::new(),
            instructions: InstructionSet::best(),
            space: PhantomData,
        };
        if !items.is_empty() {
            bvh.add_node(mesh, Group::new(&mut items), 0);
        }
        bvh
    }

    fn add_node(&mut self, mesh: &Mesh<S, T>, group: Group, depth: usize) -> u32 {
        let (low, high) = ([f32::INFINITY; WIDTH], [f32::NEG_INFINITY; WIDTH]);
        let mut node = Node { planes: [low, high, low, high, low, high], children: [NONE; WIDTH] };
        let id = self.nodes.len();
        self.nodes.push(node);
        for (lane, part) in parts(group, depth >= HALVING_DEPTH).into_iter().enumerate() {
            for axis in 0..3 {
                node.planes[2 * axis][lane] = part.bounds.low(axis);
                node.planes[2 * axis + 1][lane] = part.bounds.high(axis);
            }
            node.children[lane] = match part.items.len() {
                ..=LEAF_SIZE => self.add_leaf(mesh, part.items),
                _ => self.add_node(mesh, part, depth + 1),
            };
        }
        self.nodes[id] = node;
        id as u32
    }

    fn add_leaf(&mut self, mesh: &Mesh<S, T>, items: &[Item]) -> u32 {
        let mut coordinates = [[[T::zero(); LEAF_SIZE]; 3]; 3];
        for (lane, item) in items.iter().cycle().take(LEAF_SIZE).enumerate() {
            for (corner, &vertex) in mesh.triangles()[item.id as usize].iter().enumerate() {
                let position = mesh.positions()[vertex as usize];
                (0..3).for_each(|axis| coordinates[axis][corner][lane] = position[axis]);
            }
        }
        let ids = from_fn(|lane| items.get(lane).map_or(NONE, |item| item.id));
        self.leaves.push(Leaf { coordinates, ids });
        LEAF | (self.leaves.len() as u32 - 1)
    }
}

/// Splits the part that most needs it, until a node is full or only leaves are left.
fn parts(group: Group, halving: bool) -> SmallVec<Group, WIDTH> {
    let need =
        |part: &Group| if halving { part.items.len() as f32 } else { part.bounds.exposure() };
    let mut parts: SmallVec<_, WIDTH> = SmallVec::from_iter([group]);
    while parts.len() < WIDTH {
        let room = WIDTH - parts.len() + 1;
        let large = (0..parts.len()).filter(|&place| is_worth_splitting(&parts[place], room));
        let Some(place) = large.max_by(|&a, &b| need(&parts[a]).total_cmp(&need(&parts[b]))) else {
            break;
        };
        let part = parts.swap_remove(place);
        parts.extend(if halving { part.split_in_half() } else { part.split_by_cost() });
    }
    parts
}

/// A part that would fill one node with leaves stays whole, unless this node has `room` for them.
fn is_worth_splitting(part: &Group, room: usize) -> bool {
    let count = part.items.len();
    let likely_leaves = (count + count / 8).div_ceil(LEAF_SIZE);
    count > LEAF_SIZE && (likely_leaves <= room || likely_leaves >= WIDTH)
}
