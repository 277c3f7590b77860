//! What each model's files are called.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::options::Render;
use crate::model::{has_extension, stem};
use crate::report::Usage;

/// The files of one model.
pub(super) struct Names {
    picture: PathBuf,
    /// For depth, ids, objects and normals.
    arrays: [Option<PathBuf>; 4],
    /// How many views there are, if they are numbered.
    views: Option<usize>,
}

impl Names {
    pub(super) fn picture(&self, view: usize) -> PathBuf {
        self.numbered(&self.picture, view)
    }

    pub(super) fn number(&mut self, views: usize) {
        self.views = Some(views);
    }

    /// Every file that will be written.
    pub(super) fn all(&self) -> impl Iterator<Item = PathBuf> {
        let of_view = |view| self.arrays(view).into_iter().flatten().chain([self.picture(view)]);
        (0..self.views.unwrap_or(1)).flat_map(of_view)
    }

    pub(super) fn arrays(&self, view: usize) -> [Option<PathBuf>; 4] {
        self.arrays.each_ref().map(|path| Some(self.numbered(path.as_ref()?, view)))
    }

    fn numbered(&self, path: &Path, view: usize) -> PathBuf {
        let Some(views) = self.views else { return path.into() };
        let digits = (views - 1).to_string().len().max(3);
        let stem =
            joined([path.file_stem().unwrap_or_default(), format!("{view:0digits$}").as_ref()]);
        path.with_file_name(stem).with_added_extension(path.extension().unwrap_or_default())
    }
}

/// What kind of output was asked for.
pub(super) struct Layout<'a> {
    output: &'a Path,
    arrays: [Option<&'a PathBuf>; 4],
    format: &'a str,
    is_folder: bool,
    pub(super) is_batch: bool,
}

impl<'a> Layout<'a> {
    pub(super) fn of(options: &'a Render) -> Result<Self> {
        let (output, arrays) = (&options.output, options.arrays.paths());
        let is_batch = options.models.len() > 1 || options.models[0].is_dir();
        let is_picture =
            has_extension(output, &["png", "jpg", "jpeg", "webp", "svg"]) && !output.is_dir();
        let is_picture = is_picture || is_standard_output(output);
        ensure!(
            !is_standard_output(output)
                || !(is_batch || options.json || options.views.are_numbered()),
            Usage("standard output takes one picture, and no JSON beside it")
        );
        let is_folder =
            !is_picture && (is_batch || output.is_dir() || output.extension().is_none());
        ensure!(
            is_picture || is_folder,
            Usage("the output must be a .png, .jpg, .webp or .svg file, or a folder")
        );
        ensure!(is_folder || !is_batch, Usage("many models need a folder as the output"));

        let wanted = || arrays.iter().flatten();
        ensure!(
            wanted().all(|path| has_extension(path, &["npy", "png"])),
            Usage("an array's file must end in .npy or .png")
        );
        let normals = options.arrays.normals.as_ref();
        ensure!(
            normals.is_none_or(|path| has_extension(path, &["npy"])),
            Usage("the file of normals must end in .npy")
        );
        let key = |path: &&PathBuf| {
            if is_batch { path.file_name().map(Into::into) } else { std::path::absolute(path).ok() }
        };
        let distinct: HashSet<_> = wanted().map(key).collect();
        ensure!(distinct.len() == wanted().count(), Usage("two arrays have the same file name"));
        ensure!(!distinct.contains(&key(&output)), Usage("an array has the picture's file name"));
        Ok(Self { output, format: &options.format, arrays, is_folder, is_batch })
    }

    /// For each model, names that no other shares. Makes the output folder if there is to be one.
    pub(super) fn names(&self, models: &[PathBuf]) -> Result<Vec<Names>> {
        let Self { output, format, arrays, is_folder, is_batch } = *self;
        if is_folder {
            std::fs::create_dir_all(output)
                .with_context(|| format!("cannot make the folder {output:?}"))?;
        }
        let names = unique_stems(models).into_iter().map(|stem| {
            let own = |ending: &OsStr| output.join(&stem).with_added_extension(ending);
            let array = |path: &PathBuf| {
                if is_batch { path.file_name().map(own) } else { Some(path.clone()) }
            };
            Names {
                picture: if is_folder { own(format.as_ref()) } else { output.into() },
                arrays: arrays.map(|path| array(path?)),
                views: None,
            }
        });
        Ok(names.collect())
    }
}

pub(super) fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
}

/// A model's own stem; where two share one, its folder, stem and extension; and failing that a number.
fn unique_stems(models: &[PathBuf]) -> Vec<OsString> {
    // Many file systems ignore letter case.
    let key = |name: &OsStr| name.to_string_lossy().to_lowercase();
    let mut uses = HashMap::<_, usize>::new();
    models.iter().for_each(|model| *uses.entry(key(stem(model))).or_default() += 1);

    let mut taken = uses.clone();
    let unique = |model: &PathBuf| {
        if uses[&key(stem(model))] == 1 {
            return stem(model).into();
        }
        let folder = model.parent().and_then(Path::file_name);
        let long = joined(folder.into_iter().chain([stem(model)]).chain(model.extension()));
        let mut name = long.clone();
        while taken.contains_key(&key(&name)) {
            let count = taken.entry(key(&long)).or_default();
            *count += 1;
            name = joined([&*long, count.to_string().as_ref()]);
        }
        taken.insert(key(&name), 1);
        name
    };
    models.iter().map(unique).collect()
}

fn joined<'a>(parts: impl IntoIterator<Item = &'a OsStr>) -> OsString {
    parts.into_iter().collect::<Vec<_>>().join("-".as_ref())
}
