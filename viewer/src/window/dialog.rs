//! The dialog that opens models and environments.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Align2, Context};
use egui_file_dialog::{DialogState, FileDialog};
use uvn_raster::import::Format;

use crate::model::has_extension;

pub(super) struct Dialog(FileDialog);

impl Dialog {
    pub(super) fn new() -> Self {
        const KNOWN: &str = "Models and environments";
        let is_known = |file: &Path| is_environment(file) || Format::from_extension(file).is_some();
        let mut dialog = FileDialog::new()
            .title("Open")
            .anchor(Align2::CENTER_CENTER, [0.0; 2])
            .add_file_filter(KNOWN, Arc::new(is_known))
            .default_file_filter(KNOWN);
        dialog.config_mut().show_new_folder_button = false;
        Self(dialog)
    }

    pub(super) fn open(&mut self) {
        self.0.pick_multiple();
    }

    pub(super) fn is_open(&self) -> bool {
        *self.0.state() == DialogState::Open
    }

    /// Shows it if it is open, and gives the files and folders once they are chosen.
    pub(super) fn show(&mut self, context: &Context) -> Vec<PathBuf> {
        self.0.update(context);
        self.0.take_picked_multiple().unwrap_or_default()
    }
}

pub(super) fn is_environment(file: &Path) -> bool {
    has_extension(file, &["hdr"])
}
