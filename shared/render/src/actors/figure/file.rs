//! A figure's RON file: its sheet, its parts and its clips, checked against one another.

use std::collections::BTreeMap;

use glam::Vec2;
use ledge_format::{
    Colour, Name, ReadError,
    look::Action,
    text::{self, Step, nearest_hint},
};
use ledge_project::{Asset, AssetFault};
use serde::Deserialize;

use super::clip::Clip;
use crate::actors::checked;

const MAX_PARTS: usize = 64;

/// How a part takes the light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(super) enum Shine {
    #[default]
    Lit,
    Bright,
    Additive,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Part {
    pub name: String,
    parent: Option<String>,
    /// Its cell of the sheet. Without one it is only a joint.
    pub cell: Option<u16>,
    #[serde(default, deserialize_with = "checked::pair")]
    pub pivot: Vec2,
    /// Moves it and its pivot from where they were drawn, so that two parts can share a cell.
    #[serde(default, deserialize_with = "checked::pair")]
    pub offset: Vec2,
    #[serde(default)]
    pub shine: Shine,
    pub tint: Option<Colour>,
    /// Whether it shows only in clips that have a track for it.
    #[serde(default)]
    pub hidden: bool,
    /// Degrees clockwise that it is turned at rest.
    #[serde(default, deserialize_with = "checked::any")]
    pub turn: f32,
    /// Degrees that it swings as it trails behind a run.
    #[serde(default, deserialize_with = "checked::any")]
    pub swing: f32,
    pub light: Option<Glow>,
}

/// A light at a part's pivot, which fades with the part.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Glow {
    pub colour: Colour,
    #[serde(deserialize_with = "checked::positive")]
    pub radius: f32,
    #[serde(deserialize_with = "checked::positive")]
    pub intensity: f32,
    #[serde(default)]
    pub shadows: bool,
}

/// A figure as its file states it. It faces right, and lengths are in the sheet's pixels from `feet`.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Figure", deny_unknown_fields)]
pub(super) struct FigureFile {
    pub sheet: Name,
    #[serde(deserialize_with = "checked::size")]
    pub cell: Vec2,
    #[serde(deserialize_with = "checked::pair")]
    pub feet: Vec2,
    #[serde(deserialize_with = "checked::positive")]
    pub pixels_per_tile: f32,
    /// The body that it was drawn for, in tiles.
    #[serde(deserialize_with = "checked::size")]
    pub body: Vec2,
    /// The picture that is stretched over the attack box.
    pub blow: Option<Name>,
    pub parts: Vec<Part>,
    #[serde(deserialize_with = "checked::table")]
    pub clips: BTreeMap<Action, Clip>,
    /// Each part's index and its parent's, with parents before their children.
    #[serde(skip)]
    pub lineage: Vec<(usize, Option<usize>)>,
}

impl Asset for FigureFile {
    fn decode(bytes: &[u8]) -> Result<Self, AssetFault> {
        let source = text::decode(bytes)?;
        let mut file: Self = text::read_serde(&source)?;
        file.link().map_err(|(path, cause)| ReadError::at_path(&source, &path, cause))?;
        Ok(file)
    }
}

type Fault = (Vec<Step>, String);

impl FigureFile {
    fn index_of(&self, part: &str) -> Result<usize, String> {
        let names = || self.parts.iter().map(|part| &part.name);
        let unknown = || format!("there is no part `{}`{}", part.escape_debug(), nearest_hint(part, names()));
        names().position(|name| name == part).ok_or_else(unknown)
    }

    fn link(&mut self) -> Result<(), Fault> {
        if !(1..=MAX_PARTS).contains(&self.parts.len()) {
            return Err((vec![Step::named("parts")], format!("a figure has from 1 to {MAX_PARTS} parts")));
        }
        if self.cell.fract() != Vec2::ZERO {
            return Err((vec![Step::named("cell")], "a cell's size is in whole pixels".into()));
        }
        let in_part = |index, cause| (vec![Step::named("parts"), Step::Index(index)], cause);
        let mut parents = Vec::new();
        for (index, part) in self.parts.iter().enumerate() {
            if self.index_of(&part.name) != Ok(index) {
                return Err(in_part(index, format!("two parts are called `{}`", part.name.escape_debug())));
            }
            let parent = part.parent.as_deref().map(|name| self.index_of(name));
            parents.push(parent.transpose().map_err(|cause| in_part(index, cause))?);
        }
        let depth = |index| std::iter::successors(parents[index], |&up: &usize| parents[up]).take(MAX_PARTS).count();
        if let Some(index) = (0..parents.len()).find(|&index| depth(index) == MAX_PARTS) {
            return Err(in_part(index, "this part's parents go round in a circle".into()));
        }
        for (action, clip) in &self.clips {
            for part in clip.tracks.keys() {
                let path = ["clips", &format!("{action:?}"), "tracks", part].map(Step::named).to_vec();
                self.index_of(part).map_err(|cause| (path, cause))?;
            }
        }
        self.lineage = parents.iter().copied().enumerate().collect();
        self.lineage.sort_by_key(|&(index, _)| depth(index));
        Ok(())
    }
}
