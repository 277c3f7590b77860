//! Typed views of buffers: plain, interleaved, quantized and sparse.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use gltf::json::accessor::ComponentType;
use gltf::json::buffer::View;
use gltf::json::{self, Index};

use super::buffers::Buffers;
use super::document::{Document, entry, malformed, valid};
use crate::error::LoadCause;
use crate::memory::ensure_room;
use crate::model::Number;
use crate::options::{Limits, admit};

/// All of a file's accessors, each checked once however many primitives share it.
pub(super) struct Accessors<'a> {
    pub(super) buffers: &'a Buffers<'a>,
    checked: Vec<OnceLock<Result<Accessor<'a>, String>>>,
    /// Zeros take no room, so nothing else would keep their count from being a header's word.
    longest: usize,
    /// How many elements have been copied out, and how many may be.
    spent: AtomicU64,
    budget: usize,
}

impl<'a> Accessors<'a> {
    pub(super) fn new(buffers: &'a Buffers<'a>, limits: &Limits) -> Self {
        // Three vertices a primitive, with a few attributes each.
        const ELEMENTS_A_PRIMITIVE: usize = 3 * 8;
        // The sparse morph targets of a Draco mesh may have more vertices than the file has bytes.
        let mut primitives = buffers.document.contents.meshes.iter().flat_map(|it| &it.primitives);
        let a_byte = if primitives.any(|it| it.recipe.draco().is_some()) { 16 } else { 1 };
        Self {
            buffers,
            checked: buffers.document.root.accessors.iter().map(|_| OnceLock::new()).collect(),
            longest: buffers.total_bytes().saturating_mul(a_byte).max(1 << 16),
            spent: AtomicU64::new(0),
            budget: limits.primitives.saturating_mul(ELEMENTS_A_PRIMITIVE).max(1 << 16),
        }
    }

    pub(super) fn document(&self) -> &'a Document<'a> {
        self.buffers.document
    }

    /// Fails unless the elements have one of these numbers of components and lie within their buffer.
    pub(super) fn get(
        &self,
        index: Index<json::Accessor>,
        widths: RangeInclusive<usize>,
    ) -> Result<&Accessor<'a>, LoadCause> {
        let check = || self.check(index).map_err(|it| it.to_string());
        let checked = entry(&self.checked, index, "accessors")?.get_or_init(check);
        match checked.as_ref().map_err(malformed)? {
            accessor if widths.contains(&accessor.width) => Ok(accessor),
            _ => Err(fault(index, "has the wrong type for its use")),
        }
    }

    /// The count that the JSON states, which no data need bear out.
    pub(super) fn stated_count(&self, index: Index<json::Accessor>) -> Result<usize, LoadCause> {
        Ok(self.json(index)?.count.0.try_into().unwrap_or(usize::MAX))
    }

    pub(super) fn layout(&self, index: Index<json::Accessor>) -> Result<Layout, LoadCause> {
        let json = self.json(index)?;
        let component = valid(json.component_type);
        let component = component.ok_or_else(|| fault(index, "has an unknown componentType"))?;
        let kind = valid(json.type_).ok_or_else(|| fault(index, "has an unknown type"))?;
        Ok(Layout::new(component.0, kind.multiplicity(), json.normalized))
    }

    /// Counts elements that are about to be copied out, since a small file can share one long list
    /// among many uses.
    pub(super) fn spend(&self, elements: usize) -> Result<(), LoadCause> {
        const BYTES_AN_ELEMENT: usize = 48;
        const BETWEEN_CHECKS: u64 = 1 << 18;
        // No list is longer, so the sum cannot wrap.
        let more = (elements as u64).min(u32::MAX.into());
        let before = self.spent.fetch_add(more, Ordering::Relaxed);
        let after = (before + more).try_into().unwrap_or(usize::MAX);
        admit(after, self.budget, "values of vertices and keyframes")?;
        if before / BETWEEN_CHECKS != (before + more) / BETWEEN_CHECKS {
            ensure_room(elements.max(BETWEEN_CHECKS as usize), BYTES_AN_ELEMENT, "the vertices")?;
        }
        Ok(())
    }

    fn json(&self, index: Index<json::Accessor>) -> Result<&'a json::Accessor, LoadCause> {
        entry(&self.document().root.accessors, index, "accessors")
    }

    fn check(&self, index: Index<json::Accessor>) -> Result<Accessor<'a>, LoadCause> {
        let (json, layout) = (self.json(index)?, self.layout(index)?);
        let too_long = |count| {
            fault(index, &format!("has a count of {count}, which is more than its data holds"))
        };
        let elements = |view: Index<View>, offset: u64, count: u64, layout: Layout| {
            let (bytes, stride) = self.buffers.view(view)?;
            let bytes = usize::try_from(offset).ok().and_then(|offset| bytes.get(offset..));
            let elements = bytes.and_then(|it| Elements::new(it.into(), stride, count, layout));
            elements.ok_or_else(|| too_long(count))
        };
        let offset = json.byte_offset.map_or(0, |offset| offset.0);
        let dense = json.buffer_view.map(|view| elements(view, offset, json.count.0, layout));
        let dense = dense.transpose()?;
        if json.count.0 > self.longest as u64 {
            return Err(too_long(json.count.0));
        }
        let mut accessor = Accessor::new(json.count.0 as usize, layout.width, dense);
        if let Some(sparse) = &json.sparse {
            let (indices, values, count) = (&sparse.indices, &sparse.values, sparse.count.0);
            let component = valid(indices.component_type);
            let component =
                component.ok_or_else(|| fault(index, "has an unknown componentType"))?;
            let scalars = Layout::new(component.0, 1, false);
            let indices = elements(indices.buffer_view, indices.byte_offset.0, count, scalars)?;
            accessor.replacements =
                Some(elements(values.buffer_view, values.byte_offset.0, count, layout)?);
            accessor.replaced =
                (0..count as usize).map(|at| (indices.get::<1>(at)[0] as usize, at)).collect();
            accessor.replaced.sort_unstable();
            if accessor.replaced.last().is_some_and(|&(last, _)| last >= accessor.count) {
                return Err(fault(index, "has a sparse index that is out of range"));
            }
        }
        Ok(accessor)
    }
}

fn fault(index: Index<json::Accessor>, what: &str) -> LoadCause {
    malformed(format_args!("accessors[{index}] {what}"))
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

impl<'a> Accessor<'a> {
    fn new(count: usize, width: usize, dense: Option<Elements<'a>>) -> Self {
        Self { count, width, dense, replaced: Vec::new(), replacements: None }
    }

    /// Elements without gaps between them, if there are so many.
    #[cfg(feature = "draco")]
    pub(super) fn packed(bytes: Cow<'a, [u8]>, count: usize, layout: Layout) -> Option<Self> {
        let elements = Elements::new(bytes, None, count as u64, layout)?;
        Some(Self::new(count, layout.width, Some(elements)))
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

    /// What `convert` makes of each of the first elements, as [`get`](Self::get) gives them.
    pub(super) fn first<const N: usize, T>(
        &self,
        count: usize,
        convert: impl Fn([f64; N]) -> T,
    ) -> Vec<T> {
        match self.plain(N) {
            Some((Number::F32, all)) => {
                all.map(count, |it| convert(it.map(|number| f32::from_le_bytes(number).into())))
            }
            _ => (0..count).map(|element| convert(self.get(element))).collect(),
        }
    }

    /// All elements, as indices.
    pub(super) fn indices(&self) -> Vec<u32> {
        match self.plain(1) {
            Some((Number::U16, all)) => all.map(self.count, |[it]| u16::from_le_bytes(it).into()),
            Some((Number::U32, all)) => all.map(self.count, |[it]| u32::from_le_bytes(it)),
            _ => (0..self.count).map(|element| self.get::<1>(element)[0] as u32).collect(),
        }
    }

    /// The elements, if they have so many components and stand in the file as they are meant.
    fn plain(&self, width: usize) -> Option<(Number, &Elements<'a>)> {
        let dense = self.dense.as_ref()?;
        let is_plain = self.replaced.is_empty() && dense.layout.full.is_none();
        (is_plain && self.width >= width).then_some((dense.layout.number, dense))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) number: Number,
    pub(super) width: usize,
    /// The integer that stands for 1, if they are normalized.
    pub(super) full: Option<f64>,
}

impl Layout {
    fn new(component: ComponentType, width: usize, is_normalized: bool) -> Self {
        let (number, full) = match component {
            ComponentType::I8 => (Number::I8, Some(127.0)),
            ComponentType::U8 => (Number::U8, Some(255.0)),
            ComponentType::I16 => (Number::I16, Some(32767.0)),
            ComponentType::U16 => (Number::U16, Some(65535.0)),
            ComponentType::U32 => (Number::U32, None),
            ComponentType::F32 => (Number::F32, None),
        };
        Self { number, width, full: full.filter(|_| is_normalized) }
    }

    /// The bytes of one element.
    pub(super) fn size(self) -> usize {
        self.width * self.number.size()
    }
}

struct Elements<'a> {
    bytes: Cow<'a, [u8]>,
    stride: usize,
    layout: Layout,
}

impl<'a> Elements<'a> {
    fn new(
        bytes: Cow<'a, [u8]>,
        stride: Option<usize>,
        count: u64,
        layout: Layout,
    ) -> Option<Self> {
        let stride = stride.filter(|&stride| stride > 0).unwrap_or(layout.size());
        let length = match usize::try_from(count).ok()?.checked_sub(1) {
            Some(last) => last.checked_mul(stride)?.checked_add(layout.size())?,
            None => 0,
        };
        (length <= bytes.len()).then_some(Self { bytes, stride, layout })
    }

    fn get<const N: usize>(&self, element: usize) -> [f64; N] {
        let Layout { number, width, full } = self.layout;
        let bytes = &self.bytes[element * self.stride..];
        std::array::from_fn(|i| {
            if i >= width {
                return 1.0;
            }
            let value = number.decode(&bytes[i * number.size()..]);
            full.map_or(value, |full| (value / full).clamp(-1.0, 1.0))
        })
    }

    /// Converts the bytes of the first `N` numbers of so many elements.
    fn map<const SIZE: usize, const N: usize, T>(
        &self,
        count: usize,
        convert: impl Fn([[u8; SIZE]; N]) -> T,
    ) -> Vec<T> {
        let bytes = &*self.bytes;
        let from = |start: usize| bytes[start..].as_chunks::<SIZE>().0.as_chunks::<N>().0;
        if self.stride == SIZE * N {
            from(0)[..count].iter().map(|&element| convert(element)).collect()
        } else {
            (0..count).map(|element| convert(from(element * self.stride)[0])).collect()
        }
    }
}
