//! What is interpolated, and what becomes of it at a pixel.

use super::blinn_phong::Reflection;
use crate::packet::Gather;
use crate::shader::MAX_NUMBERS;
use crate::texture::Lookup;

/// The most groups of four numbers that are interpolated: a user's, the side, and a normal.
pub(crate) const MAX_VARYINGS: usize = MAX_NUMBERS / 4 + 2;

/// The index among the varyings of each thing that a surface interpolates.
#[derive(Default)]
pub(super) struct Layout {
    /// Both textures' coordinates. These come first, where the slopes are known.
    pub(super) uv: Option<usize>,
    pub(super) color: Option<usize>,
    /// In view axes, on the side that shows.
    pub(super) normal: Option<usize>,
    pub(super) position: Option<usize>,
    /// In view axes, with the sign of the bitangent.
    pub(super) tangent: Option<usize>,
    /// How many are a user's own, if a user's stages give the colour. Those come first.
    pub(super) own: Option<usize>,
    /// 1 on a front and −1 on a back, where a user's stage may see both.
    pub(super) side: Option<usize>,
    pub(super) count: usize,
}

/// One pixel of one primitive, on its way to a colour.
#[derive(Clone, Copy)]
pub(crate) struct Fragment<L: Gather> {
    /// Its column and row on the screen.
    pub(crate) pixel: [L; 2],
    pub(crate) varyings: [[L; 4]; MAX_VARYINGS],
    /// How each texture's coordinates change, a pixel across and down.
    pub(crate) steps: [[[L; 2]; 2]; 2],
    pub(crate) lookup: Lookup<L>,
    pub(crate) reflection: Reflection<L>,
    /// The colour so far.
    pub(crate) color: [L; 4],
}

impl<L: Gather> Fragment<L> {
    #[inline(always)]
    pub(crate) fn filled(value: L) -> Self {
        Self {
            pixel: [value; 2],
            varyings: [[value; 4]; MAX_VARYINGS],
            steps: [[[value; 2]; 2]; 2],
            lookup: Lookup::filled(value),
            reflection: Reflection::new([value; 3], [value; 3], [0.0; 3]),
            color: [value; 4],
        }
    }
}
