//! Sound effects and music. They follow the simulation's events and never touch it.

mod cue;
mod jukebox;
mod mixer;
mod recording;
mod voices;

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    thread,
    time::{Duration, Instant},
};

pub use cue::{Blip, Cue};
pub use jukebox::{Jukebox, Music};
use kira::DefaultBackend;
use ledge_project::Assets;
use ledge_render::View;
use ledge_sim::{Event, World};
pub use mixer::{CEILING, Mixer};
pub use recording::check;
use serde::{Deserialize, Serialize};
pub use voices::{MOST_VOICES, Voices};

/// An effect that waited longer than this, as while the device opened, no longer matches the picture.
const STALE: Duration = Duration::from_millis(250);

/// The player's volume sliders, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Volumes {
    /// Everything.
    pub master: f32,
    /// The music.
    pub music: f32,
    /// The effects.
    pub effects: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, music: 0.7, effects: 1.0 }
    }
}

impl Volumes {
    /// The factors for the music and for the effects. A slider is squared, so that its steps sound even.
    pub fn gains(self) -> [f32; 2] {
        let gain = |slider: f32| if slider > 0.0 { slider.min(1.0).powi(2) } else { 0.0 };
        [self.music, self.effects].map(|slider| gain(self.master) * gain(slider))
    }
}

enum Order<T> {
    Play(T),
    SetGain(f32),
}

/// The game's sound. Opening the device and decoding happen on its own threads, so no call waits.
/// With no device, it is silent.
pub struct Sound {
    effects: Sender<Order<(Cue, Instant)>>,
    music: Sender<Order<Music>>,
    wanted: Music,
}

impl Sound {
    /// Plays the sounds of `assets`, and reloads them as they change.
    pub fn new(assets: Assets) -> Self {
        let ((effects, effect_orders), (music, music_orders)) = (channel(), channel());
        let sound = Self { effects, music, wanted: Music::None };
        sound.set_volumes(Volumes::default());
        // Without its thread, too, the game goes on in silence.
        let _ = thread::Builder::new().name("sound".into()).spawn(move || serve(&assets, effect_orders, music_orders));
        sound
    }

    /// Plays nothing, and opens no device.
    pub fn silent() -> Self {
        Self { effects: channel().0, music: channel().0, wanted: Music::None }
    }

    /// Plays the events of one tick, as heard by someone who sees `view`.
    pub fn play(&self, world: &World, events: &[Event], view: View) {
        let mut cues = Cue::of_tick(world, events, view);
        cues.sort_by(|a, b| b.vital.cmp(&a.vital).then(b.gain.total_cmp(&a.gain)));
        cues.into_iter().take(MOST_VOICES).for_each(|cue| self.cue(cue));
    }

    /// Plays a sound of a menu.
    pub fn blip(&self, blip: Blip) {
        self.cue(blip.into());
    }

    fn cue(&self, cue: Cue) {
        let _ = self.effects.send(Order::Play((cue, Instant::now())));
    }

    /// Fades to that music, unless it is already playing.
    pub fn music(&mut self, music: Music) {
        if self.wanted != music {
            self.wanted = music.clone();
            let _ = self.music.send(Order::Play(music));
        }
    }

    /// Sets the volumes.
    pub fn set_volumes(&self, volumes: Volumes) {
        let [music, effects] = volumes.gains();
        let _ = (self.music.send(Order::SetGain(music)), self.effects.send(Order::SetGain(effects)));
    }
}

/// Carries out orders until the [`Sound`] is dropped.
fn serve(assets: &Assets, effects: Receiver<Order<(Cue, Instant)>>, music: Receiver<Order<Music>>) {
    // ALSA would print a page of complaints where there is no device. This keeps them in a buffer.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    let Some(Mixer { manager: _device, mut voices, mut jukebox }) = Mixer::<DefaultBackend>::open(assets) else {
        return;
    };
    // Music is slow to decode, and effects must not wait for it.
    let _ = thread::Builder::new().name("music".into()).spawn(move || {
        loop {
            match music.recv_timeout(STALE) {
                Ok(Order::Play(music)) => jukebox.play(music),
                Ok(Order::SetGain(gain)) => jukebox.set_gain(gain),
                Err(RecvTimeoutError::Timeout) => jukebox.refresh(),
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    });
    for order in effects {
        match order {
            Order::Play((cue, sent)) if sent.elapsed() < STALE => voices.play(cue),
            Order::Play(_) => {}
            Order::SetGain(gain) => voices.set_gain(gain),
        }
    }
}
