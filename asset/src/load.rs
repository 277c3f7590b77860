//! From a path or bytes to an asset, by the reader that fits.

use std::path::{Path, PathBuf};

use crate::error::{Cause, LoadCause, LoadError};
use crate::files::{Folder, InMemory, Resolver, Resources};
use crate::formats::{self, Format};
use crate::model::Asset;
use crate::options::{Limits, Options, admit, read_file};

impl Asset {
    /// Loads a model with the default [`Options`]. Its content tells its format, or else its extension.
    ///
    /// Fails if the file cannot be read, is malformed or of another format, or is over a limit.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::load_with(path, &Options::default())
    }

    /// Loads a model as [`load`](Self::load) does, with another root or other limits.
    pub fn load_with(path: impl AsRef<Path>, options: &Options) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let in_file = |cause: LoadCause| cause.in_file(Some(path));
        let bytes = read_file(path, &options.limits).map_err(in_file)?;
        let mut folder = Folder::new(Some(path), options).map_err(in_file)?;
        load(&bytes, Some(path), &mut folder, options.limits)
    }

    /// Loads a model from memory. It can name other files only under [`Options::root`].
    pub fn from_bytes(bytes: &[u8], options: &Options) -> Result<Self, LoadError> {
        let mut folder = Folder::new(None, options).map_err(|cause| cause.in_file(None))?;
        load(bytes, None, &mut folder, options.limits)
    }

    /// Loads the model of this name from among files in memory, which hold whatever it names too.
    /// It touches no disk. A file that is not where its name says is sought by its own name.
    ///
    /// ```
    /// use uvn_asset::{Asset, Limits};
    ///
    /// let model = "mtllib paint/flag.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    /// let files = [("flag.obj", model), ("flag.mtl", "newmtl red\nKd 1 0 0\n")];
    /// let flag = Asset::from_files("flag.obj", &files, Limits::default())?;
    /// assert_eq!(flag.materials[0].color.rgb(), [1.0, 0.0, 0.0]);
    /// # Ok::<(), uvn_asset::Error>(())
    /// ```
    pub fn from_files(
        model: &str,
        files: &[(impl AsRef<str>, impl AsRef<[u8]>)],
        limits: Limits,
    ) -> Result<Self, LoadError> {
        let files = files.iter().map(|(name, bytes)| (name.as_ref(), bytes.as_ref()));
        let (path, key) = (Some(Path::new(model)), InMemory::key(model));
        let own = files.clone().find(|(name, _)| InMemory::key(name) == key);
        let (_, bytes) = own.ok_or_else(|| LoadCause::Missing.in_file(path))?;
        load(bytes, path, &mut InMemory::new(model, files), limits)
    }

    /// The [`other_files`](Self::other_files) of a model, without loading it. A model that is
    /// malformed, or of a format that is not read, gives those that can be told.
    pub fn files_named_by(path: impl AsRef<Path>, options: &Options) -> Vec<PathBuf> {
        let path = path.as_ref();
        let (Ok(bytes), Ok(mut folder)) =
            (read_file(path, &options.limits), Folder::new(Some(path), options))
        else {
            return Vec::new();
        };
        let format = Format::detect(&bytes, Some(path)).ok();
        note_files(format, &bytes, &mut Resources::new(&mut folder, options.limits));
        folder.named()
    }
}

fn load(
    bytes: &[u8],
    path: Option<&Path>,
    files: &mut dyn Resolver,
    limits: Limits,
) -> Result<Asset, LoadError> {
    let mut resources = Resources::new(files, limits);
    let format = Format::detect(bytes, path);
    let asset = format.clone().map_err(Into::into).and_then(|it| read(it, bytes, &mut resources));
    // OBJ's reader has noted all of them on its way, which spares a second pass over the text.
    if asset.is_err() || format != Ok(Format::Obj) {
        note_files(format.ok(), bytes, &mut resources);
    }
    let other_files = resources.files.named();
    match asset {
        Ok(asset) => Ok(Asset { other_files, warnings: resources.warnings, ..asset }),
        Err(cause) => Err(LoadError { other_files, ..cause.in_file(path) }),
    }
}

fn read(format: Format, bytes: &[u8], resources: &mut Resources<'_>) -> Result<Asset, LoadCause> {
    if let Some(feature) = format.missing_feature() {
        return Err(Cause::FeatureOff(feature).into());
    }
    let asset = match format {
        #[cfg(feature = "gltf")]
        Format::Gltf => formats::gltf::read(bytes, resources)?,
        #[cfg(feature = "obj")]
        Format::Obj => formats::obj::read(bytes, resources)?,
        #[cfg(feature = "ply")]
        Format::Ply => formats::ply::read(bytes, resources)?,
        #[cfg(feature = "3mf")]
        Format::ThreeMf => formats::threemf::read(bytes, resources)?,
        Format::Off => formats::off::read(bytes, resources)?,
        #[cfg(feature = "xyz")]
        Format::Xyz => formats::xyz::read(bytes, resources)?,
        _ => formats::stl::read(bytes, resources)?,
    };
    admit(asset.parts.len(), resources.limits.parts, "parts")?;
    Ok(asset)
}

fn note_files(format: Option<Format>, bytes: &[u8], resources: &mut Resources<'_>) {
    match format {
        #[cfg(feature = "gltf")]
        Some(Format::Gltf) => formats::gltf::note_uris(bytes, resources.files),
        #[cfg(feature = "obj")]
        Some(Format::Obj) => formats::obj::note_libraries(bytes, resources),
        #[cfg(feature = "ply")]
        Some(Format::Ply) => formats::ply::note_textures(bytes, resources.files),
        Some(Format::Stl | Format::ThreeMf | Format::Off | Format::Xyz) => {}
        _ => formats::note_mentioned_images(bytes, resources.files),
    }
}
