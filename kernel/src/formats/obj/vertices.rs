//! From OBJ's separate lists of positions, texture coordinates and normals to whole vertices.

use alloc::vec::Vec;

use crate::algebra::{Model, Point3, Vector3};
use crate::error::Result;
use crate::mesh::{ColorEncoding, Mesh};

/// In place of an index: there is none.
pub(super) const NONE: u32 = u32::MAX;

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
    pub(super) positions: Vec<Point3<Model>>,
    /// As long as the positions up to the last one with a colour.
    pub(super) colors: Vec<Option<[f32; 4]>>,
    pub(super) uvs: Vec<[f32; 2]>,
    pub(super) normals: Vec<Vector3<Model>>,
    /// For each position, its latest combination.
    latest: Vec<u32>,
    combinations: Vec<Combination>,
}

#[derive(Clone, Copy)]
struct Combination {
    part: u32,
    uv: u32,
    normal: u32,
    /// The one before it with the same position.
    earlier: u32,
}

impl Lists {
    #[inline]
    pub(super) fn push_position(&mut self, position: Point3<Model>) {
        self.positions.push(position);
        self.latest.push(NONE);
    }

    pub(super) fn combination_count(&self) -> usize {
        self.combinations.len()
    }

    /// The number of a corner's combination in the latest part.
    #[inline]
    pub(super) fn combine(&mut self, Corner { position, uv, normal }: Corner, part: u32) -> u32 {
        // A repeated vertex does no harm, but a long search at the tip of a cone would.
        const SEARCHED: usize = 16;
        let earlier = self.latest[position as usize];
        let mut number = earlier;
        for _ in 0..SEARCHED {
            match self.combinations.get(number as usize) {
                Some(known) if known.part != part => break,
                Some(known) if (known.uv, known.normal) == (uv, normal) => return number,
                Some(known) => number = known.earlier,
                None => break,
            }
        }
        self.latest[position as usize] = self.combinations.len() as u32;
        self.combinations.push(Combination { part, uv, normal, earlier });
        self.latest[position as usize]
    }

    /// Each part's corners in the order of their positions, and each combination's index among them.
    /// A position that nothing uses goes with the one before it.
    pub(super) fn deal(&mut self, parts: usize) -> (Vec<Vec<Corner>>, Vec<u32>) {
        let combinations = core::mem::take(&mut self.combinations);
        let mut corners = alloc::vec![Vec::new(); parts];
        let mut indices = alloc::vec![0; combinations.len()];
        let mut part = 0;
        for (position, mut number) in (0..).zip(core::mem::take(&mut self.latest)) {
            if number == NONE {
                corners[part].push(Corner { position, uv: NONE, normal: NONE });
            }
            while let Some(&Combination { part: user, uv, normal, earlier }) =
                combinations.get(number as usize)
            {
                part = user as usize;
                indices[number as usize] = corners[part].len() as u32;
                corners[part].push(Corner { position, uv, normal });
                number = earlier;
            }
        }
        (corners, indices)
    }

    /// A mesh with a vertex for each corner, and each attribute that any of them has.
    pub(super) fn mesh(&self, corners: &[Corner], triangles: Vec<[u32; 3]>) -> Result<Mesh<Model>> {
        let positions = corners.iter().map(|corner| self.positions[corner.position as usize]);
        let mut mesh = Mesh::from_checked(positions.collect(), triangles);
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
