//! Files that the caller holds, as a browser or an archive gives them.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::resolver::{Reference, Resolver, loose};
use crate::error::LoadCause;
use crate::options::{Limits, admit};

pub(crate) struct InMemory<'a> {
    /// By their loose paths.
    files: HashMap<PathBuf, (&'a str, &'a [u8])>,
    /// The loose path of the first file with each loose name.
    by_name: HashMap<PathBuf, PathBuf>,
    home: PathBuf,
    named: BTreeSet<PathBuf>,
}

impl<'a> InMemory<'a> {
    pub(crate) fn new(model: &str, given: impl Iterator<Item = (&'a str, &'a [u8])>) -> Self {
        let (mut files, mut by_name) = (HashMap::new(), HashMap::new());
        for (name, bytes) in given {
            let path = Self::key(name);
            by_name.entry(path.file_name().unwrap_or_default().into()).or_insert(path.clone());
            files.entry(path).or_insert((name, bytes));
        }
        let mut home = Self::key(model);
        home.pop();
        Self { files, by_name, home, named: BTreeSet::new() }
    }

    /// The loose path of a name.
    pub(crate) fn key(name: &str) -> PathBuf {
        follow(Path::new(""), name.split(['/', '\\']).filter(|step| !["", "."].contains(step)))
    }
}

fn follow<'a>(folder: &Path, steps: impl IntoIterator<Item = &'a str>) -> PathBuf {
    let mut path = folder.to_owned();
    for step in steps {
        if step == ".." {
            path.pop();
        } else {
            path.push(loose(step));
        }
    }
    path
}

impl Resolver for InMemory<'_> {
    /// Files that were picked or dropped have lost their folders, so a file's own name is enough.
    fn find(&mut self, name: &[u8], folder: Option<&Path>) -> Result<PathBuf, LoadCause> {
        let mut path = follow(folder.unwrap_or(&self.home), Reference::parse(name)?.steps());
        if !self.files.contains_key(&path) {
            let name = Path::new(path.file_name().unwrap_or_default());
            path = self.by_name.get(name).ok_or(LoadCause::Missing)?.clone();
        }
        self.named.insert(self.files[&path].0.into());
        Ok(path)
    }

    fn read(&self, path: &Path, limits: &Limits) -> Result<Vec<u8>, LoadCause> {
        let (_, bytes) = self.files.get(path).ok_or(LoadCause::Missing)?;
        admit(bytes.len(), limits.file_bytes, "bytes in the file")?;
        Ok(bytes.to_vec())
    }

    fn named(&self) -> Vec<PathBuf> {
        self.named.iter().cloned().collect()
    }
}
