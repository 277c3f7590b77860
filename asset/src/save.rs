//! Writing an asset, by the writer that fits.

use std::io::{self, Write};
use std::path::Path;

use uvn_kernel::prelude::*;

use crate::error::Cause;
use crate::formats::{self, Encoding, Format};
use crate::model::Asset;
use crate::output::{Staging, cannot_write, destination};

const EXTENSIONS: &str = "the name must end in .obj, .stl, .ply, .glb, .gltf or .3mf";

impl Asset {
    /// Saves the model in the format of the extension, and gives a warning that names whatever
    /// that had no room for. `.glb` and `.gltf` keep the whole asset, each in one file. The others
    /// take all that shows, as it is posed.
    ///
    /// The materials of `NAME.obj` go beside it, in `NAME.obj.mtl` and `NAME.obj.1.png` onward. No
    /// file takes its name until all are written, so on failure the earlier ones stay as they were.
    /// None replaces one of the [`other_files`](Self::other_files).
    pub fn save(&self, path: impl AsRef<Path>, encoding: Encoding) -> Result<Vec<String>, Error> {
        let path = path.as_ref();
        let refusal = |cause| cannot_write(path, io::Error::other(cause));
        let format = Format::to_write(path).ok_or_else(|| refusal(EXTENSIONS))?;
        let encoding = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("gltf") => Encoding::Text,
            Some("glb") => Encoding::Binary,
            _ => encoding,
        };
        if destination(path).is_ok_and(|place| self.other_files.contains(&place)) {
            return Err(refusal("the model names that file as one of its own"));
        }
        let mut staging = Staging::default();
        let (library, mut warnings) = match format {
            #[cfg(feature = "obj")]
            Format::Obj => self.stage_materials(path, &mut staging)?,
            _ => (None::<String>, Vec::new()),
        };
        staging.add(path, |out| {
            let written = self.write_alone(format, encoding, library.as_deref(), out);
            written.map(|own| warnings.extend(own)).map_err(io::Error::other)
        })?;
        staging.commit().map(|()| warnings)
    }

    /// As [`save`](Self::save), to any writer. OBJ then has only the names of its materials.
    pub fn write(
        &self,
        format: Format,
        encoding: Encoding,
        mut out: impl Write,
    ) -> Result<Vec<String>, Error> {
        self.write_alone(format, encoding, None, &mut out)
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
    ) -> Result<Vec<String>, Error> {
        if let Some(feature) = format.missing_feature() {
            return Err(Error::other(Cause::FeatureOff(feature)));
        }
        let (mut warnings, mut has_materials) = (Vec::new(), library.is_some());
        match format {
            #[cfg(feature = "gltf")]
            Format::Gltf => {
                (warnings, has_materials) = (formats::gltf::write(self, encoding, out)?, true)
            }
            #[cfg(feature = "obj")]
            Format::Obj => formats::obj::write(self, library, out)?,
            #[cfg(feature = "ply")]
            Format::Ply => formats::ply::write(self, encoding, out)?,
            Format::Stl => {
                let mesh = self.shared_mesh()?;
                if mesh.triangles().is_empty() && !mesh.positions().is_empty() {
                    return Err(
                        io::Error::other("STL holds only triangles, and there are none").into()
                    );
                }
                formats::stl::write(&mesh, encoding, out)?;
            }
            #[cfg(feature = "3mf")]
            Format::ThreeMf => {
                (warnings, has_materials) = (formats::threemf::write(self, out)?, true)
            }
            #[allow(
                unreachable_patterns,
                reason = "which formats are left depends on the features"
            )]
            _ => return Err(io::Error::other(EXTENSIONS).into()),
        }
        warnings.extend(formats::losses(self, format, has_materials)?);
        Ok(warnings)
    }
}

impl Format {
    /// The format that a path's extension stands for, if that can be written.
    pub fn to_write(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_ascii_lowercase();
        Self::from_extension(path)
            .filter(|_| !["vrm", "off", "xyz"].iter().any(|it| extension == *it))
    }
}
