//! The sheet of keys and gestures.

use egui::{Align2, Context, Grid, RichText, ScrollArea, TextWrapMode, Ui, Window};

use super::bindings::{Binding, GENERAL, GROUPS, MOUSE};

pub(super) fn show(context: &Context, is_open: &mut bool) {
    let room = context.content_rect().size() - egui::vec2(32.0, 96.0);
    let window = Window::new("Mouse and keys").collapsible(false).fixed_size(room);
    window.anchor(Align2::CENTER_CENTER, [0.0, -12.0]).open(is_open).show(context, |ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        ScrollArea::both().show(ui, |ui| ui.horizontal_top(columns));
    });
}

fn columns(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 28.0;
    ui.vertical(|ui| {
        table(ui, "Mouse", MOUSE.iter().map(|&(gesture, effect)| (gesture.into(), effect)));
        table(ui, "General", rows(GENERAL));
        ui.label("Drop a file here to open it.");
    });
    for column in GROUPS.chunks(2) {
        ui.vertical(|ui| column.iter().for_each(|(title, keys)| table(ui, title, rows(keys))));
    }
}

fn rows(bindings: &[Binding]) -> impl Iterator<Item = (String, &'static str)> {
    bindings.iter().map(|binding| (binding.keys(), binding.label))
}

fn table(ui: &mut Ui, title: &str, rows: impl Iterator<Item = (String, &'static str)>) {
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
