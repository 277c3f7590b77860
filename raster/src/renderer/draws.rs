//! From a scene's objects to the draws of one pass.

use uvn_asset::Rect;
use uvn_asset::internal::ensure_room;
use uvn_asset::{AlphaMode, Cull, Material, Shading};
use uvn_kernel::prelude::*;

use crate::draw::Draw;
use crate::error::{RenderError, Result};
use crate::geometry::{Focus, Geometry, Primitives};
use crate::scene::{Object, Scene};
use crate::setup::{Coverage, Figure, PixelBounds, SUBPIXELS, Screen};
use crate::shader::Transforms;
use crate::shading::{Lighting, Placement, Purpose, Surface};
use crate::style::{DepthOffset, DepthTest, Fill, Style, Winding};

/// What a pass is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    Picture,
    Arrays { normals: bool },
    Shadows,
}

/// A scene as one camera sees it.
pub(super) struct Shot<'a> {
    pub(super) scene: &'a Scene,
    pub(super) placements: &'a [Affine3<Model, World>],
    pub(super) camera: &'a Camera,
    /// That of the whole picture, of which the camera may see a part.
    pub(super) whole_lens: Lens,
    pub(super) screen: &'a Screen,
    pub(super) lighting: &'a Lighting,
    pub(super) goal: Goal,
    /// How deep the background lies, from 0 at the near plane to 1 at the far one.
    pub(super) background_depth: f32,
}

impl Shot<'_> {
    /// Lists what is to be drawn, in the order of drawing.
    pub(super) fn list_draws(&self, draws: &mut Vec<Draw>) -> Result<()> {
        let (view, projection) = (self.camera.pose.view(), self.camera.lens.projection(OneToZero));
        let focus = Focus::of(self.whole_lens);
        let count = self.scene.objects.len();
        if count > draws.capacity() {
            ensure_room(count, size_of::<Draw>(), "the scene's draws")?;
            draws.reserve_exact(count);
        }
        let (mut first_id, mut triangles) = (1, 0);
        for (index, (object, &to_world)) in
            self.scene.objects.iter().zip(self.placements).enumerate()
        {
            if let Some(count) = object.geometry.0.id_count() {
                first_id = triangles as u32 + 1;
                triangles += count;
                check_count(triangles)?;
            }
            let listed = check_style(&object.style).and_then(|()| {
                if !(object.is_drawn(to_world) && self.wants(object)) {
                    return Ok(());
                }
                let placement = Placement::new(
                    self.geometry_of(object),
                    focus,
                    view * to_world,
                    projection,
                    self.lighting,
                )?;
                if self.may_show(object, &placement) {
                    let custom = object.shader.as_ref().map(|_| self.transforms(to_world));
                    self.add_object(object, &placement, custom, [first_id, index as u32], draws)?;
                }
                Ok(())
            });
            listed.map_err(|cause| RenderError::Object { index, cause })?;
        }
        check_count(
            draws.iter().map(|draw| draw.list().len().max(draw.surface.positions().len())).sum(),
        )?;

        if self.scene.sort_blended && draws.iter().any(|draw| draw.alpha.blends()) {
            let remoteness = |draw: &Draw| {
                if draw.alpha.blends() { draw.surface.placement.distance } else { f64::INFINITY }
            };
            // The keys leave no ties, so this sort, which does not allocate, is stable too.
            let place = |draw: &Draw| (draw.object, draw.primitives as u8);
            draws.sort_unstable_by(|a, b| {
                remoteness(b).total_cmp(&remoteness(a)).then(place(a).cmp(&place(b)))
            });
        }
        Ok(())
    }

    fn wants(&self, object: &Object) -> bool {
        match self.goal {
            Goal::Shadows => object.casts_shadows(),
            Goal::Picture | Goal::Arrays { .. } => {
                !(self.lighting.is_for_backdrop && object.is_glass())
            }
        }
    }

    fn geometry_of<'a>(&self, object: &'a Object) -> &'a Geometry {
        if self.goal == Goal::Picture { object.shaded_geometry() } else { &object.geometry }
    }

    /// Frustum culling, which a user's vertex stage rules out, since it can put a vertex anywhere.
    fn may_show(&self, object: &Object, placement: &Placement) -> bool {
        let Some(bounds) = placement.packed.bounds else { return true };
        // A wide line or a large point shows from beyond the picture's edge.
        let margin = object.style.line_width + object.style.point_size;
        let [x, y] =
            [self.screen.width, self.screen.height].map(|side| 1.0 + (margin + 2.0) / side as f32);
        let Ok(volume) = ClipVolume::new().with_guard_band(x, y) else { return true };
        let outcode =
            |corner: Point3<Model>| volume.outcode(placement.to_clip * corner.cast::<f32>());
        let is_in_view = outcode(bounds.min()) == Outcode::INSIDE
            || Outcode::verdict(bounds.corners().map(outcode)) != Verdict::Reject;
        is_in_view || object.shader.is_some()
    }

    fn transforms(&self, to_world: Affine3<Model, World>) -> Transforms {
        let to_view = self.camera.pose.view() * to_world;
        let normal_axes = to_view.normal_transform().map_or(to_view.axes(), |transform| {
            Affine3::<Model>::identity()
                .axes()
                .map(|axis| transform.apply_to_lanes(axis.to_array()).into())
        });
        Transforms {
            to_world: to_world.cast(),
            to_view: to_view.cast(),
            to_clip: to_view.then(self.whole_lens.projection(OneToZero)).cast(),
            normal_to_view: Affine3::from_axes(Point3::origin(), normal_axes).cast(),
        }
    }

    fn add_object(
        &self,
        object: &Object,
        placement: &Placement,
        transforms: Option<Transforms>,
        [first_id, index]: [u32; 2],
        draws: &mut Vec<Draw>,
    ) -> Result<()> {
        let (Object { material, style, shader, .. }, geometry) = (object, self.geometry_of(object));
        let purpose = match self.goal {
            Goal::Picture => Purpose::Color,
            Goal::Arrays { normals: true } => Purpose::Normals,
            Goal::Arrays { normals: false } | Goal::Shadows => Purpose::Depth,
        };
        let draw = |primitives, material: &Material, offset| {
            let custom = shader.clone().zip(transforms);
            let alpha = match material.alpha {
                alpha if alpha.blends() && self.goal != Goal::Picture => {
                    AlphaMode::Mask(f32::MIN_POSITIVE)
                }
                alpha => alpha,
            };
            Ok::<_, Error>(Draw {
                surface: Surface::new(
                    geometry,
                    primitives,
                    placement.clone(),
                    material,
                    custom,
                    purpose,
                    self.lighting,
                )?,
                primitives,
                coverage: self.coverage(primitives, style, offset),
                cull: if self.goal == Goal::Shadows { Cull::None } else { material.cull },
                clockwise_front: placement.mirrored != (style.front_face == Winding::Clockwise),
                depth_test: if self.goal == Goal::Shadows {
                    DepthTest::Nearer
                } else {
                    style.depth_test
                },
                depth_write: style.depth_write && !alpha.blends(),
                alpha,
                first_id,
                object: index,
            })
        };

        let mut add = |draw: Draw| draws.extend((!draw.list().is_empty()).then_some(draw));
        let offset = style.depth_offset;
        match style.fill {
            Fill::Outlined(color) if self.goal == Goal::Picture => {
                // The faces step back by as much as they can rise under the width of an edge.
                let slope = offset.slope - (1.0 + style.line_width / 2.0);
                add(draw(
                    Primitives::Triangles,
                    material,
                    DepthOffset { slope, constant: offset.constant - 16.0 },
                )?);
                let alpha = if color.a < 1.0 { AlphaMode::Blend } else { AlphaMode::Opaque };
                let ink = Material {
                    shading: Shading::Unlit,
                    cull: material.cull,
                    alpha,
                    ..color.into()
                };
                let edges = draw(Primitives::Edges, &ink, offset)?;
                add(Draw { surface: edges.surface.in_one_color(), ..edges });
            }
            Fill::Wireframe => add(draw(Primitives::Edges, material, offset)?),
            Fill::Solid | Fill::Outlined(_) => add(draw(Primitives::Triangles, material, offset)?),
        }
        for primitives in [Primitives::Lines, Primitives::Points] {
            if !geometry.0.list(primitives).is_empty() {
                add(draw(primitives, material, offset)?);
            }
        }
        Ok(())
    }

    fn coverage(&self, primitives: Primitives, style: &Style, offset: DepthOffset) -> Coverage {
        let half = |pixels: f32| (pixels * (SUBPIXELS / 2) as f32 + 0.5) as i32;
        let figure = match primitives {
            Primitives::Triangles => Figure::Triangle,
            Primitives::Edges | Primitives::Lines => {
                Figure::Line { half_width: half(style.line_width) }
            }
            Primitives::Points => Figure::Point { half_size: half(style.point_size) },
        };
        let [x, y] = self.lighting.crop.map_or([0; 2], |crop| crop.origin);
        let whole =
            Rect { x, y, width: self.screen.width as u32, height: self.screen.height as u32 };
        let scissor = style
            .scissor
            .filter(|_| self.goal != Goal::Shadows)
            .map_or(whole, |scissor| scissor.intersection(whole));
        let [left, top, width, height] = [
            scissor.x.saturating_sub(x),
            scissor.y.saturating_sub(y),
            scissor.width,
            scissor.height,
        ]
        .map(u32::cast_signed);
        Coverage {
            figure,
            scissor: PixelBounds { left, top, right: left + width - 1, bottom: top + height - 1 },
            offset,
        }
    }
}

fn check_count(count: usize) -> Result<()> {
    let limit = <Mesh>::MAX_ELEMENTS / 2;
    if count <= limit {
        Ok(())
    } else {
        Err(Error::TooMany { what: "primitives or vertices in the scene", limit })
    }
}

fn check_style(style: &Style) -> Result<()> {
    use uvn_kernel::Error::{NotFinite, NotPositive, TooMany};
    let DepthOffset { slope, constant } = style.depth_offset;
    let sizes = [style.line_width, style.point_size];
    if !(slope.is_finite() && constant.is_finite()) {
        Err(NotFinite("depth offset"))
    } else if !sizes.iter().all(|&size| size > 0.0) {
        Err(NotPositive("line width or point size"))
    } else if sizes.iter().any(|&size| size > Style::MAX_SIZE) {
        Err(TooMany { what: "pixels across a line or point", limit: Style::MAX_SIZE as usize })
    } else {
        Ok(())
    }
}
