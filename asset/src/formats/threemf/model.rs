//! What one model file of the archive states, in millimetres.

use std::collections::{BTreeSet, HashMap};

use uvn_kernel::prelude::*;

use super::package::key;
use super::xml::{Element, Tag, Value, for_each_tag};
use crate::error::{Cause, ReadError};
use crate::image::Rgba;
use crate::options::{Limits, admit};
use crate::texture::{Filter, Sampler, Wrap};

#[derive(Default)]
pub(super) struct Model {
    pub(super) objects: HashMap<u32, Object>,
    pub(super) groups: HashMap<u32, Group>,
    /// The key of each one's file, and how to read it.
    pub(super) textures: HashMap<u32, (String, Sampler)>,
    pub(super) build: Vec<Reference>,
    /// The kinds of things in it that are not read.
    pub(super) unread: BTreeSet<&'static str>,
}

#[derive(Default)]
pub(super) struct Object {
    pub(super) name: String,
    /// Of the type `other`, which is not to be made.
    pub(super) is_other: bool,
    /// For the triangles that have none of their own.
    pub(super) properties: Option<Properties>,
    pub(super) positions: Vec<Point3>,
    pub(super) triangles: Vec<[u32; 3]>,
    /// For each triangle, as far as any has its own.
    pub(super) own_properties: Vec<Option<Properties>>,
    pub(super) components: Vec<Reference>,
}

/// The id of a group, and an index into it for each corner.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Properties {
    pub(super) group: u32,
    pub(super) corners: [u32; 3],
}

/// An item of the build, or a component.
pub(super) struct Reference {
    /// The key of the file that has the object, if that is another.
    pub(super) file: Option<String>,
    pub(super) object: u32,
    pub(super) transform: Option<Affine3>,
}

pub(super) enum Group {
    /// Each with its name.
    Materials(Vec<(String, Rgba)>),
    Colors(Vec<Rgba>),
    Uvs {
        texture: u32,
        uvs: Vec<[f32; 2]>,
    },
    /// Mixtures of some materials of a group, each by its shares of them.
    Composites {
        group: u32,
        materials: Vec<f64>,
        shares: Vec<Vec<f64>>,
    },
    /// Layers from the bottom up: their groups, and for each entry an index into each.
    Layers {
        groups: Vec<f64>,
        indices: Vec<Vec<f64>>,
    },
}

impl Model {
    pub(super) fn parse(text: &[u8], limits: &Limits) -> Result<Self, ReadError> {
        let model = Self::default();
        let mut parser = Parser { model, limits, unit: None, object: None, group: None };
        for_each_tag(text, |tag| match tag {
            Tag::Start(element) => parser.start(element),
            Tag::End(name) => parser.end(name),
        })?;
        parser.unit.ok_or(Cause::Expected { what: "a 3MF model", found: "none".into() })?;
        Ok(parser.model)
    }
}

struct Parser<'a> {
    model: Model,
    limits: &'a Limits,
    /// In millimetres, once the model has begun.
    unit: Option<f64>,
    /// What is being read, with its id.
    object: Option<(u32, Object)>,
    group: Option<(u32, Group)>,
}

impl Parser<'_> {
    fn start(&mut self, element: Element<'_>) -> Result<(), Cause> {
        let (model, unit) = (&mut self.model, self.unit.unwrap_or(1.0));
        match (element.name(), &mut self.object) {
            (b"vertex", Some((_, object))) => {
                let [x, y, z] = element.values(["x", "y", "z"])?;
                let position = [x.number()?, y.number()?, z.number()?];
                object.positions.push(position.map(|coordinate| coordinate * unit).into());
                self.limits.admit_vertices(object.positions.len())?;
            }
            (b"triangle", Some((_, object))) => {
                object.add_triangle(element, &mut model.unread)?;
                self.limits.admit_primitives(object.triangles.len())?;
            }
            (b"component", Some((_, object))) => {
                object.components.push(reference(element, unit)?);
                admit(object.components.len(), self.limits.parts, "components")?;
            }
            (b"item", None) => {
                model.build.push(reference(element, unit)?);
                admit(model.build.len(), self.limits.parts, "items")?;
            }
            (b"object", None) => self.object = Some(object(element)?),
            (b"model", None) => self.unit = Some(millimetres(element)?),
            (b"texture2d", None) => {
                let [id, path] = element.values(["id", "path"])?;
                model.textures.insert(id.index()?, (key(&path.text()), sampler(element)?));
            }
            (name, _) => {
                model.unread.extend(unread(name));
                if let Some(group) = group(element)? {
                    self.group = Some((element.values(["id"])?[0].index()?, group));
                } else if let Some((_, group)) = &mut self.group {
                    group.add(element)?;
                }
            }
        }
        Ok(())
    }

    fn end(&mut self, name: &[u8]) -> Result<(), Cause> {
        match name {
            b"object" => {
                self.model.objects.extend(self.object.take());
                admit(self.model.objects.len(), self.limits.parts, "objects")?;
            }
            b"basematerials"
            | b"colorgroup"
            | b"texture2dgroup"
            | b"compositematerials"
            | b"multiproperties" => self.model.groups.extend(self.group.take()),
            _ => {}
        }
        Ok(())
    }
}

/// What the elements of other extensions stand for.
fn unread(element: &[u8]) -> Option<&'static str> {
    Some(match element {
        b"beamlattice" => "beam lattices",
        b"booleanshape" => "shapes made by booleans",
        b"displacementmesh" => "displacement maps",
        b"levelset" | b"volumedata" => "volumetric data",
        b"slicestack" => "slices",
        _ => return None,
    })
}

fn millimetres(model: Element<'_>) -> Result<f64, Cause> {
    let [unit] = model.values(["unit"])?;
    Ok(match unit.raw() {
        b"micron" => 0.001,
        b"millimeter" | b"" => 1.0,
        b"centimeter" => 10.0,
        b"inch" => 25.4,
        b"foot" => 304.8,
        b"meter" => 1000.0,
        _ => return Err(unit.expected("a unit such as millimeter")),
    })
}

fn object(element: Element<'_>) -> Result<(u32, Object), Cause> {
    let [id, name, kind, group, index] = element.values(["id", "name", "type", "pid", "pindex"])?;
    let corners = [index.try_index().unwrap_or(0); 3];
    let object = Object {
        name: format!("{:.256}", name.text()),
        is_other: kind.raw() == b"other",
        properties: group.try_index().map(|group| Properties { group, corners }),
        ..Object::default()
    };
    Ok((id.index()?, object))
}

fn reference(element: Element<'_>, unit: f64) -> Result<Reference, Cause> {
    let [object, path, transform] = element.values(["objectid", "path", "transform"])?;
    let transform = match transform.numbers()?.as_chunks::<3>() {
        ([], []) => None,
        (&[x, y, z, origin], []) => {
            Some(Affine3::from_axes(origin.map(|it| it * unit).into(), [x, y, z].map(Into::into)))
        }
        _ => return Err(transform.expected("twelve numbers")),
    };
    let file = (!path.raw().is_empty()).then(|| key(&path.text()));
    Ok(Reference { file, object: object.index()?, transform })
}

fn sampler(texture: Element<'_>) -> Result<Sampler, Cause> {
    let [across, down, filter] = texture.values(["tilestyleu", "tilestylev", "filter"])?;
    let wrap = [across, down].map(|style| match style.raw() {
        b"mirror" => Wrap::Mirror,
        b"clamp" | b"none" => Wrap::Clamp,
        _ => Wrap::Repeat,
    });
    let filter = if filter.raw() == b"nearest" { Filter::Nearest } else { Filter::default() };
    Ok(Sampler { filter, wrap })
}

/// The group that an element begins, if it does.
fn group(element: Element<'_>) -> Result<Option<Group>, Cause> {
    Ok(Some(match element.name() {
        b"basematerials" => Group::Materials(Vec::new()),
        b"colorgroup" => Group::Colors(Vec::new()),
        b"texture2dgroup" => {
            Group::Uvs { texture: element.values(["texid"])?[0].index()?, uvs: Vec::new() }
        }
        b"compositematerials" => {
            let [group, materials] = element.values(["matid", "matindices"])?;
            let (group, materials) = (group.index()?, materials.numbers()?);
            Group::Composites { group, materials, shares: Vec::new() }
        }
        b"multiproperties" => {
            Group::Layers { groups: element.values(["pids"])?[0].numbers()?, indices: Vec::new() }
        }
        _ => return Ok(None),
    }))
}

impl Group {
    fn add(&mut self, element: Element<'_>) -> Result<(), Cause> {
        match (self, element.name()) {
            (Self::Materials(all), b"base") => {
                let [name, value] = element.values(["name", "displaycolor"])?;
                all.push((format!("{:.256}", name.text()), color(value)));
            }
            (Self::Colors(all), b"color") => all.push(color(element.values(["color"])?[0])),
            (Self::Uvs { uvs, .. }, b"tex2coord") => {
                let uv = element.values(["u", "v"])?;
                uvs.push(uv.map(|it| it.number().unwrap_or(0.0).clamp(-1e30, 1e30) as f32));
            }
            (Self::Composites { shares, .. }, b"composite") => {
                shares.push(element.values(["values"])?[0].numbers()?);
            }
            (Self::Layers { indices, .. }, b"multi") => {
                indices.push(element.values(["pindices"])?[0].numbers()?);
            }
            _ => {}
        }
        Ok(())
    }
}

/// `#RRGGBB` or `#RRGGBBAA`, and else white. Some CAD programs write an alpha of 0 for opaque.
fn color(value: Value<'_>) -> Rgba {
    let digits = str::from_utf8(value.raw()).unwrap_or_default().trim_start_matches('#');
    let channel = |at: usize| u8::from_str_radix(digits.get(2 * at..2 * at + 2)?, 16).ok();
    let [r, g, b] = [0, 1, 2].map(|at| channel(at).unwrap_or(u8::MAX));
    [r, g, b, channel(3).filter(|&alpha| alpha > 0).unwrap_or(u8::MAX)]
}

impl Object {
    /// Its own vertices and triangles together.
    pub(super) fn size(&self) -> usize {
        self.positions.len() + self.triangles.len()
    }

    fn add_triangle(
        &mut self,
        element: Element<'_>,
        unread: &mut BTreeSet<&'static str>,
    ) -> Result<(), Cause> {
        let names = ["v1", "v2", "v3", "pid", "p1", "p2", "p3", "paint_color", "mmu_segmentation"];
        let [a, b, c, group, first, second, third, painted @ ..] = element.values(names)?;
        let (triangle, count) = ([a.index()?, b.index()?, c.index()?], self.positions.len());
        if let Some(&index) = triangle.iter().find(|&&index| index as usize >= count) {
            return Err(Cause::Index { what: "vertex", index: index.into(), count });
        }
        let group = group.try_index().or(self.properties.map(|it| it.group));
        if let Some((group, first)) = group.zip(first.try_index()) {
            let [second, third] = [second, third].map(|it| it.try_index().unwrap_or(first));
            self.own_properties.resize(self.triangles.len(), None);
            self.own_properties.push(Some(Properties { group, corners: [first, second, third] }));
        }
        if painted.iter().any(|it| !it.raw().is_empty()) {
            unread.insert("a slicer's painting");
        }
        self.triangles.push(triangle);
        Ok(())
    }
}
