//! `uvn info`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use serde::Serialize;
use uvn_raster::import::Animation;
use uvn_raster::import::internal::plain_text;
use uvn_raster::prelude::*;

use crate::model::ModelArgs;
use crate::report::plain_json;

const EXAMPLES: &str = "Examples:
  uvn info part.stl
  uvn info scene.glb --json
  uvn info fox.glb --animation Walk --time 0.2";

/// Counts and measures a model: every instance of its default scene, with transforms applied.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Info {
    /// A model file, or demo:NAME.
    model: PathBuf,
    /// Prints one JSON object.
    #[arg(long)]
    json: bool,
    /// Also finds the pairs of triangles that cross, touch or overlap, which takes longer.
    #[arg(long)]
    self_intersections: bool,
    #[command(flatten)]
    loading: ModelArgs,
}

impl Info {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let asset = self.loading.load(&self.model)?;
        let facts = Facts::of(&asset, self.self_intersections)
            .with_context(|| self.model.display().to_string())?;
        let out = &mut io::stdout().lock();
        if self.json {
            writeln!(out, "{}", plain_json(&serde_json::to_string(&facts)?))?;
        } else {
            facts.print(out)?;
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct Facts<'a> {
    vertices: usize,
    triangles: usize,
    lines: usize,
    points: usize,
    parts: usize,
    area: f64,
    centroid: Option<[f64; 3]>,
    volume: Option<f64>,
    center_of_mass: Option<[f64; 3]>,
    inertia: Option<[[f64; 3]; 3]>,
    components: usize,
    /// How many pairs of triangles there are.
    #[serde(skip_serializing_if = "Option::is_none")]
    self_intersections: Option<usize>,
    bounds: Option<[[f64; 3]; 2]>,
    closed: bool,
    manifold: bool,
    oriented: bool,
    boundary_edges: usize,
    euler: i64,
    vertex_colors: bool,
    materials: Vec<MaterialFacts>,
    variants: &'a [String],
    cameras: Vec<&'a str>,
    animations: Vec<AnimationFacts<'a>>,
    warnings: &'a [String],
}

#[derive(Serialize)]
struct MaterialFacts {
    name: String,
    diffuse: [f32; 3],
    opacity: f32,
    /// Its width and height.
    texture: Option<[u32; 2]>,
}

#[derive(Serialize)]
struct AnimationFacts<'a> {
    name: &'a str,
    /// In seconds.
    duration: f64,
}

impl<'a> Facts<'a> {
    fn of(asset: &'a Asset, finds_intersections: bool) -> anyhow::Result<Self> {
        let summary = asset.summary()?;
        let is_solid = summary.is_closed && summary.is_oriented;
        let fits =
            summary.area.is_finite() && (!is_solid || summary.volume.is_some_and(f64::is_finite));
        ensure!(fits, "the area or the volume is too large for a 64-bit number");
        let (posture, names) = (asset.posture()?, asset.material_names());
        let material = |index: usize| {
            let Material { color, texture, .. } = &asset.materials[index];
            MaterialFacts {
                name: names[index].clone(),
                diffuse: color.rgb(),
                opacity: color.a,
                texture: texture.as_ref().map(|texture| texture.image.size()),
            }
        };
        let animation =
            |it: &'a Animation| AnimationFacts { name: &it.name, duration: it.duration() };
        let whole = finds_intersections.then(|| asset.to_mesh()).transpose()?;
        Ok(Self {
            vertices: summary.vertices,
            triangles: summary.triangles,
            lines: summary.lines,
            points: summary.points,
            parts: summary.parts,
            area: summary.area,
            centroid: summary.centroid.map(Point3::to_array),
            volume: summary.volume,
            center_of_mass: summary.mass.map(|mass| mass.center_of_mass.to_array()),
            inertia: summary.mass.map(|mass| mass.inertia),
            components: summary.components,
            self_intersections: whole.map(|mesh| Bvh::new(&mesh).self_intersections().len()),
            bounds: summary.bounds.map(|bounds| [bounds.min(), bounds.max()].map(Point3::to_array)),
            closed: summary.is_closed,
            manifold: summary.is_manifold,
            oriented: summary.is_oriented,
            boundary_edges: summary.boundary_edges,
            euler: summary.euler_characteristic,
            vertex_colors: posture.parts().any(|it| asset.parts[it.part].mesh.colors().is_some()),
            materials: posture.materials().into_iter().map(material).collect(),
            variants: &asset.variants,
            cameras: posture
                .nodes()
                .filter_map(|(_, node)| Some(&*node.camera.as_ref()?.name))
                .collect(),
            animations: asset.animations.iter().map(animation).collect(),
            warnings: &asset.warnings,
        })
    }

    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let yes = |fact| String::from(if fact { "yes" } else { "no" });
        let if_any = |count: usize| (count > 0).then(|| count.to_string());
        let corner =
            |corner: [f64; 3]| format!("({})", corner.map(|x| format!("{x:?}")).join(", "));
        let triple = |numbers: [f64; 3]| format!("({})", numbers.map(rounded).join(", "));
        let holes = if_any(self.boundary_edges).map(|count| format!("no: {count} boundary edges"));
        let names: Vec<_> = self.materials.iter().map(|material| &*material.name).collect();
        let cameras = self.cameras.iter().map(|name| format!("{name:?}"));
        let animations =
            self.animations.iter().map(|it| format!("{:?} ({} s)", it.name, it.duration as f32));
        let rows = [
            ("vertices", Some(self.vertices.to_string())),
            ("triangles", Some(self.triangles.to_string())),
            ("lines", if_any(self.lines)),
            ("points", if_any(self.points)),
            ("parts", Some(self.parts.to_string())),
            ("area", Some(rounded(self.area))),
            ("centroid", self.centroid.map(triple)),
            (
                "volume",
                Some(
                    self.volume
                        .map_or("none: that needs a closed, oriented surface".into(), rounded),
                ),
            ),
            ("center", self.center_of_mass.map(|at| triple(at) + " of mass")),
            ("inertia", self.inertia.map(|rows| rows.map(triple).join(", "))),
            (
                "bounds",
                Some(self.bounds.map_or("none".into(), |ends| ends.map(corner).join(" to "))),
            ),
            ("components", Some(self.components.to_string())),
            (
                "crossings",
                self.self_intersections.map(|pairs| format!("{pairs} pairs of triangles")),
            ),
            ("closed", holes.or(Some(yes(self.closed)))),
            ("manifold", Some(yes(self.manifold))),
            ("oriented", Some(yes(self.oriented))),
            ("euler", Some(self.euler.to_string())),
            ("materials", Some(if names.is_empty() { "none".into() } else { names.join(", ") })),
            ("variants", numbered(self.variants.iter().map(|name| format!("{name:?}")))),
            ("cameras", numbered(cameras)),
            ("animations", numbered(animations)),
        ];
        for (label, value) in rows {
            value.map_or(Ok(()), |value| writeln!(out, "{label:11}{}", plain_text(&value)))?;
        }
        Ok(())
    }
}

/// Each after its index, if there are any.
fn numbered(items: impl Iterator<Item = String>) -> Option<String> {
    let items: Vec<_> = items.enumerate().map(|(index, item)| format!("{index} {item}")).collect();
    (!items.is_empty()).then(|| items.join(", "))
}

/// To ten digits, since the last few of a long sum are noise.
fn rounded(number: f64) -> String {
    format!("{:?}", format!("{number:.9e}").parse().unwrap_or(number))
}
