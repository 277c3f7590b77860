//! From OBJ's separate lists of positions, texture coordinates and normals to whole vertices.

use std::mem::take;

use uvn_kernel::Result;
use uvn_kernel::algebra::{Point3, Vector3};
use uvn_kernel::mesh::{ColorEncoding, Mesh};

/// In place of an index: there is none.
pub(super) const NONE: u32 = u32::MAX;

/// A position's first combination has the position's number. Later ones are numbered from here.
const LATER: u32 = 1 << 31;

/// A corner's place in each list.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub(super) position: u32,
    pub(super) uv: u32,
    pub(super) normal: u32,
}

/// The lists of a file, and the combinations of their entries that each part uses.
#[derive(Default)]
pub(super) struct Lists {
    pub(super) positions: Vec<Point3>,
    /// As long as the positions up to the last one with a colour.
    pub(super) colors: Vec<Option<[f32; 4]>>,
    pub(super) uvs: Vec<[f32; 2]>,
    pub(super) normals: Vec<Vector3>,
    first: Vec<Combination>,
    later: Vec<Combination>,
}

#[derive(Clone, Copy)]
struct Combination {
    part: u32,
    uv: u32,
    normal: u32,
    /// The place of the next of the same position's later combinations, which go newest first.
    next: u32,
}

impl Lists {
    #[inline(always)]
    pub(super) fn push_position(&mut self, position: Point3) {
        self.positions.push(position);
        self.first.push(Combination { part: NONE, uv: NONE, normal: NONE, next: NONE });
    }

    pub(super) fn combination_count(&self) -> usize {
        self.first.len() + self.later.len()
    }

    /// The number of a corner's combination in a part.
    #[inline(always)]
    pub(super) fn combine(&mut self, Corner { position, uv, normal }: Corner, part: u32) -> u32 {
        let first = &mut self.first[position as usize];
        if first.part == NONE {
            *first = Combination { part, uv, normal, next: NONE };
        } else if (first.part, first.uv, first.normal) != (part, uv, normal) {
            return LATER + self.combine_again(position, uv, normal, part);
        }
        position
    }

    fn combine_again(&mut self, position: u32, uv: u32, normal: u32, part: u32) -> u32 {
        // A repeated vertex does no harm, but a long search at the tip of a cone would.
        const SEARCHED: usize = 16;
        let newest = &mut self.first[position as usize].next;
        let mut place = *newest;
        for _ in 0..SEARCHED {
            match self.later.get(place as usize).filter(|known| known.part == part) {
                Some(known) if (known.uv, known.normal) == (uv, normal) => return place,
                Some(known) => place = known.next,
                None => break,
            }
        }
        self.later.push(Combination { part, uv, normal, next: *newest });
        *newest = self.later.len() as u32 - 1;
        *newest
    }

    /// Each part's corners in the order of their positions, and a map from each combination to its
    /// index among them, unless that is its own number. An unused position goes with the one before.
    pub(super) fn deal(
        &mut self,
        parts: usize,
    ) -> (Vec<Vec<Corner>>, Option<impl Fn(u32) -> u32 + use<>>) {
        let (mut first, mut later) = (take(&mut self.first), take(&mut self.later));
        let (mut corners, mut part) = (vec![Vec::new(); parts], 0);
        for (position, combination) in (0..).zip(&mut first) {
            let mut deal = |combination: &mut Combination| {
                let Combination { part: user, uv, normal, next } = *combination;
                part = if user == NONE { part } else { user as usize };
                // The link has served, and its place now holds the index.
                combination.next = corners[part].len() as u32;
                corners[part].push(Corner { position, uv, normal });
                next as usize
            };
            let mut next = deal(combination);
            while let Some(combination) = later.get_mut(next) {
                next = deal(combination);
            }
        }
        let renumbers = parts > 1 || !later.is_empty();
        let index = move |number: u32| match number.checked_sub(LATER) {
            Some(place) => later[place as usize].next,
            None => first[number as usize].next,
        };
        (corners, renumbers.then_some(index))
    }

    /// A mesh with a vertex for each corner, and each attribute that any of them has.
    /// If it is the only one and has each position once, it `takes_all` of them as they are.
    pub(super) fn mesh(
        &mut self,
        corners: &[Corner],
        triangles: Vec<[u32; 3]>,
        takes_all: bool,
    ) -> Result<Mesh> {
        let positions = if takes_all {
            take(&mut self.positions)
        } else {
            corners.iter().map(|corner| self.positions[corner.position as usize]).collect()
        };
        let mut mesh = Mesh::new(positions, triangles)?;
        let color = |corner: &Corner| *self.colors.get(corner.position as usize)?;
        if let Some(colors) = gather(corners, color, [1.0; 4]) {
            mesh = mesh.with_colors(colors, ColorEncoding::Srgb)?;
        }
        if let Some(uvs) = gather(corners, |c| self.uvs.get(c.uv as usize).copied(), [0.0; 2]) {
            mesh = mesh.with_uvs(uvs)?;
        }
        match gather(corners, |c| self.normals.get(c.normal as usize).copied(), Vector3::zero()) {
            Some(normals) => mesh.with_normals_along(normals),
            None => Ok(mesh),
        }
    }
}

/// A value for each corner, unless none has one of its own.
fn gather<V: Copy>(
    corners: &[Corner],
    value: impl Fn(&Corner) -> Option<V>,
    stand_in: V,
) -> Option<Vec<V>> {
    corners.iter().find_map(&value)?;
    Some(corners.iter().map(|corner| value(corner).unwrap_or(stand_in)).collect())
}
