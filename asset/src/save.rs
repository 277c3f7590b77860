//! Writing an asset, by the writer that fits.

use std::io::{self, Write};
use std::path::Path;

use uvn_kernel::prelude::*;

use crate::error::Cause;
use crate::formats::{self, Encoding, Format};
use crate::model::Asset;
use crate::output::{Staging, cannot_write, destination};
use crate::texture::{Texture, Wrap};

const EXTENSIONS: &str = "the name must end in .obj, .stl or .ply";

impl Asset {
    /// Saves all that shows, as it is posed, in the format of the extension: `.obj`, `.stl` or
    /// `.ply`. Gives a line for each kind of thing that the format had no room for.
    ///
    /// The materials of `NAME.obj` go beside it, in `NAME.obj.mtl` and `NAME.obj.1.png` onward. No
    /// file takes its name until all are written, so on failure the earlier ones stay as they were.
    /// None replaces one of the [`other_files`](Self::other_files).
    pub fn save(&self, path: impl AsRef<Path>, encoding: Encoding) -> Result<Vec<String>, Error> {
        let path = path.as_ref();
        let refusal = |cause| cannot_write(path, io::Error::other(cause));
        let format = Format::from_extension(path).ok_or_else(|| refusal(EXTENSIONS))?;
        if destination(path).is_ok_and(|place| self.other_files.contains(&place)) {
            return Err(refusal("the model names that file as one of its own"));
        }
        let mut staging = Staging::default();
        let (library, mut warnings) = match format {
            #[cfg(feature = "obj")]
            Format::Obj => self.stage_materials(path, &mut staging)?,
            _ => (None::<String>, Vec::new()),
        };
        staging.add(path, |out| self.write_alone(format, encoding, library.as_deref(), out))?;
        staging.commit()?;
        warnings.extend(self.losses(format, library.is_some())?);
        Ok(warnings)
    }

    /// As [`save`](Self::save), to any writer. OBJ then has only the names of its materials.
    pub fn write(
        &self,
        format: Format,
        encoding: Encoding,
        mut out: impl Write,
    ) -> Result<Vec<String>, Error> {
        self.write_alone(format, encoding, None, &mut out)?;
        self.losses(format, false)
    }

    /// Gives the name of their library, if there are any, and warnings.
    #[cfg(feature = "obj")]
    fn stage_materials(
        &self,
        path: &Path,
        staging: &mut Staging,
    ) -> Result<(Option<String>, Vec<String>), Error> {
        let (names, used) = (self.material_names(), self.posture()?.materials());
        let named: Vec<_> =
            used.iter().map(|&it| (names[it].as_str(), &self.materials[it])).collect();
        let mut companions = formats::mtl::Companions::new(path, &self.other_files, staging);
        let library = if named.is_empty() { None } else { Some(companions.library(&named)?) };
        Ok((library, companions.warnings))
    }

    fn write_alone(
        &self,
        format: Format,
        encoding: Encoding,
        library: Option<&str>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if let Some(feature) = format.missing_feature() {
            return Err(io::Error::other(Cause::FeatureOff(feature)));
        }
        let mesh = || self.shared_mesh().map_err(io::Error::other);
        match format {
            #[cfg(feature = "obj")]
            Format::Obj => formats::obj::write(self, library, out),
            #[cfg(feature = "ply")]
            Format::Ply => formats::ply::write(&*mesh()?, encoding, out),
            Format::Stl => match mesh()? {
                mesh if mesh.triangles().is_empty() && !mesh.positions().is_empty() => {
                    Err(io::Error::other("STL holds only triangles, and there are none"))
                }
                mesh => formats::stl::write(&mesh, encoding, out),
            },
            #[cfg(feature = "3mf")]
            Format::ThreeMf => formats::threemf::write(self, out).map(drop),
            _ => Err(io::Error::other(EXTENSIONS)),
        }
    }

    fn losses(&self, format: Format, has_library: bool) -> Result<Vec<String>, Error> {
        let posture = self.posture()?;
        let any = |has: fn(&Mesh) -> bool| posture.parts().any(|it| has(&self.parts[it.part].mesh));
        let materials = posture.materials();
        let mut textures = materials.iter().flat_map(|&it| self.materials[it].textures());
        let is_stl = format == Format::Stl;
        let kinds = [
            ("materials", !has_library && !materials.is_empty()),
            (
                "lines and points",
                is_stl && any(|mesh| mesh.lines().len() + mesh.points().len() > 0),
            ),
            ("vertex colours", is_stl && any(|mesh| mesh.colors().is_some())),
            ("the turning and mirroring of textures", has_library && !textures.all(fits_mtl)),
            ("animations", !self.animations.is_empty()),
        ];
        let lost = kinds.into_iter().filter(|&(_, is_lost)| is_lost);
        Ok(lost.map(|(kind, _)| format!("the format has no room for {kind}")).collect())
    }
}

fn fits_mtl(texture: &Texture) -> bool {
    let ([across, up], wrap) = (texture.transform.axes(), texture.sampler.wrap);
    across.y == 0.0 && up.x == 0.0 && !wrap.contains(&Wrap::Mirror)
}
