//! From egui's events to gestures and commands.

use std::time::Instant;

use anyhow::Result;
use egui::{Context, Event, Key, Modifiers, MouseWheelUnit, Order, PointerButton, Pos2, Vec2};
use uvn_raster::kernel::algebra::{Point2, Screen};

use super::Interface;
use crate::view::{Button, Click, Held};
use crate::window::bindings::{self, Command};

impl Interface {
    pub(super) fn take_input(&mut self, now: Instant) -> Result<()> {
        let (mut events, dropped) =
            self.context.input(|input| (input.events.clone(), input.raw.dropped_files.clone()));
        // Of moves in a row only the last counts, or a slow frame would make the next one slower.
        events.retain(|event| !matches!(event, Event::MouseMoved(_)));
        events.dedup_by(|later, earlier| {
            let both_move =
                matches!([&*later, &*earlier], [Event::PointerMoved(_), Event::PointerMoved(_)]);
            if both_move {
                std::mem::swap(later, earlier);
            }
            both_move
        });
        for event in events {
            let outcome = self.take_event(event, now);
            self.note(outcome);
        }
        self.open(dropped.into_iter().filter_map(|file| file.path).collect())
    }

    fn take_event(&mut self, event: Event, now: Instant) -> Result<()> {
        match event {
            Event::PointerMoved(at) => {
                self.pointer.move_to(&mut self.viewer, pixel(at, &self.context))?
            }
            Event::PointerButton { pos, button, pressed, modifiers } => {
                let button = match button {
                    PointerButton::Primary => Button::Left,
                    PointerButton::Secondary => Button::Right,
                    _ => Button::Middle,
                };
                if pressed && self.is_over_the_view(Some(pos)) {
                    self.notice.take_if(|notice| notice.is_error());
                    self.pointer.press(button, held(modifiers));
                } else if !pressed
                    && self.pointer.release(&mut self.viewer, button, now)? == Click::OpenMenu
                {
                    self.menu = Some(pos);
                }
            }
            Event::MouseWheel { unit, delta, modifiers } => {
                self.wheel(notches(unit, delta), held(modifiers))?
            }
            Event::Zoom(pinch) => self.wheel(7.0 * (pinch - 1.0), Held::Nothing)?,
            Event::WindowFocused(false) => self.pointer.cancel(),
            Event::Key { .. } if self.dialog.is_open() || is_typing(&self.context) => {}
            Event::Key { key: Key::Escape, pressed: true, repeat: false, .. } => {
                let was_covered = self.menu.take().is_some()
                    || std::mem::take(&mut self.shows_help)
                    || std::mem::take(&mut self.shows_panel);
                self.wants_to_quit |= !was_covered;
            }
            Event::Key { key, pressed: true, repeat, modifiers, .. } if !modifiers.alt => {
                let repeats =
                    |command| matches!(command, Command::View(action) if action.is_step());
                let binding = bindings::find(
                    key,
                    if modifiers.command { Held::Control } else { held(modifiers) },
                );
                if let Some(binding) = binding.filter(|binding| !repeat || repeats(binding.command))
                {
                    self.menu = None;
                    self.run(binding.command, now)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn wheel(&mut self, notches: f32, held: Held) -> Result<()> {
        if !self.is_over_the_view(self.context.pointer_latest_pos()) {
            return Ok(());
        }
        self.pointer.wheel(&mut self.viewer, notches.into(), held)
    }

    fn is_over_the_view(&self, at: Option<Pos2>) -> bool {
        let layer = at.and_then(|at| self.context.layer_id_at(at));
        self.menu.is_none() && layer.is_none_or(|layer| layer.order == Order::Background)
    }
}

fn pixel(at: Pos2, context: &Context) -> Point2<Screen> {
    let at = at * context.pixels_per_point();
    Point2::new(at.x.into(), at.y.into())
}

fn held(modifiers: Modifiers) -> Held {
    match modifiers {
        Modifiers { shift: true, .. } => Held::Shift,
        Modifiers { ctrl: true, .. } | Modifiers { command: true, .. } => Held::Control,
        _ => Held::Nothing,
    }
}

fn notches(unit: MouseWheelUnit, delta: Vec2) -> f32 {
    if unit == MouseWheelUnit::Point { delta.y / 40.0 } else { delta.y }
}

fn is_typing(context: &Context) -> bool {
    let focused = context.memory(egui::Memory::focused);
    focused.is_some_and(|id| egui::TextEdit::load_state(context, id).is_some())
}
