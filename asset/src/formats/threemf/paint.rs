//! From the properties of triangles to materials, vertex colours and texture coordinates.

use std::collections::{HashMap, HashSet};

use uvn_kernel::prelude::*;

use super::model::{Group, Model, Object, Properties};
use super::package::Package;
use crate::color::Color;
use crate::error::LoadCause;
use crate::files::Resources;
use crate::formats::corners::with_corners;
use crate::image::Rgba;
use crate::material::{AlphaMode, Material};
use crate::memory::ensure_room;
use crate::model::Part;
use crate::texture::{Texture, TextureImage};

const WHITE: Rgba = [u8::MAX; 4];

/// How one triangle looks.
#[derive(Clone, Copy)]
enum Paint<'a> {
    None,
    Material(&'a str, Rgba),
    Colors([Rgba; 3]),
    Texture(u32, [[f32; 2]; 3]),
}

/// What tells one material from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Look<'a> {
    Color(&'a str, Rgba),
    /// The key of a model's file, and an id in that.
    Texture(&'a str, u32),
}

/// Makes each material and reads each image once, and only if it is used.
pub(super) struct Painter<'a, 'b> {
    package: Package<'b>,
    pub(super) materials: Vec<Material>,
    places: HashMap<Look<'a>, Option<usize>>,
    images: HashMap<&'a str, Option<TextureImage>>,
}

impl<'a, 'b> Painter<'a, 'b> {
    pub(super) fn new(package: Package<'b>) -> Self {
        Self { package, materials: Vec::new(), places: HashMap::new(), images: HashMap::new() }
    }

    /// An object's mesh, with `default` on the triangles that have no properties of their own.
    ///
    /// A few flat colours become materials, which leaves the mesh closed by its indices.
    pub(super) fn part(
        &mut self,
        (file, model): (&'a str, &'a Model),
        object: &Object,
        default: Option<Properties>,
        resources: &mut Resources<'_>,
    ) -> Result<Part, LoadCause> {
        ensure_room(object.size(), 32, "a mesh")?;
        let mesh = Mesh::new(object.positions.clone(), object.triangles.clone())?;
        let count = if object.own_properties.is_empty() { 1 } else { object.triangles.len() };
        ensure_room(count, 128, "the colours of a mesh")?;
        let mut paints = Vec::with_capacity(count);
        for triangle in 0..count {
            let properties = object.own_properties.get(triangle).copied().flatten().or(default);
            let paint = properties.map_or(Some(Paint::None), |it| paint(model, it));
            if paint.is_none() {
                resources.warn("some triangles name a colour or material that the file lacks");
            }
            paints.push(paint.unwrap_or(Paint::None));
        }

        let by_vertex = needs_vertex_colors(&paints);
        let (mut materials, mut numbers, mut groups) = (Vec::new(), HashMap::new(), Vec::new());
        for &paint in &paints {
            let look = match paint {
                Paint::None => None,
                Paint::Material(name, color) => Some(Look::Color(name, color)),
                Paint::Colors(_) if by_vertex => None,
                Paint::Colors([color, ..]) => Some(Look::Color("", color)),
                Paint::Texture(id, _) => Some(Look::Texture(file, id)),
            };
            groups.push(*numbers.entry(look).or_insert_with(|| {
                materials.push(look.and_then(|look| self.material(look, model, resources)));
                materials.len() as u32 - 1
            }));
        }

        let all = || paints.iter().cycle().take(object.triangles.len());
        let (mut colors, mut uvs) = (Vec::new(), Vec::new());
        if by_vertex {
            let of =
                |paint: &Paint<'_>| if let Paint::Colors(it) = paint { *it } else { [WHITE; 3] };
            colors.extend(all().flat_map(of).map(|color| color.map(|it| f32::from(it) / 255.0)));
        }
        if paints.iter().any(|paint| matches!(paint, Paint::Texture(..))) {
            let of = |paint: &Paint<'_>| {
                if let Paint::Texture(_, it) = paint { *it } else { [[0.0; 2]; 3] }
            };
            uvs.extend(all().flat_map(of));
        }
        let mut mesh = with_corners(mesh, colors, uvs)?;
        match materials[..] {
            [None] => materials.clear(),
            [_] => {}
            _ => mesh = mesh.with_materials(groups)?,
        }
        let repeats_positions = mesh.colors().is_some() || mesh.uvs().is_some();
        Ok(Part { name: object.name.clone(), materials, repeats_positions, ..mesh.into() })
    }

    fn material(
        &mut self,
        look: Look<'a>,
        model: &'a Model,
        resources: &mut Resources<'_>,
    ) -> Option<usize> {
        if let Some(&known) = self.places.get(&look) {
            return known;
        }
        let material = match look {
            Look::Color(name, color) => Some(Material {
                name: (!name.is_empty()).then(|| name.into()),
                alpha: if color[3] < u8::MAX { AlphaMode::Blend } else { AlphaMode::Opaque },
                ..Color::from_srgba(color).into()
            }),
            Look::Texture(_, id) => {
                let (path, sampler) = &model.textures[&id];
                let image = self.image(path, resources);
                image.map(|image| Texture { sampler: *sampler, ..Texture::new(image) }.into())
            }
        };
        let place = material.is_some().then_some(self.materials.len());
        self.materials.extend(material);
        self.places.insert(look, place);
        place
    }

    fn image(&mut self, path: &'a str, resources: &mut Resources<'_>) -> Option<TextureImage> {
        let read = || {
            let bytes = self.package.bytes(path).map_err(LoadCause::from);
            let image =
                bytes.and_then(|it| TextureImage::within(path.into(), it, &resources.limits));
            let image = resources.or_warn("texture", path.as_bytes(), image)?;
            resources.drawable(image)
        };
        self.images.entry(path).or_insert_with(read).clone()
    }
}

fn needs_vertex_colors(paints: &[Paint<'_>]) -> bool {
    const MOST_MATERIALS: usize = 256;
    let mut flat = HashSet::new();
    paints.iter().any(|paint| match *paint {
        Paint::Colors([a, b, c]) => {
            a != b || a != c || flat.insert(a) && flat.len() > MOST_MATERIALS
        }
        _ => false,
    })
}

/// `None` if the model lacks something that the properties name. Of layers, the top one shows.
fn paint(model: &Model, Properties { group, corners }: Properties) -> Option<Paint<'_>> {
    let Group::Layers { groups, indices } = model.groups.get(&group)? else {
        return layer(model, group, corners);
    };
    let top = groups.len().checked_sub(1)?;
    let corners = at_corners(indices, corners)?.map(|all| all.get(top).map_or(0, |&it| it as u32));
    layer(model, groups[top] as u32, corners)
}

fn layer(model: &Model, group: u32, corners: [u32; 3]) -> Option<Paint<'_>> {
    Some(match model.groups.get(&group)? {
        Group::Materials(all) => {
            let (name, color) = all.get(corners[0] as usize)?;
            Paint::Material(name, *color)
        }
        Group::Colors(all) => Paint::Colors(at_corners(all, corners)?.map(|color| *color)),
        Group::Uvs { texture, uvs } => {
            model.textures.get(texture)?;
            Paint::Texture(*texture, at_corners(uvs, corners)?.map(|uv| *uv))
        }
        Group::Composites { group, materials, shares } => {
            let Group::Materials(all) = model.groups.get(group)? else { return None };
            let mixed = |shares: &Vec<f64>| mixture(all, materials, shares);
            let [a, b, c] = at_corners(shares, corners)?.map(mixed);
            Paint::Colors([a?, b?, c?])
        }
        Group::Layers { .. } => return None,
    })
}

fn at_corners<T>(all: &[T], corners: [u32; 3]) -> Option<[&T; 3]> {
    let [a, b, c] = corners.map(|index| all.get(index as usize));
    Some([a?, b?, c?])
}

/// The mean of the materials' colours by their shares, in linear light.
fn mixture(all: &[(String, Rgba)], materials: &[f64], shares: &[f64]) -> Option<Rgba> {
    const MOST_MIXED: usize = 64;
    let (mut sum, mut total) = ([0.0; 4], 0.0);
    for (&material, &share) in materials.iter().zip(shares).take(MOST_MIXED) {
        let color = <[f32; 4]>::from(Color::from_srgba(all.get(material as usize)?.1));
        sum.iter_mut().zip(color).for_each(|(sum, channel)| *sum += share as f32 * channel);
        total += share as f32;
    }
    (total > 0.0).then(|| Color::from(sum.map(|sum| sum / total)).to_srgba())
}
