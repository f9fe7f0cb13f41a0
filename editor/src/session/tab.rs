//! One open level, and how it stands to its file.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use ledge_format::{
    Area, Cell, Edit, Game, Glyph, Level, Name, Problem, Size,
    entity::{Exit, Start},
};
use ledge_project::{FileError, LevelEntry};

use super::{Camera, Incoming};
use crate::{
    document::{Document, Moment},
    names,
    timeline::Preview,
};

/// Names a tab for as long as it is open.
pub type TabId = Moment;

/// Whether a tab has a level to edit.
#[derive(Clone, Debug, PartialEq)]
pub enum TabState {
    /// Its file is being read.
    Loading,
    /// Its file cannot be read, so it is never written. It is read again when it changes.
    Unreadable(FileError),
    /// It has.
    Open,
}

/// How a level's file has changed behind the editor's back.
#[derive(Clone, Debug, PartialEq)]
pub enum Trouble {
    /// It cannot be read.
    Broken(FileError),
    /// It is gone.
    Missing,
}

/// Stands for a file's text. Zero stands for no file.
pub(super) fn digest(text: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(text.as_bytes()).max(1)
}

/// The digest of what the editor last read from a file or wrote to it. The disk's thread shares it,
/// so that a second save knows of the first.
#[derive(Clone, Default)]
pub(super) struct Known(Arc<AtomicU64>);

impl Known {
    pub fn get(&self) -> u64 {
        self.0.load(Ordering::SeqCst)
    }

    pub fn set(&self, digest: u64) {
        self.0.store(digest, Ordering::SeqCst);
    }
}

/// One open level.
pub struct Tab {
    /// Its name among the tabs.
    pub id: TabId,
    /// The level, its selection and its history.
    pub document: Document,
    /// Its file, once it has one.
    pub file: Option<PathBuf>,
    /// Whether it has a level to edit.
    pub state: TabState,
    /// How its file has changed behind the editor's back.
    pub trouble: Option<Trouble>,
    /// What its file holds now, while that has yet to be merged with its unsaved changes.
    pub incoming: Option<Incoming>,
    /// Its view.
    pub camera: Camera,
    /// Its timeline.
    pub preview: Preview,
    /// What the prover has found wrong with it.
    pub(crate) findings: Vec<Problem>,
    /// The index of its game.
    pub(super) game: usize,
    /// The state of the history that the file holds.
    pub(super) saved: Moment,
    pub(super) known: Known,
    /// The level as its file had it when the editor last read or wrote it.
    pub(super) base: Level,
}

impl Tab {
    /// A new level with no file.
    pub(super) fn blank(game_index: usize, game: Arc<Game>) -> Self {
        let base = starter_level(Self::NEW_SIZE);
        Self {
            id: Moment::now(),
            document: Document::new(base.clone(), game),
            base,
            incoming: None,
            file: None,
            state: TabState::Open,
            trouble: None,
            camera: Camera::default(),
            preview: Preview::default(),
            findings: Vec::new(),
            game: game_index,
            saved: Moment::default(),
            known: Known::default(),
        }
    }

    /// The size of a new level.
    pub const NEW_SIZE: Size = Size::new(60, 20);

    /// Whether it has a level to edit.
    pub fn is_open(&self) -> bool {
        self.state == TabState::Open
    }

    /// Whether closing it would lose work.
    pub fn is_unsaved(&self) -> bool {
        self.is_open() && (self.document.history().state() != self.saved || self.trouble == Some(Trouble::Missing))
    }

    /// Names what its file holds.
    pub fn saved_state(&self) -> Moment {
        self.saved
    }

    /// Whether it is a new level that nothing has been done to.
    pub(super) fn is_untouched(&self) -> bool {
        self.file.is_none() && self.document.history().steps().is_empty()
    }

    pub(crate) fn game_index(&self) -> usize {
        self.game
    }

    /// What its game knows the level by, once it has a file.
    pub(crate) fn level_id(&self) -> Option<Name> {
        Some(LevelEntry::new(self.file.clone()?, Ok(self.document.level())).id)
    }

    /// What to call it: the level's name, or else its file's.
    pub fn title(&self) -> String {
        names::level_title(self.document.level(), self.file.as_deref())
    }
}

/// A level that can be played at once: a floor, a Start and an Exit.
pub(super) fn starter_level(size: Size) -> Level {
    let mut level = Level::new(size);
    let ground = (size.height - 3).max(1);
    let floor = Area { min: Cell::new(0, ground), end: level.terrain.area().end };
    let inset = (size.width / 4).min(4);
    let edits = [
        Edit::Terrain(floor.cells().map(|cell| (cell, Glyph::SOLID)).collect()),
        Edit::place("start".into(), Start { at: Cell::new(inset, ground - 1), ..Start::default() }.into()),
        Edit::place(
            "exit".into(),
            Exit { at: Cell::new(size.width - 1 - inset, ground - 1), ..Exit::default() }.into(),
        ),
    ];
    level.apply(&edits.into_iter().collect()).expect("a floor and two entities fit any level");
    level
}
