//! Loops one piece of music at a time, and fades from each to the next.

use std::{sync::Arc, time::Duration};

use kira::{Tween, sound::static_sound::StaticSoundHandle, track::TrackHandle};
use ledge_format::{LevelSettings, Look, Name};
use ledge_project::Assets;

use super::{
    mixer::decibels,
    recording::{self, Recording},
};

/// What music is wanted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Music {
    /// Silence.
    #[default]
    None,
    /// That of the title and the menus.
    Title,
    /// That of a level's theme, or of the default theme if it has none.
    Theme(Name),
    /// The asset of that name. An empty one is silence.
    File(Name),
}

impl Music {
    /// What plays in a level with those settings, or with none on the title.
    pub fn of(look: &Look, level: Option<&LevelSettings>) -> Self {
        match level {
            Some(level) => {
                level.music.clone().or(look.music.clone()).map_or(Self::Theme(level.theme.clone()), Self::File)
            }
            None => look.title.music.clone().map_or(Self::Title, Self::File),
        }
    }
}

/// The music's half of a [`Mixer`](super::Mixer).
pub struct Jukebox {
    assets: Assets,
    track: TrackHandle,
    wanted: Music,
    revision: u64,
    playing: Option<(Arc<Recording>, StaticSoundHandle)>,
}

impl Jukebox {
    pub(super) fn new(assets: Assets, track: TrackHandle) -> Self {
        Self { revision: assets.revision(), assets, track, wanted: Music::None, playing: None }
    }

    /// Sets the loudness of the music, as a factor.
    pub fn set_gain(&mut self, gain: f32) {
        self.track.set_volume(decibels(gain), Tween::default());
    }

    /// Fades to `music`, unless that is what is playing. It waits while the file is decoded.
    pub fn play(&mut self, music: Music) {
        self.revision = self.assets.revision();
        let piece = |name: &str| recording::find(&self.assets, &format!("music/{name}"));
        let piece = match &music {
            Music::None => None,
            Music::File(name) => (!name.is_empty()).then(|| self.assets.get(name)).flatten(),
            Music::Title => piece("title"),
            Music::Theme(theme) => piece(theme).or_else(|| piece(&LevelSettings::default().theme)),
        };
        self.wanted = music;
        if piece.as_ref().map(Arc::as_ptr) == self.playing.as_ref().map(|(playing, _)| Arc::as_ptr(playing)) {
            return;
        }
        let over = |milliseconds| Tween { duration: Duration::from_millis(milliseconds), ..Tween::default() };
        if let Some((_, mut old)) = self.playing.take() {
            old.stop(over(1500));
        }
        self.playing = piece.and_then(|piece| {
            let handle = self.track.play(piece.0.loop_region(..).fade_in_tween(over(500))).ok()?;
            Some((piece, handle))
        });
    }

    /// Starts the music again if its file has changed.
    pub fn refresh(&mut self) {
        if self.revision != self.assets.revision() {
            self.play(self.wanted.clone());
        }
    }
}
