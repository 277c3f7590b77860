//! From a 3MF file to an asset, in millimetres and with z up.

use std::collections::{BTreeMap, HashMap};

use uvn_kernel::prelude::*;

use super::model::{Group, Model, Object, Reference};
use super::package::Package;
use super::paint::Painter;
use crate::error::{Cause, LoadCause};
use crate::files::Resources;
use crate::memory::ensure_room;
use crate::model::{Asset, Node};
use crate::options::{Limits, admit};

pub(crate) fn read(bytes: &[u8], resources: &mut Resources<'_>) -> Result<Asset, LoadCause> {
    let mut package = Package::open(bytes, &resources.limits)?;
    let root = package.root()?;
    let models = Models::read(&root, &mut package, resources)?;
    let build = &models.0[&root].build;
    if build.is_empty() && !models.0[&root].objects.is_empty() {
        resources.warn("there is nothing to draw: the build names none of the objects");
    }
    let size = models.size(&root, build, 0, &mut HashMap::new(), &resources.limits)?;
    ensure_room(size.nodes, 2 * size_of::<Node>() + 512, "the components")?;

    let mut asset = Asset { up: Unit3::z(), ..Asset::default() };
    let (mut painter, mut parts) = (Painter::new(package), HashMap::new());
    // A mesh is copied for each colour that it inherits, and a short list can name many.
    let stated: usize =
        models.0.values().flat_map(|it| it.objects.values()).map(Object::size).sum();
    let (mut copied, most_copied) = (0, stated.saturating_mul(16).max(1 << 22));
    let mut pending: Vec<_> =
        build.iter().rev().map(|it| (root.as_str(), it, None, None)).collect();
    while let Some((from, reference, parent, inherited)) = pending.pop() {
        let (file, object) = models.object(from, reference)?;
        if object.is_other {
            resources.warn("objects of the type \"other\" are not to be made, and are left out");
            continue;
        }
        // SolidWorks colours an assembly, and not the meshes in it. Ids hold within one file.
        let default = object.properties.or(inherited.filter(|_| file == from));
        let transform = reference.transform.map(Into::into).unwrap_or_default();
        let mut node = Node { name: object.name.clone(), parent, transform, ..Node::default() };
        if !object.triangles.is_empty() {
            let part = *parts.entry((file, reference.object, default)).or_insert(asset.parts.len());
            if part == asset.parts.len() {
                copied += object.size();
                admit(copied, most_copied, "vertices and triangles in copies of meshes")?;
                let model = (file, &models.0[file]);
                asset.parts.push(painter.part(model, object, default, resources)?);
            }
            node.parts = part..part + 1;
        }
        let parent = Some(asset.nodes.len());
        pending.extend(object.components.iter().rev().map(|it| (file, it, parent, default)));
        asset.nodes.push(node);
    }
    asset.materials = painter.materials;
    // Finite transforms may have a product that is not.
    asset.posture()?;
    Ok(asset)
}

/// The root's model and all that it draws on, by the keys of their files.
struct Models(BTreeMap<String, Model>);

/// What something comes to with every instance counted.
#[derive(Clone, Copy, Default)]
struct Size {
    nodes: usize,
    triangles: usize,
}

impl Models {
    fn read(
        root: &str,
        package: &mut Package<'_>,
        resources: &mut Resources<'_>,
    ) -> Result<Self, LoadCause> {
        let (mut models, mut pending) = (BTreeMap::new(), vec![root.to_owned()]);
        while let Some(file) = pending.pop() {
            if models.contains_key(&file) {
                continue;
            }
            let model = Model::parse(&package.text(&file)?, &resources.limits)?;
            for kind in &model.unread {
                resources.warn(format_args!("left out {kind}, which uvn does not read"));
            }
            if model.groups.values().any(|group| matches!(group, Group::Layers { .. })) {
                resources.warn("where colours and textures lie in layers, only the top one shows");
            }
            let components = model.objects.values().flat_map(|object| &object.components);
            let mut files: Vec<_> =
                components.chain(&model.build).filter_map(|it| it.file.clone()).collect();
            files.sort_unstable();
            pending.append(&mut files);
            models.insert(file, model);
        }
        Ok(Self(models))
    }

    /// What a reference in one file means, and the file that has it.
    fn object<'a>(
        &'a self,
        from: &'a str,
        reference: &'a Reference,
    ) -> Result<(&'a str, &'a Object), Cause> {
        let file = reference.file.as_deref().unwrap_or(from);
        let object = self.0[file].objects.get(&reference.object);
        let found = || format!("{}, which none has", reference.object);
        let missing = || Cause::Expected { what: "the id of an object", found: found() };
        Ok((file, object.ok_or_else(missing)?))
    }

    /// Holds references against the limits before any is followed, since components of components
    /// multiply. A cycle fails as too deep.
    fn size<'a>(
        &'a self,
        from: &'a str,
        references: &'a [Reference],
        depth: usize,
        known: &mut HashMap<(&'a str, u32), Size>,
        limits: &Limits,
    ) -> Result<Size, Cause> {
        const DEEPEST: usize = 200;
        admit(depth, limits.depth.min(DEEPEST), "levels of components")?;
        let mut sum = Size::default();
        for reference in references {
            let (file, object) = self.object(from, reference)?;
            let inner = match known.get(&(file, reference.object)) {
                Some(&inner) => inner,
                None => self.size(file, &object.components, depth + 1, known, limits)?,
            };
            known.insert((file, reference.object), inner);
            sum.nodes = sum.nodes.saturating_add(inner.nodes).saturating_add(1);
            sum.triangles += inner.triangles + object.triangles.len();
            admit(sum.nodes, limits.parts, "parts")?;
            limits.admit_primitives(sum.triangles)?;
        }
        Ok(sum)
    }
}
