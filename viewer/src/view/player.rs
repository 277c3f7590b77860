//! Playing a model's animations, each round and round.

use std::time::Instant;

use anyhow::Result;
use uvn_raster::import::{Animation, Key};

use super::stage::Stage;

#[derive(Default)]
pub(super) struct Player {
    pub(super) is_running: bool,
    last_frame: Option<Instant>,
}

impl Player {
    /// The seconds since the last frame, if it has been running since then.
    pub(super) fn tick(&mut self, now: Instant) -> Option<f64> {
        let last = std::mem::replace(&mut self.last_frame, self.is_running.then_some(now));
        last.filter(|_| self.is_running).map(|last| (now - last).as_secs_f64())
    }
}

impl Stage {
    /// Goes on in the current animation, or else starts the first. Tells whether there is any.
    pub(super) fn advance(&mut self, seconds: f64) -> Result<bool> {
        let (key, time) = self.moment.clone().unwrap_or((Key::Index(0), 0.0));
        let Ok(duration) = self.scene.animation(&key).map(Animation::duration) else {
            return Ok(false);
        };
        let time = if duration > 0.0 { (time + seconds).rem_euclid(duration) } else { 0.0 };
        self.pose(Some((key, time))).map(|()| true)
    }

    /// Goes to a time of the current animation, or else of the first.
    pub(super) fn seek(&mut self, time: f64) -> Result<()> {
        let key = self.moment.clone().map_or(Key::Index(0), |(key, _)| key);
        self.pose(Some((key, time)))
    }

    /// Goes to the start of the next animation, and after the last to the first.
    pub(super) fn next_animation(&mut self) -> Result<()> {
        let assets = || self.scene.models.iter().map(|model| model.asset());
        let count = assets().map(|asset| asset.animations.len()).max().unwrap_or(0);
        let key = self.moment.as_ref().map(|(key, _)| key);
        let current = key.and_then(|key| assets().find_map(|asset| asset.find_animation(key).ok()));
        match current.map_or(0, |index| index + 1).checked_rem(count) {
            Some(next) => self.pose(Some((Key::Index(next), 0.0))),
            None => Ok(()),
        }
    }

    /// The current animation, in words.
    pub(super) fn animation_name(&self) -> String {
        let Some((key, _)) = &self.moment else { return "none".into() };
        let name = self.scene.animation(key).map_or("", |animation| &animation.name);
        if name.is_empty() {
            key.to_string()
        } else {
            uvn_raster::import::internal::plain_text(name)
        }
    }
}
