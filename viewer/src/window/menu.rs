//! The pop-up menu.

use egui::containers::menu::menu_style;
use egui::style::ScrollStyle;
use egui::{Align, Button, Context, Id, LayerId, Layout, Popup, PopupKind, Pos2, ScrollArea, Ui};

use super::bindings::{Binding, Command, GENERAL, GROUPS};
use crate::demos::DEMOS;

/// Shows the menu if it has a place, and gives what was chosen. Closing it takes its place away.
pub(super) fn show(
    context: &Context,
    place: &mut Option<Pos2>,
    caption: impl Fn(&Binding) -> String,
) -> Option<Command> {
    let (mut is_open, mut chosen) = (true, None);
    let popup = Popup::new(Id::new("menu"), context.clone(), (*place)?, LayerId::background())
        .kind(PopupKind::Menu)
        .layout(Layout::top_down_justified(Align::Min))
        .style(menu_style);
    popup.open_bool(&mut is_open).show(|ui| {
        for (title, bindings) in GROUPS {
            ui.menu_button(title, |ui| items(ui, bindings, &caption, &mut chosen));
        }
        ui.menu_button("Demos", |ui| {
            // At half the window's height it fits above or below, and so never covers its parent.
            let height = context.content_rect().height() / 2.0 - 16.0;
            ui.spacing_mut().scroll = ScrollStyle::solid();
            ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, |ui| {
                for &(name, _) in DEMOS {
                    if ui.button(name).clicked() {
                        chosen = Some(Command::Demo(name));
                    }
                }
            });
        });
        ui.separator();
        items(ui, GENERAL, &caption, &mut chosen);
    });
    place.take_if(|_| !is_open || chosen.is_some());
    chosen
}

fn items(
    ui: &mut Ui,
    bindings: &[Binding],
    caption: impl Fn(&Binding) -> String,
    chosen: &mut Option<Command>,
) {
    for binding in bindings {
        if ui.add(Button::new(caption(binding)).shortcut_text(binding.keys())).clicked() {
            *chosen = Some(binding.command);
        }
    }
}
