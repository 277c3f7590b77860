//! The sheet of keys and gestures.

use std::iter::once;

use egui::style::ScrollStyle;
use egui::{Align2, Context, Grid, RichText, ScrollArea, TextWrapMode, Ui, Window};

use super::bindings::{Binding, GENERAL, GROUPS, MOUSE};

/// Room for the widest table.
const COLUMN_WIDTH: f32 = 360.0;

pub(super) fn show(context: &Context, is_open: &mut bool) {
    let room = context.content_rect().size() - egui::vec2(32.0, 96.0);
    let window = Window::new("Mouse and keys").collapsible(false).fixed_size(room);
    window.anchor(Align2::CENTER_CENTER, [0.0, -12.0]).open(is_open).show(context, |ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        ui.spacing_mut().scroll = ScrollStyle::solid();
        let count = ((room.x / COLUMN_WIDTH) as usize).max(1);
        ScrollArea::both().auto_shrink(false).show(ui, |ui| ui.columns(count, tables));
    });
}

/// Each table goes into the shortest column.
fn tables(columns: &mut [Ui]) {
    let mouse = MOUSE.iter().map(|&(gesture, effect)| (gesture.into(), effect)).collect();
    let keys = GROUPS.into_iter().chain([("General", GENERAL)]);
    for (title, rows) in once(("Mouse", mouse)).chain(keys.map(|(title, keys)| (title, rows(keys))))
    {
        if let Some(ui) = columns.iter_mut().min_by_key(|ui| ui.cursor().top() as i32) {
            table(ui, title, rows);
        }
    }
}

fn rows(bindings: &[Binding]) -> Vec<(String, &'static str)> {
    bindings.iter().map(|binding| (binding.keys(), binding.label)).collect()
}

fn table(ui: &mut Ui, title: &str, rows: Vec<(String, &str)>) {
    ui.label(RichText::new(title).size(16.0).color(ui.visuals().warn_fg_color));
    Grid::new(title).spacing([12.0, 2.0]).min_col_width(16.0).show(ui, |ui| {
        for (keys, effect) in rows {
            ui.strong(keys);
            ui.label(effect);
            ui.end_row();
        }
    });
    ui.add_space(10.0);
}
