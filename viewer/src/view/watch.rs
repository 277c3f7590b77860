//! Noticing that files have changed on disk.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use anyhow::Result;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

/// How long files must be left alone to count as written.
const QUIET: Duration = Duration::from_millis(250);

pub(super) struct Watch {
    watcher: RecommendedWatcher,
    events: Receiver<PathBuf>,
    files: HashSet<PathBuf>,
    /// When the files will have settled, if they have changed.
    pub(super) due: Option<Instant>,
}

impl Watch {
    /// `wake` is called, on another thread, when there may be news.
    pub(super) fn new(wake: impl Fn() + Send + 'static) -> Result<Self> {
        let (sender, events) = channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // Our own reading is an event too.
            let changes = event.into_iter().filter(|event| !event.kind.is_access());
            for path in changes.flat_map(|event| event.paths) {
                let _ = sender.send(path).map(|()| wake());
            }
        })?;
        Ok(Self { watcher, events, files: HashSet::new(), due: None })
    }

    /// Watches those of `files` that exist. It is their folders that are watched, since many
    /// programs save by putting a new file in the old one's place.
    pub(super) fn add(&mut self, files: &[PathBuf]) -> Result<()> {
        self.files.extend(
            files.iter().flat_map(|file| file.canonicalize()).filter(|file| file.is_file()),
        );
        let folders: HashSet<_> = self.files.iter().filter_map(|file| file.parent()).collect();
        Ok(folders
            .iter()
            .try_for_each(|folder| self.watcher.watch(folder, RecursiveMode::NonRecursive))?)
    }

    /// Whether a file has changed and since settled. Each change is told once.
    pub(super) fn take_change(&mut self, now: Instant) -> bool {
        if self.events.try_iter().filter(|path| self.files.contains(path)).count() > 0 {
            self.due = Some(now + QUIET);
        }
        self.due.take_if(|due| *due <= now).is_some()
    }
}
