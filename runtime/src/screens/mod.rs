//! The screens that lie on the stack, and what can be chosen on them.

mod draw;
mod pages;

use ledge_stage::input::Action;
use ledge_stage::saves::LevelRecord;

pub(crate) use draw::{HINT_HEIGHT, Hit, draw_page};
pub(crate) use pages::Facts;

/// One screen. Only the top one of the stack takes input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    /// The game's name and the way in.
    Title,
    /// The game's levels.
    LevelSelect,
    /// A level being played.
    Play,
    /// Over play, which stands still.
    Pause,
    /// Over the title or the pause.
    Options,
    /// The bindings, over the options.
    Controls,
    /// Waits for the new control of this action.
    Rebind(Action),
    /// The result of a win.
    LevelComplete {
        /// This run.
        run: LevelRecord,
        /// The best results before it.
        best_before: Option<LevelRecord>,
    },
    /// The last life is lost.
    GameOver,
    /// The last level is won.
    Ending,
}

/// What choosing a row does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Open(Screen),
    Back,
    /// Goes there behind a wipe.
    Travel(Destination),
    FromCheckpoint,
    Change(Setting),
    ResetControls,
    Quit,
}

/// Where a wipe leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    /// The game's level of this index.
    Level(usize),
    /// Where the player came into the level being played.
    Again,
    /// The far side of the doorway that the player has reached.
    Beyond,
    /// Where the last doorway of the saved game led.
    Resume,
    Title,
    Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    FullScreen,
    HighQuality,
    Shake,
    Flashing,
    MasterVolume,
    MusicVolume,
    EffectsVolume,
}

/// What a menu screen says and offers. It is made afresh from the game's state whenever it is needed.
#[derive(Clone, Debug)]
pub struct Page {
    /// Its heading.
    pub heading: String,
    /// A line under the heading.
    pub note: String,
    /// Results, side by side.
    pub figures: Vec<Figure>,
    /// What can be chosen.
    pub rows: Vec<Row>,
}

/// One result on a page.
#[derive(Clone, Debug)]
pub struct Figure {
    /// What it measures.
    pub label: String,
    /// The result.
    pub value: String,
    /// Whether it is something to be proud of.
    pub shines: bool,
}

/// One row of a menu.
#[derive(Clone, Debug)]
pub struct Row {
    /// What it says.
    pub label: String,
    pub(crate) detail: Detail,
    /// `None` for a row that cannot be chosen.
    pub(crate) choice: Option<Choice>,
}

impl Row {
    pub(crate) fn is_slider(&self) -> bool {
        matches!(self.detail, Detail::Slider(_))
    }
}

/// What stands at the right of a row.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Detail {
    Nothing,
    /// Up to two columns of text.
    Columns([String; 2]),
    Switch(bool),
    /// A share in percent.
    Slider(u8),
    Record(LevelRecord),
}
