//! Frame-by-frame animation from a PNG grid or an Aseprite file.

use super::Action;
use crate::{Name, Pair, Size, entity::Facing, record, schema::Meaning};

record! {
    /// The frames that show one character, entity or effect.
    pub struct Sprite {
        /// Whether nothing is drawn for it.
        hidden: bool = false,
        /// A PNG sheet or an Aseprite file, among the game's assets.
        image: Option<Name> = None => meaning(Meaning::Image),
        /// The size of one frame in the sheet's grid, if not the whole picture.
        frame_size: Option<Size> = None => within(1..=8192, "pixels"),
        /// The border round the whole grid.
        margin: u32 = 0 => within(0..=1024, "pixels"),
        /// The gap between two frames.
        spacing: u32 = 0 => within(0..=1024, "pixels"),
        /// The point that lies at its feet, or at the middle of what floats, from a frame's top left.
        pivot: Option<Pair> = None => within(-8192.0..=8192.0, "pixels"),
        /// Which way it looks as it was drawn.
        faces: Facing = Facing::Right,
        /// How many of its pixels make one tile, if not as many as the game's.
        pixels_per_tile: Option<u32> = None => within(1..=1024, "pixels"),
        /// Whether it shines by itself, whatever the light.
        glows: bool = false,
        /// Its animations. An action that has none here takes the Aseprite tag that is named like it.
        clips: Vec<Clip> = Vec::new(),
    }

    /// The animation of one action. With no image, tag or frames, the action has no animation of its own.
    pub struct Clip {
        /// When it plays.
        action: Action,
        /// A file of its own, which is cut like the sprite's.
        image: Option<Name> = None => meaning(Meaning::Image),
        /// The Aseprite tag whose frames it plays, in the tag's direction.
        tag: Option<Name> = None,
        /// Its frames if it has no tag, counted from 0, row by row. With none, it plays all those of its own file.
        frames: Vec<u32> = Vec::new(),
        /// How long each frame shows, if not as long as Aseprite says, or else a tenth of a second.
        seconds: Option<f64> = None => within(0.01..=60.0, "s"),
        /// Whether it holds its last frame and does not loop, if not as the action or the tag has it.
        once: Option<bool> = None,
    }
}

impl Sprite {
    /// Whether it takes the place of the built-in picture.
    pub fn replaces(&self) -> bool {
        self.hidden || self.images().next().is_some()
    }

    /// The files that it names.
    pub fn images(&self) -> impl Iterator<Item = &Name> {
        self.image
            .iter()
            .chain(self.clips.iter().filter_map(|clip| clip.image.as_ref()))
            .filter(|name| !name.is_empty())
    }

    /// The clip that it states for `action`.
    pub fn clip(&self, action: Action) -> Option<&Clip> {
        self.clips.iter().find(|clip| clip.action == action)
    }

    /// States `clip`, in place of any other for its action.
    pub fn set_clip(&mut self, clip: Clip) {
        self.clips.retain(|other| other.action != clip.action);
        self.clips.insert(self.clips.partition_point(|other| other.action < clip.action), clip);
    }
}
