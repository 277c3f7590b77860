//! A hierarchy of boxes that is quick to build, for finding the triangles that may meet.
//!
//! Each chart is sorted along Morton's curve and split where the codes first differ, as in
//! Lauterbach and others, "Fast BVH construction on GPUs" (2009). So are the charts among themselves.

use alloc::vec;
use alloc::vec::Vec;
use core::array::from_fn;

use smallvec::SmallVec;

use super::charts::{Certifier, charts};
use super::facet::Place;
use super::surface::{Surface, Weights};
use crate::algebra::Scalar;
use crate::algebra::scalar::{max, min};

/// A closed box in the coordinates of a [`Tree`].
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) low: [f32; 3],
    pub(super) high: [f32; 3],
}

impl Bounds {
    pub(super) const EMPTY: Self = Self { low: [f32::MAX; 3], high: [f32::MIN; 3] };

    #[inline(always)]
    pub(super) fn at(point: [f32; 3]) -> Self {
        Self { low: point, high: point }
    }

    #[inline(always)]
    pub(super) fn union(self, other: Self) -> Self {
        Self {
            low: from_fn(|axis| min(self.low[axis], other.low[axis])),
            high: from_fn(|axis| max(self.high[axis], other.high[axis])),
        }
    }

    #[inline(always)]
    pub(super) fn meets(&self, other: &Self) -> bool {
        let along = |i: usize| (self.low[i] <= other.high[i]) & (other.low[i] <= self.high[i]);
        along(0) & along(1) & along(2)
    }

    #[inline(always)]
    fn middle(&self) -> [f32; 3] {
        from_fn(|axis| self.low[axis] + self.high[axis])
    }

    #[inline(always)]
    fn girth(&self) -> f32 {
        (self.high[0] - self.low[0]) + (self.high[1] - self.low[1]) + (self.high[2] - self.low[2])
    }
}

#[derive(Clone, Copy)]
struct Node {
    bounds: Bounds,
    /// Two nodes, or for a leaf the range of its items.
    parts: [u32; 2],
    is_leaf: bool,
    /// Whether no two of its triangles meet.
    is_simple: bool,
}

/// A triangle, or while the top of the tree is built, a node.
#[derive(Clone, Copy)]
struct Item {
    bounds: Bounds,
    number: u32,
}

/// Two nodes whose triangles are to be paired, or one twice.
#[derive(Clone, Copy)]
pub(super) struct Search([u32; 2]);

pub(super) struct Tree {
    centre: Place,
    scale: f64,
    items: Vec<Item>,
    /// The root is the last.
    nodes: Vec<Node>,
    /// The root of each chart. The nodes after the last of those hold several charts.
    charts: Vec<u32>,
}

impl Tree {
    pub(super) fn new(surface: &Surface) -> Self {
        let positions = &surface.soup.positions;
        let (centre, scale) = frame(positions);
        let (order, ends) = charts(surface);
        let items = Vec::with_capacity(order.len());
        let mut tree =
            Self { centre, scale, items, nodes: Vec::with_capacity(order.len()), charts: vec![] };
        let points: Vec<_> = positions.iter().map(|&position| tree.point(position)).collect();
        let item = |&number: &u32| {
            let [a, b, c] = surface.soup.triangles[number as usize];
            let at = |vertex: u32| Bounds::at(points[vertex as usize]);
            Item { bounds: at(a).union(at(b)).union(at(c)), number }
        };

        let mut certifier = Certifier::new(surface);
        let (mut roots, mut chart, mut sorter, mut start) = (vec![], vec![], Sorter::default(), 0);
        for end in ends {
            chart.clear();
            chart.extend(order[core::mem::replace(&mut start, end)..end].iter().map(item));
            let mut builder =
                Builder { tree: &mut tree, items: &chart, certifier: Some(&mut certifier) };
            let number = builder.build(&mut sorter);
            roots.push(Item { bounds: tree.nodes[number as usize].bounds, number });
        }
        tree.charts = roots.iter().map(|root| root.number).collect();
        if roots.len() > 1 {
            Builder { tree: &mut tree, items: &roots, certifier: None }.build(&mut sorter);
        }
        tree
    }

    /// A position in the tree's coordinates. A greater coordinate never gets a lesser one, so boxes
    /// that meet still do.
    #[inline(always)]
    pub(super) fn point(&self, position: Place) -> [f32; 3] {
        const FAR: f64 = 1e36;
        from_fn(|i| max(-FAR, min(FAR, (position[i] - self.centre[i]) * self.scale)) as f32)
    }

    /// Visits each triangle whose box meets this one.
    #[inline]
    pub(super) fn for_each_in(&self, bounds: &Bounds, visit: &mut impl FnMut(u32)) {
        if let Some(root) = self.nodes.last().filter(|root| root.bounds.meets(bounds)) {
            self.search(root, bounds, visit);
        }
    }

    fn search(&self, node: &Node, bounds: &Bounds, visit: &mut impl FnMut(u32)) {
        if node.is_leaf {
            let near = self.items_of(node).iter().filter(|item| item.bounds.meets(bounds));
            return near.for_each(|item| visit(item.number));
        }
        for child in self.children(node) {
            if child.bounds.meets(bounds) {
                self.search(child, bounds, visit);
            }
        }
    }

    /// The search for pairs in parts that can run at once, in an order that only the tree decides.
    pub(super) fn searches(&self) -> Vec<Search> {
        const TRIANGLES_A_SEARCH: usize = 1 << 10;
        let mut searches =
            Vec::from_iter(self.nodes.len().checked_sub(1).map(|root| Search([root as u32; 2])));
        for _ in 0..(self.items.len() / TRIANGLES_A_SEARCH)
            .checked_ilog2()
            .map_or(0, |levels| levels.min(10))
        {
            let parts = |&Search([a, b]): &Search| -> SmallVec<_, 3> {
                match self.nodes[a as usize] {
                    Node { is_simple: true, .. } if a == b => SmallVec::new(),
                    Node { is_leaf: true, .. } => SmallVec::from_iter([[b, a]]),
                    Node { parts: [left, right], .. } if a == b => {
                        [[left; 2], [right; 2], [left, right]].into()
                    }
                    Node { parts, .. } => parts.into_iter().map(|part| [b, part]).collect(),
                }
            };
            let are_near = |&[a, b]: &[u32; 2]| {
                self.nodes[a as usize].bounds.meets(&self.nodes[b as usize].bounds)
            };
            searches = searches.iter().flat_map(parts).filter(are_near).map(Search).collect();
        }
        searches
    }

    /// Shows `visit` each pair of triangles that may meet, as one triangle and some others, until
    /// it returns `None`.
    pub(super) fn for_each_pair(
        &self,
        Search([a, b]): Search,
        visit: &mut impl FnMut(u32, &[u32]) -> Option<()>,
    ) -> Option<()> {
        let (first, second) = (&self.nodes[a as usize], &self.nodes[b as usize]);
        if a == b {
            self.pairs_within(first, visit)
        } else {
            self.pairs_between(first, second, visit)
        }
    }

    fn pairs_within(
        &self,
        node: &Node,
        visit: &mut impl FnMut(u32, &[u32]) -> Option<()>,
    ) -> Option<()> {
        if node.is_simple {
            return Some(());
        }
        if node.is_leaf {
            let items = self.items_of(node);
            return (1..items.len()).try_for_each(|at| pairs_of(&items[at], &items[..at], visit));
        }
        let [left, right] = self.children(node);
        self.pairs_within(left, visit)?;
        self.pairs_within(right, visit)?;
        if left.bounds.meets(&right.bounds) {
            self.pairs_between(left, right, visit)
        } else {
            Some(())
        }
    }

    fn pairs_between(
        &self,
        a: &Node,
        b: &Node,
        visit: &mut impl FnMut(u32, &[u32]) -> Option<()>,
    ) -> Option<()> {
        if a.is_leaf && b.is_leaf {
            let mut near = self.items_of(a).iter().filter(|item| item.bounds.meets(&b.bounds));
            return near.try_for_each(|item| pairs_of(item, self.items_of(b), visit));
        }
        let splits_first = b.is_leaf || (!a.is_leaf && a.bounds.girth() > b.bounds.girth());
        let (split, other) = if splits_first { (a, b) } else { (b, a) };
        for child in self.children(split) {
            if child.bounds.meets(&other.bounds) {
                self.pairs_between(child, other, visit)?;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn children(&self, node: &Node) -> [&Node; 2] {
        [&self.nodes[node.parts[0] as usize], &self.nodes[node.parts[1] as usize]]
    }

    #[inline(always)]
    fn items_of(&self, leaf: &Node) -> &[Item] {
        &self.items[leaf.parts[0] as usize..leaf.parts[1] as usize]
    }
}

/// The boxes of the operands. A closed surface does not wind around what is outside its box, so a ray
/// from there can pass over all its triangles.
pub(super) struct Scopes {
    pub(super) operands: Vec<Bounds>,
    /// For each chart and then each node above them, a box around the operands that it has parts of.
    nodes: Vec<Bounds>,
    /// For each of the latter, the places of its children among those.
    children: Vec<[usize; 2]>,
}

impl Scopes {
    pub(super) fn new(tree: &Tree, weights: &Weights) -> Self {
        // The triangles of a chart have one weight, and its first leaf comes just after the chart before.
        let starts = core::iter::once(0).chain(tree.charts.iter().map(|&root| root as usize + 1));
        let charts = tree.charts.iter().zip(starts.clone()).map(|(&root, start)| {
            (
                tree.nodes[root as usize].bounds,
                weights.of(tree.items_of(&tree.nodes[start])[0].number),
            )
        });
        let mut operands = vec![Bounds::EMPTY; weights.operands];
        for (bounds, weight) in charts.clone() {
            weight.for_each(|(at, _)| operands[at as usize] = operands[at as usize].union(bounds));
        }
        let scope = |(_, weight)| {
            Iterator::fold(weight, Bounds::EMPTY, |all, (at, _): (u32, i32)| {
                all.union(operands[at as usize])
            })
        };
        let mut nodes: Vec<_> = charts.map(scope).collect();

        let top = starts.last().unwrap_or(0);
        let place = |node: u32| {
            tree.charts.binary_search(&node).unwrap_or_else(|charts| charts + node as usize - top)
        };
        let children: Vec<_> = tree.nodes[top..].iter().map(|node| node.parts.map(place)).collect();
        for &[left, right] in &children {
            nodes.push(nodes[left].union(nodes[right]));
        }
        Self { operands, nodes, children }
    }

    /// Visits each triangle whose box a ray meets, but for some of the operands that it starts outside of.
    pub(super) fn for_each_along(
        &self,
        tree: &Tree,
        start: &Bounds,
        ray: &Bounds,
        visit: &mut impl FnMut(u32),
    ) {
        let mut pending = SmallVec::<_, 32>::from_iter(
            tree.nodes.last().map(|root| (root, self.nodes.len() - 1)),
        );
        while let Some((node, place)) = pending.pop() {
            if !self.nodes[place].meets(start) || !node.bounds.meets(ray) {
                continue;
            }
            match place.checked_sub(tree.charts.len()) {
                Some(top) => {
                    pending.extend(tree.children(node).into_iter().zip(self.children[top]))
                }
                None => tree.search(node, ray, visit),
            }
        }
    }
}

/// The most triangles in a leaf.
const LEAF: usize = 6;

#[inline(always)]
fn pairs_of(
    item: &Item,
    others: &[Item],
    visit: &mut impl FnMut(u32, &[u32]) -> Option<()>,
) -> Option<()> {
    let (mut near, mut count) = ([0; LEAF], 0);
    for other in others {
        near[count] = other.number;
        count += usize::from(item.bounds.meets(&other.bounds));
    }
    if count == 0 { Some(()) } else { visit(item.number, &near[..count]) }
}

/// A middle and a scale that suit most of the positions, whatever a few others are.
fn frame(positions: &[Place]) -> (Place, f64) {
    const SAMPLES: usize = 31;
    let samples = || positions.iter().step_by(positions.len() / SAMPLES + 1);
    let median = |mut values: Vec<f64>| {
        values.sort_unstable_by(f64::total_cmp);
        values.get(values.len() / 2).copied().unwrap_or(0.0)
    };
    let centre = from_fn(|axis| median(samples().map(|position| position[axis]).collect()));
    let distance = |at: &Place| (0..3).fold(0.0, |most, i| max(most, (at[i] - centre[i]).abs()));
    (centre, f64::safe_scale(&[min(f64::MAX, median(samples().map(distance).collect()))]))
}

/// Makes a subtree of the triangles of a chart, or without a certifier, of nodes.
struct Builder<'a, 'b> {
    tree: &'a mut Tree,
    items: &'a [Item],
    certifier: Option<&'a mut Certifier<'b>>,
}

/// A code over an item's index.
type Key = u64;

impl Builder<'_, '_> {
    fn build(&mut self, sorter: &mut Sorter) -> u32 {
        let mut keys = core::mem::take(&mut sorter.keys);
        keys.clear();
        keys.extend(0..self.items.len() as Key);
        let root = self.split(&mut keys, false, sorter);
        sorter.keys = keys;
        root
    }

    fn split(&mut self, keys: &mut [Key], mut is_simple: bool, sorter: &mut Sorter) -> u32 {
        /// Testing the pairs of fewer is quicker than testing their rim.
        const WORTH_A_TEST: usize = 12;
        let item = |key: &Key| self.items[*key as u32 as usize];
        match &mut self.certifier {
            None if keys.len() == 1 => return item(&keys[0]).number,
            Some(_) if keys.len() <= LEAF => return self.leaf(keys, is_simple),
            Some(certifier) if !is_simple && keys.len() >= WORTH_A_TEST => {
                is_simple = certifier.is_simple(keys.iter().map(|key| item(key).number));
            }
            _ => {}
        }
        let difference = |keys: &[Key]| (keys[0] ^ keys[keys.len() - 1]) >> 32;
        if difference(keys) == 0 {
            sorter.sort(keys, self.items);
        }
        let middle = match difference(keys).checked_ilog2() {
            Some(bit) => keys.partition_point(|key| key >> (32 + bit) & 1 == 0),
            None => keys.len() / 2,
        };
        let (left, right) = keys.split_at_mut(middle);
        let parts = [self.split(left, is_simple, sorter), self.split(right, is_simple, sorter)];
        let [left, right] = parts.map(|part| self.tree.nodes[part as usize].bounds);
        self.add(Node { bounds: left.union(right), parts, is_leaf: false, is_simple })
    }

    #[inline]
    fn leaf(&mut self, keys: &[Key], is_simple: bool) -> u32 {
        let (start, mut bounds) = (self.tree.items.len() as u32, Bounds::EMPTY);
        for &key in keys {
            let item = self.items[key as u32 as usize];
            bounds = bounds.union(item.bounds);
            self.tree.items.push(item);
        }
        self.add(Node {
            bounds,
            parts: [start, start + keys.len() as u32],
            is_leaf: true,
            is_simple,
        })
    }

    #[inline]
    fn add(&mut self, node: Node) -> u32 {
        self.tree.nodes.push(node);
        self.tree.nodes.len() as u32 - 1
    }
}

#[derive(Default)]
struct Sorter {
    keys: Vec<Key>,
    spare: Vec<Key>,
}

impl Sorter {
    const BITS: u32 = 10;

    /// Gives the keys the codes of their items' middles within the cube around those, and sorts them.
    fn sort(&mut self, keys: &mut [Key], items: &[Item]) {
        const FEW: usize = 512;
        let middle = |key: Key| items[key as u32 as usize].bounds.middle();
        let around =
            keys.iter().fold(Bounds::EMPTY, |all, &key| all.union(Bounds::at(middle(key))));
        let side = (0..3).fold(1e-30, |most, axis| max(most, around.high[axis] - around.low[axis]));
        let scale = ((1 << Self::BITS) - 1) as f32 / side;
        for key in keys.iter_mut() {
            let middle = middle(*key);
            let cell =
                |axis: usize| spread(((middle[axis] - around.low[axis]) * scale) as i32 as u32);
            *key = Key::from(cell(0) << 2 | cell(1) << 1 | cell(2)) << 32 | Key::from(*key as u32);
        }
        if keys.len() <= FEW {
            return keys.sort_unstable();
        }
        self.spare.resize(self.spare.len().max(keys.len()), 0);
        let spare = &mut self.spare[..keys.len()];
        Self::distribute(keys, spare, 0);
        Self::distribute(spare, keys, 1);
        Self::distribute(keys, spare, 2);
        keys.copy_from_slice(spare);
    }

    /// One pass of a radix sort.
    fn distribute(from: &[Key], to: &mut [Key], pass: u32) {
        let digit = |key: Key| (key >> (32 + pass * Self::BITS)) as usize % (1 << Self::BITS);
        let mut cursors = [0_u32; 1 << Self::BITS];
        from.iter().for_each(|&key| cursors[digit(key)] += 1);
        cursors.iter_mut().fold(0, |sum, cursor| sum + core::mem::replace(cursor, sum));
        for &key in from {
            to[cursors[digit(key)] as usize] = key;
            cursors[digit(key)] += 1;
        }
    }
}

/// Puts two zeros after each of ten bits.
#[inline(always)]
fn spread(bits: u32) -> u32 {
    let bits = (bits | bits << 16) & 0x0300_00ff;
    let bits = (bits | bits << 8) & 0x0300_f00f;
    let bits = (bits | bits << 4) & 0x030c_30c3;
    (bits | bits << 2) & 0x0924_9249
}
