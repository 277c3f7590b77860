//! Telling whether all that casts shadows is as it was, so that their maps can be kept.

use std::sync::{Arc, Weak};

use uvn_asset::{AlphaMode, Material};
use uvn_kernel::prelude::*;

use crate::geometry::Buffers;
use crate::scene::{Object, Scene};
use crate::style::Style;

/// All of a scene that its shadow maps depend on, apart from their cameras.
#[derive(Default)]
pub(super) struct Casters {
    objects: Vec<Caster>,
    clip_planes: Vec<Plane>,
}

struct Caster {
    /// This keeps its address from being used again, and lets its data go.
    geometry: Weak<Buffers>,
    placement: Affine3<Model, World>,
    style: Style,
    /// If that cuts holes in it.
    material: Option<Material>,
}

impl Casters {
    /// Remembers this scene, and tells whether it differs from the last. A user's stages could give
    /// anything, so with those it always does.
    pub(super) fn update(&mut self, scene: &Scene, placements: &[Affine3<Model, World>]) -> bool {
        let casting = || scene.objects.iter().zip(placements).filter(|(it, _)| it.casts_shadows());
        let is_known = |(known, (object, placement)): (&Caster, (&Object, _))| {
            known.geometry.as_ptr() == Arc::as_ptr(&object.geometry.0)
                && (&known.placement, known.style) == (placement, object.style)
                && known.material.as_ref() == cutting(object)
                && object.shader.is_none()
        };
        if self.clip_planes == scene.clip_planes
            && self.objects.len() == casting().count()
            && self.objects.iter().zip(casting()).all(is_known)
        {
            return false;
        }
        self.clip_planes.clone_from(&scene.clip_planes);
        self.objects.clear();
        self.objects.extend(casting().map(|(object, &placement)| Caster {
            // What was drawn by a user's stages matches nothing later.
            geometry:
                object.shader.as_ref().map_or(Arc::downgrade(&object.geometry.0), |_| Weak::new()),
            placement,
            style: object.style,
            material: cutting(object).cloned(),
        }));
        true
    }
}

fn cutting(object: &Object) -> Option<&Material> {
    matches!(object.material.alpha, AlphaMode::Mask(_)).then_some(&object.material)
}
