//! Finding the files that a model names, and no others.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::{io, mem};

use super::resolver::{Reference, Resolver, loose};
use crate::error::LoadCause;
use crate::options::{Limits, Options, Reach, read_file};
use crate::output::destination;

/// The folder trees that a model may read from.
pub(crate) struct Folder {
    /// The model's own folder first. All are canonical.
    trees: Vec<PathBuf>,
    reach: Reach,
    /// Each file that a name has led to, or would have if it were there.
    named: BTreeSet<PathBuf>,
    /// The entries of each folder that was listed, by their loose names.
    listings: HashMap<PathBuf, HashMap<String, OsString>>,
    /// The files of the trees by their loose names, once one was searched for.
    index: Option<HashMap<String, PathBuf>>,
}

impl Resolver for Folder {
    fn find(&mut self, name: &[u8], folder: Option<&Path>) -> Result<PathBuf, LoadCause> {
        let reference = Reference::parse(name)?;
        let home = self.trees.first().ok_or(LoadCause::Outside)?.clone();
        let (steps, folder) = (reference.steps(), folder.unwrap_or(&home));
        let path = if reference.is_absolute {
            self.find_exported(&home, &steps)
        } else {
            let path = self.follow(folder, &steps);
            path.or_else(|cause| self.follow(&home, &steps).or(Err(cause)))
        };
        match &path {
            Ok(path) => _ = self.named.insert(path.clone()),
            Err(LoadCause::Missing) if !reference.is_absolute => {
                let place = folder.join(&reference.text);
                self.named.insert(destination(&place).unwrap_or(place));
            }
            Err(_) => {}
        }
        path
    }

    fn note(&mut self, name: &[u8], folder: Option<&Path>) -> Option<PathBuf> {
        let within_reach = self.find(name, folder);
        let is_within_reach = within_reach.is_ok();
        let reach = mem::replace(&mut self.reach, Reach::Anywhere);
        let path = within_reach.or_else(|_| self.find(name, folder));
        self.reach = reach;
        let namesake = if is_within_reach { None } else { self.find_namesake(name) };
        path.ok().or(namesake)
    }

    fn find_namesake(&mut self, name: &[u8]) -> Option<PathBuf> {
        let path = self.by_file_name(Reference::parse(name).ok()?.steps().last()?)?;
        let path = self.admit(&path).ok()?;
        self.named.insert(path.clone());
        Some(path)
    }

    fn read(&self, path: &Path, limits: &Limits) -> Result<Vec<u8>, LoadCause> {
        read_file(path, limits)
    }

    fn named(&self) -> Vec<PathBuf> {
        self.named.iter().cloned().collect()
    }
}

impl Folder {
    pub(crate) fn new(model: Option<&Path>, options: &Options) -> Result<Self, LoadCause> {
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

    /// An absolute path is from the exporter's machine, so only its end can be trusted.
    fn find_exported(&mut self, home: &Path, steps: &[&str]) -> Result<PathBuf, LoadCause> {
        const MOST_STEPS: usize = 32;
        let mut ends = (steps.len().saturating_sub(MOST_STEPS)..steps.len()).map(|i| &steps[i..]);
        let found = self.follow(Path::new("/"), steps).ok();
        let found = found.or_else(|| ends.find_map(|end| self.follow(home, end).ok()));
        found.map(Ok).unwrap_or_else(|| {
            let path = steps.last().and_then(|name| self.by_file_name(name));
            self.admit(&path.ok_or(match self.reach {
                Reach::OwnTrees => LoadCause::Outside,
                Reach::Anywhere => LoadCause::Missing,
            })?)
        })
    }

    fn by_file_name(&mut self, name: &str) -> Option<PathBuf> {
        self.index.get_or_insert_with(|| index_files(&self.trees)).get(&loose(name)).cloned()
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
                    names.map(|name| (loose(&name), name)).collect()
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
                    index.entry(loose(entry.file_name())).or_insert(entry.path());
                }
            }
        }
    }
    index
}
