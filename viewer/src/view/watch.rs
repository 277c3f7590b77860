//! Noticing that files have changed on disk.

use std::collections::HashSet;
use std::path::{Path, PathBuf, absolute};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

/// How long files must be left alone to count as written.
const QUIET: Duration = Duration::from_millis(250);

pub(super) struct Watch {
    watcher: RecommendedWatcher,
    shared: Arc<Mutex<Shared>>,
}

#[derive(Default)]
struct Shared {
    /// The files, and the folders on the way to them.
    paths: HashSet<PathBuf>,
    due: Option<Instant>,
}

impl Watch {
    /// `wake` is called, on another thread, when a change begins.
    pub(super) fn new(wake: impl Fn() + Send + 'static) -> Result<Self> {
        let shared = Arc::default();
        let theirs = Arc::clone(&shared);
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let Ok(Event { kind, paths, .. }) = event else { return };
            let keeps_content =
                matches!(kind, EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(_)));
            let mut shared = lock(&theirs);
            let begins = !keeps_content
                && paths.iter().any(|path| shared.paths.contains(path))
                && shared.due.replace(Instant::now() + QUIET).is_none();
            drop(shared);
            if begins {
                wake();
            }
        })?;
        Ok(Self { watcher, shared })
    }

    /// Watches `files`, which need not exist. It is their folders that are watched, since many
    /// programs save by putting a new file in the old one's place.
    pub(super) fn add(&mut self, files: &[PathBuf]) -> Result<()> {
        // A link can change, and so can what it leads to.
        let entries: Vec<_> = files
            .iter()
            .flat_map(|file| [entry(file), file.canonicalize().ok()])
            .flatten()
            .collect();
        let paths = entries.iter().flat_map(|entry| entry.ancestors().map(Path::to_owned));
        lock(&self.shared).paths.extend(paths);
        let folders: HashSet<_> = entries.iter().filter_map(|entry| entry.parent()).collect();
        let watch = |folder| self.watcher.watch(folder, RecursiveMode::NonRecursive);
        Ok(folders.into_iter().try_for_each(watch)?)
    }

    /// When the files will have settled, if they have changed.
    pub(super) fn due(&self) -> Option<Instant> {
        lock(&self.shared).due
    }

    /// Whether a file has changed and since settled. Each change is told once.
    pub(super) fn take_change(&self, now: Instant) -> bool {
        lock(&self.shared).due.take_if(|due| *due <= now).is_some()
    }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The last step towards `file` that starts in a folder which exists, as events will spell it.
fn entry(file: &Path) -> Option<PathBuf> {
    let in_real_folder =
        |step: &Path| Some(step.parent()?.canonicalize().ok()?.join(step.file_name()?));
    absolute(file).ok()?.ancestors().find_map(in_real_folder)
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn only_a_change_of_content_wakes() {
        let folder = tempfile::tempdir().unwrap();
        let [model, log] = ["a.obj", "log.txt"].map(|name| folder.path().join(name));
        fs::write(&model, "").unwrap();
        let (sender, wakes) = channel();
        let mut watch = Watch::new(move || _ = sender.send(())).unwrap();
        watch.add(std::slice::from_ref(&model)).unwrap();

        fs::write(log, "a neighbour").unwrap();
        fs::read(&model).unwrap();
        fs::set_permissions(&model, fs::metadata(&model).unwrap().permissions()).unwrap();
        assert!(wakes.recv_timeout(QUIET).is_err());
        fs::write(&model, "v 0 0 0").unwrap();
        assert_eq!(wakes.recv_timeout(Duration::from_secs(60)), Ok(()));
    }
}
