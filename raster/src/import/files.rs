//! Finding the files that a model names, and no others.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::error::LoadCause;
use super::options::{Limits, Options, Reach, admit};

pub(super) fn read_file(path: &Path, limits: &Limits) -> Result<Vec<u8>, LoadCause> {
    let admit = |length| admit(length, limits.file_bytes, "bytes in the file");
    let file = File::open(path)?;
    let length = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    admit(length)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length).map_err(io::Error::from)?;
    // A pipe does not tell its length.
    file.take((limits.file_bytes as u64).saturating_add(1)).read_to_end(&mut bytes)?;
    admit(bytes.len())?;
    Ok(bytes)
}

/// The folder trees that a model may read from.
pub(super) struct Files {
    /// The model's own folder first. All are canonical.
    trees: Vec<PathBuf>,
    reach: Reach,
    /// Each file that a name has led to, or would have if it were there.
    pub(super) named: BTreeSet<PathBuf>,
    /// The entries of each folder that was listed, by their loose names.
    listings: HashMap<PathBuf, HashMap<String, OsString>>,
    /// The files of the trees by their loose names, once one was searched for.
    index: Option<HashMap<String, PathBuf>>,
}

impl Files {
    pub(super) fn new(model: Option<&Path>, options: &Options) -> Result<Self, LoadCause> {
        let model = model.map(std::path::absolute).transpose()?;
        let folder = model.as_deref().and_then(Path::parent).map(fs::canonicalize).transpose()?;
        let root = options.root.as_ref().map(|root| {
            let in_root =
                |e: io::Error| io::Error::new(e.kind(), format!("the root {root:?}: {e}"));
            fs::canonicalize(root).map_err(in_root)
        });
        let trees = folder.into_iter().chain(root.transpose()?).collect();
        Ok(Self {
            trees,
            reach: options.reach,
            named: BTreeSet::new(),
            listings: HashMap::new(),
            index: None,
        })
    }

    /// The regular file that `name` means, seen from `folder` or else from the model's.
    pub(super) fn find(
        &mut self,
        name: &[u8],
        folder: Option<&Path>,
    ) -> Result<PathBuf, LoadCause> {
        let name = String::from_utf8_lossy(name).trim_matches('"').replace('\\', "/");
        let name = name.strip_prefix("file://").unwrap_or(&name);
        let has_drive = matches!(name.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', ..]);
        if name.contains("://") && !has_drive {
            return Err(LoadCause::Url);
        }
        let home = self.trees.first().ok_or(LoadCause::Outside)?.clone();
        let steps: Vec<_> = name.split('/').filter(|step| !["", "."].contains(step)).collect();
        let path = if has_drive || name.starts_with('/') {
            self.find_exported(&home, &steps)
        } else {
            let folder = folder.unwrap_or(&home);
            let path = self.follow(folder, &steps);
            let path = path.or_else(|cause| self.follow(&home, &steps).or(Err(cause)));
            if let Err(LoadCause::Missing) = path {
                self.named.insert(folder.join(name));
            }
            path
        }?;
        self.named.insert(path.clone());
        Ok(path)
    }

    /// An absolute path is from the exporter's machine, so only its end can be trusted.
    fn find_exported(&mut self, home: &Path, steps: &[&str]) -> Result<PathBuf, LoadCause> {
        const MOST_STEPS: usize = 32;
        let mut ends = (steps.len().saturating_sub(MOST_STEPS)..steps.len()).map(|i| &steps[i..]);
        let found = self.follow(Path::new("/"), steps).ok();
        let found = found.or_else(|| ends.find_map(|end| self.follow(home, end).ok()));
        found.map(Ok).unwrap_or_else(|| {
            let index = self.index.get_or_insert_with(|| index_files(&self.trees));
            let path = steps.last().and_then(|name| index.get(&loose(name))).cloned();
            self.admit(&path.ok_or(match self.reach {
                Reach::OwnTrees => LoadCause::Outside,
                Reach::Anywhere => LoadCause::Missing,
            })?)
        })
    }

    fn follow(&mut self, folder: &Path, steps: &[&str]) -> Result<PathBuf, LoadCause> {
        let mut path = folder.to_owned();
        for &step in steps {
            if step == ".." {
                path.pop();
            } else if step.contains(':') && cfg!(windows) {
                return Err(LoadCause::Outside);
            } else if self.holds(&path) && !path.join(step).exists() {
                let listing = self.listings.entry(path.clone()).or_insert_with(|| {
                    let names = entries(&path).into_iter().map(|entry| entry.file_name());
                    names.map(|name| (loose(&name.to_string_lossy()), name)).collect()
                });
                path.push(listing.get(&loose(step)).ok_or(LoadCause::Missing)?);
            } else {
                path.push(step);
            }
        }
        self.admit(&path)
    }

    /// Checks before links are followed too, so that the answer says nothing of what lies outside.
    fn admit(&self, path: &Path) -> Result<PathBuf, LoadCause> {
        if !self.holds(path) {
            return Err(LoadCause::Outside);
        }
        match fs::canonicalize(path) {
            Ok(real) if !self.holds(&real) => Err(LoadCause::Outside),
            Ok(real) if real.is_file() => Ok(real),
            _ => Err(LoadCause::Missing),
        }
    }

    fn holds(&self, path: &Path) -> bool {
        self.reach == Reach::Anywhere || self.trees.iter().any(|tree| path.starts_with(tree))
    }
}

/// A name as Windows and macOS compare it.
fn loose(name: &str) -> String {
    name.to_lowercase()
}

/// Sorted, so that the same file is found on every machine.
fn entries(folder: &Path) -> Vec<fs::DirEntry> {
    let mut entries: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().collect();
    entries.sort_by_cached_key(fs::DirEntry::file_name);
    entries
}

/// The shallowest file of each name. It gives up on a large tree, such as a home folder.
fn index_files(trees: &[PathBuf]) -> HashMap<String, PathBuf> {
    const MOST_ENTRIES: usize = 20_000;
    let mut index = HashMap::new();
    for tree in trees {
        let (mut folders, mut seen) = (VecDeque::from([tree.clone()]), 0);
        while let Some(folder) = folders.pop_front().filter(|_| seen < MOST_ENTRIES) {
            for entry in entries(&folder) {
                seen += 1;
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    folders.push_back(entry.path());
                } else {
                    index
                        .entry(loose(&entry.file_name().to_string_lossy()))
                        .or_insert(entry.path());
                }
            }
        }
    }
    index
}
