//! Typed views of buffers: plain, interleaved, quantized and sparse.

use std::cell::{Cell, OnceCell};
use std::ops::RangeInclusive;

use gltf::json::Index;
use gltf::json::accessor::ComponentType;
use gltf::json::buffer::View;

use super::buffers::Buffers;
use super::document::{Document, entry, malformed, valid};
use crate::error::LoadCause;
use crate::memory::ensure_room;
use crate::options::{Limits, admit};

/// All of a file's accessors, each checked once however many primitives share it.
pub(super) struct Accessors<'a> {
    buffers: &'a Buffers<'a>,
    checked: Vec<OnceCell<Result<Accessor<'a>, String>>>,
    /// Zeros take no room, so nothing else would keep their count from being a header's word.
    longest: usize,
    /// How many elements have been copied out, and how many may be.
    spent: Cell<usize>,
    budget: usize,
}

impl<'a> Accessors<'a> {
    pub(super) fn new(buffers: &'a Buffers<'a>, limits: &Limits) -> Self {
        // Three vertices a primitive, with a few attributes each.
        const ELEMENTS_A_PRIMITIVE: usize = 3 * 8;
        Self {
            buffers,
            checked: buffers.document.root.accessors.iter().map(|_| OnceCell::new()).collect(),
            longest: buffers.total_bytes().max(1 << 16),
            spent: Cell::new(0),
            budget: limits.primitives.saturating_mul(ELEMENTS_A_PRIMITIVE).max(1 << 16),
        }
    }

    pub(super) fn document(&self) -> &'a Document<'a> {
        self.buffers.document
    }

    /// Fails unless the elements have one of these numbers of components and lie within their buffer.
    pub(super) fn get(
        &self,
        index: Index<gltf::json::Accessor>,
        widths: RangeInclusive<usize>,
    ) -> Result<&Accessor<'a>, LoadCause> {
        let check =
            || Accessor::new(self.buffers, index, self.longest).map_err(|it| it.to_string());
        let checked = entry(&self.checked, index, "accessors")?.get_or_init(check);
        match checked.as_ref().map_err(malformed)? {
            accessor if widths.contains(&accessor.width) => Ok(accessor),
            _ => Err(malformed(format_args!("accessors[{index}] has the wrong type for its use"))),
        }
    }

    /// Counts elements that are about to be copied out, since a small file can share one long list
    /// among many uses.
    pub(super) fn spend(&self, elements: usize) -> Result<(), LoadCause> {
        const BYTES_AN_ELEMENT: usize = 48;
        const BETWEEN_CHECKS: usize = 1 << 18;
        let before = self.spent.replace(self.spent.get().saturating_add(elements));
        admit(self.spent.get(), self.budget, "values of vertices and keyframes")?;
        if before / BETWEEN_CHECKS != self.spent.get() / BETWEEN_CHECKS {
            ensure_room(elements.max(BETWEEN_CHECKS), BYTES_AN_ELEMENT, "the vertices")?;
        }
        Ok(())
    }
}

/// A list whose every element is known to be readable.
pub(super) struct Accessor<'a> {
    pub(super) count: usize,
    /// How many components each element has.
    pub(super) width: usize,
    /// `None` for zeros.
    dense: Option<Elements<'a>>,
    /// The elements that are replaced, in order, each with its place among the replacements.
    replaced: Vec<(usize, usize)>,
    replacements: Option<Elements<'a>>,
}

#[derive(Clone, Copy)]
struct Layout {
    component: ComponentType,
    width: usize,
    is_normalized: bool,
}

struct Elements<'a> {
    bytes: &'a [u8],
    stride: usize,
    layout: Layout,
}

impl<'a> Accessor<'a> {
    fn new(
        buffers: &'a Buffers<'_>,
        index: Index<gltf::json::Accessor>,
        longest: usize,
    ) -> Result<Self, LoadCause> {
        let json = entry(&buffers.document.root.accessors, index, "accessors")?;
        let fault = |what: &str| malformed(format_args!("accessors[{index}] {what}"));
        let layout = Layout {
            component: valid(json.component_type)
                .ok_or_else(|| fault("has an unknown componentType"))?
                .0,
            width: valid(json.type_).ok_or_else(|| fault("has an unknown type"))?.multiplicity(),
            is_normalized: json.normalized,
        };
        let too_long =
            |count| fault(&format!("has a count of {count}, which is more than its data holds"));
        let elements = |view: Index<View>, offset: u64, count: u64, layout: Layout| {
            let (bytes, stride) = buffers.view(view)?;
            Elements::new(bytes, stride, offset, count, layout).ok_or_else(|| too_long(count))
        };
        let offset = json.byte_offset.map_or(0, |offset| offset.0);
        let dense = json
            .buffer_view
            .map(|view| elements(view, offset, json.count.0, layout))
            .transpose()?;
        if json.count.0 > longest as u64 {
            return Err(too_long(json.count.0));
        }
        let mut accessor = Self {
            count: json.count.0 as usize,
            width: layout.width,
            dense,
            replaced: Vec::new(),
            replacements: None,
        };
        if let Some(sparse) = &json.sparse {
            let (indices, values, count) = (&sparse.indices, &sparse.values, sparse.count.0);
            let component = valid(indices.component_type)
                .ok_or_else(|| fault("has an unknown componentType"))?
                .0;
            let scalars = Layout { component, width: 1, is_normalized: false };
            let indices = elements(indices.buffer_view, indices.byte_offset.0, count, scalars)?;
            accessor.replacements =
                Some(elements(values.buffer_view, values.byte_offset.0, count, layout)?);
            accessor.replaced =
                (0..count as usize).map(|at| (indices.get::<1>(at)[0] as usize, at)).collect();
            accessor.replaced.sort_unstable();
            if accessor.replaced.last().is_some_and(|&(last, _)| last >= accessor.count) {
                return Err(fault("has a sparse index that is out of range"));
            }
        }
        Ok(accessor)
    }

    /// The elements that may be other than zero, if that is only a few.
    pub(super) fn only_replaced(&self) -> Option<impl ExactSizeIterator<Item = usize>> {
        self.dense.is_none().then(|| self.replaced.iter().map(|&(element, _)| element))
    }

    /// The first `N` components of an element below the count, and ones where it has fewer.
    pub(super) fn get<const N: usize>(&self, element: usize) -> [f64; N] {
        let replacement = self.replaced.binary_search_by_key(&element, |&(replaced, _)| replaced);
        match (replacement, &self.replacements, &self.dense) {
            (Ok(found), Some(replacements), _) => replacements.get(self.replaced[found].1),
            (.., Some(dense)) => dense.get(element),
            _ => std::array::from_fn(|i| if i < self.width { 0.0 } else { 1.0 }),
        }
    }
}

impl<'a> Elements<'a> {
    fn new(
        view: &'a [u8],
        stride: Option<usize>,
        offset: u64,
        count: u64,
        layout: Layout,
    ) -> Option<Self> {
        let size = layout.width * layout.component.size();
        let stride = stride.filter(|&stride| stride > 0).unwrap_or(size);
        let length = match usize::try_from(count).ok()?.checked_sub(1) {
            Some(last) => last.checked_mul(stride)?.checked_add(size)?,
            None => 0,
        };
        Some(Self {
            bytes: view.get(usize::try_from(offset).ok()?..)?.get(..length)?,
            stride,
            layout,
        })
    }

    fn get<const N: usize>(&self, element: usize) -> [f64; N] {
        let Layout { component, width, is_normalized } = self.layout;
        let bytes = &self.bytes[element * self.stride..];
        let integer = |value: f64, full: f64| {
            if is_normalized { (value / full).clamp(-1.0, 1.0) } else { value }
        };
        std::array::from_fn(|i| match component {
            _ if i >= width => 1.0,
            ComponentType::I8 => integer((bytes[i] as i8).into(), 127.0),
            ComponentType::U8 => integer(bytes[i].into(), 255.0),
            ComponentType::I16 => {
                integer(i16::from_le_bytes(bytes.as_chunks().0[i]).into(), 32767.0)
            }
            ComponentType::U16 => {
                integer(u16::from_le_bytes(bytes.as_chunks().0[i]).into(), 65535.0)
            }
            ComponentType::U32 => u32::from_le_bytes(bytes.as_chunks().0[i]).into(),
            ComponentType::F32 => f32::from_le_bytes(bytes.as_chunks().0[i]).into(),
        })
    }
}
