//! The options of the commands that write a model.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};
use uvn_raster::import::{Encoding, Format, Node, NodeTransform};
use uvn_raster::kernel::solid::{Expression, Finish, Precision, Rounding, Solid};
use uvn_raster::prelude::*;

use crate::report::warn;

#[derive(clap::Args)]
pub(super) struct OutputArgs {
    /// The file to write: .obj, .stl, .ply, .glb, .gltf or .3mf. Coordinates keep every bit in all but
    /// glTF, so STL is binary only if they fit 32 bits.
    #[arg(short, long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(writable))]
    output: PathBuf,
    /// Writes STL or PLY as text.
    #[arg(long)]
    text: bool,
    /// Writes STL as binary, even if that rounds the coordinates.
    #[arg(long, conflicts_with = "text")]
    binary: bool,
}

impl OutputArgs {
    pub(super) fn save(&self, asset: &Asset) -> anyhow::Result<()> {
        let encoding = match (self.text, self.binary) {
            (true, _) => Encoding::Text,
            (_, true) => Encoding::Binary,
            _ => Encoding::Exact,
        };
        for loss in asset.save(&self.output, encoding)? {
            warn(&self.output, &loss);
        }
        Ok(())
    }

    /// Also says what was lost in making it one mesh.
    pub(super) fn save_remeshed(&self, asset: &Asset) -> anyhow::Result<()> {
        asset.warnings.iter().for_each(|loss| warn(&self.output, loss));
        self.save(asset)
    }
}

#[derive(clap::Args)]
pub(super) struct SolidArgs {
    #[command(flatten)]
    file: OutputArgs,
    /// Collapses what is thinner than 4e-12 of the largest coordinate. Use it on results that will
    /// be combined again, or slivers pile up.
    #[arg(long)]
    tidy: bool,
}

impl SolidArgs {
    pub(super) fn finish(&self) -> Finish {
        Finish { tidy: self.tidy, ..Finish::default() }
    }

    pub(super) fn warn_of(&self, rounding: Rounding, result: &Mesh) {
        if result.triangles().is_empty() {
            warn(&self.file.output, "the result is empty");
        }
        if !rounding.is_verified {
            warn(&self.file.output, "rounding has left some of the result's triangles crossing");
        }
    }

    /// Takes what [`Asset::remesh`] gives.
    pub(super) fn save(&self, mut solid: Asset) -> anyhow::Result<()> {
        let OutputArgs { output, binary, .. } = &self.file;
        let format = Format::to_write(output);
        if format == Some(Format::Gltf) || format == Some(Format::Stl) && *binary {
            let rounded = self.round(&mut solid, format == Some(Format::Gltf));
            rounded.with_context(|| output.display().to_string())?;
        }
        self.file.save_remeshed(&solid)
    }

    /// Rounds to 32 bits in a way that keeps the solid closed and free of crossings. Where the
    /// format has nodes, a solid far from the origin moves there first, under one that moves it back.
    fn round(&self, solid: &mut Asset, has_nodes: bool) -> anyhow::Result<()> {
        let exact = &solid.parts[0].mesh;
        let Some(bounds) = exact.bounds() else { return Ok(()) };
        let (center, size) = (bounds.center().to_vector(), bounds.size().length());
        let shift =
            if has_nodes && center.length() > 4.0 * size { center } else { Vector3::zero() };
        let near = Mesh::clone(exact).transformed(Affine3::translation(-shift))?;
        let finish = Finish { precision: Precision::Single, ..self.finish() };
        let Solid { mesh, rounding, .. } = Expression::from(&near).evaluate_with(finish)?;
        ensure!(
            !mesh.triangles().is_empty() && rounding.moved <= size / 100.0,
            "32 bits cannot hold the result; write OBJ, PLY, 3MF, or STL without --binary"
        );
        self.warn_of(rounding, &mesh);
        if rounding.rounds > 0 {
            let message =
                format!("to fit 32 bits, the surface moved by up to {:.1e}", rounding.moved);
            warn(&self.file.output, &message);
        }
        solid.parts[0].mesh = mesh.into();
        let transform = NodeTransform::Matrix(Affine3::translation(shift));
        solid.nodes = vec![Node { parts: 0..1, transform, ..Node::default() }];
        Ok(())
    }
}

fn writable(path: PathBuf) -> Result<PathBuf, &'static str> {
    Format::to_write(&path)
        .map(|_| path)
        .ok_or("the name must end in .obj, .stl, .ply, .glb, .gltf or .3mf")
}
