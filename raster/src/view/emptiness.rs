//! Telling why a picture shows nothing.

use uvn_asset::{Color, Cull, Image, Material};
use uvn_kernel::prelude::*;

use crate::error::Result;
use crate::frame::Frame;
use crate::renderer::Renderer;
use crate::scene::{Object, Scene};

/// `None` if the picture has anything but the background.
pub(super) fn why_empty(
    renderer: &mut Renderer,
    scene: &Scene,
    camera: &Camera,
    picture: &Image,
) -> Result<Option<String>> {
    // Most pictures are told by their middle row.
    let (background, pixels) = (scene.background.to_srgba(), picture.pixels());
    let (upper, lower) = pixels.split_at(pixels.len() / 2);
    let is_background = |pixel: &[u8; 4]| *pixel == background || pixel[3] | background[3] == 0;
    if !lower.iter().chain(upper).all(is_background) {
        return Ok(None);
    }
    if !scene.objects.iter().zip(scene.placements()?).any(|(object, at)| object.is_drawn(at)) {
        return Ok(Some(why_nothing(scene)));
    }
    let outline = scene.outline()?;
    let seen = Aabb::around(outline.iter().map(|&point| camera.pose.to_view(point)))?;
    let (nearest, farthest) = (-seen.max().z, -seen.min().z);
    let (near, far) = (camera.lens.near(), camera.lens.far().unwrap_or(f64::INFINITY));

    let mut frame = Frame::new(picture.width().min(2048), picture.height().min(2048))?;
    let mut shows_in_ink = |keeps_culling: bool| -> Result<bool> {
        let ink = |object: &Object| {
            let cull = if keeps_culling { object.material.cull } else { Cull::None };
            object.clone().with_material(Material { cull, ..Material::unlit(Color::WHITE) })
        };
        let objects = scene.objects.iter().map(ink).collect();
        let clip_planes = scene.clip_planes.clone();
        let inked = Scene {
            objects,
            clip_planes,
            background: Color::BLACK,
            lights: Vec::new(),
            ..Scene::default()
        };
        renderer.render(&inked, camera, &mut frame)?;
        Ok(frame.color().pixels().iter().any(|pixel| pixel[0] > 0))
    };
    Ok(Some(if farthest <= 0.0 && farthest < near {
        "the model is behind the camera".into()
    } else if farthest < near {
        format!(
            "the model is nearer than the near plane: it ends at {farthest:.4}, and that is at {near}"
        )
    } else if nearest > far {
        format!(
            "the model is beyond the far plane: it starts at {nearest:.4}, and that is at {far}"
        )
    } else if shows_in_ink(true)? {
        "the model is transparent, or has the background's colour".into()
    } else if shows_in_ink(false)? {
        "every face in view is culled; try --cull none".into()
    } else if !outline.iter().any(|&point| camera.frustum().is_ok_and(|it| it.contains(point))) {
        "the model lies outside the camera's view".into()
    } else {
        "the model covers no pixel: it is too small, has no area, or is seen edge on".into()
    }))
}

fn why_nothing(scene: &Scene) -> String {
    let Some(asset) = scene.models.first().map(|model| model.asset()) else {
        return "there is nothing to draw".into();
    };
    if asset.nodes.iter().any(|node| node.hidden) || scene.instances().next().is_some() {
        "there is nothing to draw, since the model's nodes are hidden".into()
    } else {
        "the model has nothing to draw".into()
    }
}
