//! Cut-out figures: parts on quads that hang from one another, posed by clips.

mod clip;
mod file;

use std::{collections::BTreeMap, sync::Arc};

use clip::{Clip, Key};
use file::{FigureFile, Shine};
use glam::{Affine2, FloatExt, UVec2, Vec2, Vec4, uvec2, vec2};
use ledge_format::Name;
pub use ledge_format::look::Action;
use ledge_project::{Assets, Picture};

use super::{flipbook, wardrobe::is_pixel_art};
use crate::{Blend, Depth, Light, Quad, Rect, Sprites, rgba};

/// Clear pixels kept about a part, so that filtering does not cut its edge.
const MARGIN: f32 = 3.0;

/// A figure file together with its sheet.
pub struct Figure {
    file: Arc<FigureFile>,
    /// For each part, what it shows of the sheet, and where that lies at rest.
    cuts: Vec<Option<(Rect, Rect)>>,
}

/// How every part of one figure stands.
#[derive(Clone, Debug)]
pub struct Pose {
    keys: Vec<Key>,
    /// How far its top is pushed forwards, as a share of its height.
    pub lean: f32,
    /// How much of its height it has lost, or gained if negative. It widens to match.
    pub squash: f32,
    /// How far loose parts, such as a scarf, trail behind.
    pub drag: f32,
}

/// Where and how a pose is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// The point between its feet.
    pub feet: Vec2,
    /// Its size against the size it was drawn at. A negative `x` faces left.
    pub scale: Vec2,
    /// Multiplies its lit parts.
    pub tint: Vec4,
    /// Multiplies the parts that shine.
    pub shine: Vec4,
    /// How far it is turned white.
    pub flash: f32,
    /// How far it ignores the level's light.
    pub glow: f32,
    /// Multiplies the lights that it carries.
    pub light: f32,
    /// Where it lies from back to front.
    pub depth: Depth,
}

impl Placement {
    /// As it was drawn.
    pub fn at(feet: Vec2) -> Self {
        let (tint, shine) = (Vec4::ONE, Vec4::ONE);
        Self { feet, scale: Vec2::ONE, tint, shine, flash: 0.0, glow: 0.0, light: 1.0, depth: Depth::Bodies }
    }
}

impl Pose {
    /// The pose that lies `share` of the way to `other`.
    #[must_use]
    pub fn towards(&self, other: &Self, share: f32) -> Self {
        Self {
            keys: self.keys.iter().zip(&other.keys).map(|(from, to)| from.towards(to, share)).collect(),
            lean: self.lean.lerp(other.lean, share),
            squash: self.squash.lerp(other.squash, share),
            drag: self.drag.lerp(other.drag, share),
        }
    }
}

impl Figure {
    /// Loads the figure file `name` and its sheet. What is wrong is listed among the assets' problems.
    pub fn load(assets: &Assets, name: &str) -> Option<Self> {
        let file = assets.get::<FigureFile>(name)?;
        let sheet = assets.get::<Picture>(&file.sheet)?;
        let cell = file.cell.as_uvec2();
        let grid = UVec2::from(sheet.0.dimensions()) / cell;
        let used = || file.parts.iter().filter_map(|part| part.cell.map(u32::from));
        if let Some(beyond) = used().find(|&index| index >= grid.element_product()) {
            let (sheet, count) = (file.sheet.escape_debug(), grid.element_product());
            let cause = format!("there is no cell {beyond}: {sheet} holds {count} cells of {}x{}", cell.x, cell.y);
            assets.report::<FigureFile>(name, cause);
            return None;
        }
        assets.withdraw::<FigureFile>(name);
        let mut cut_by_cell = BTreeMap::new();
        let mut cut = |index: u16| {
            let corner = uvec2(u32::from(index) % grid.x, u32::from(index) / grid.x) * cell;
            let painted = *cut_by_cell.entry(index).or_insert_with(|| painted_bounds(&sheet, corner, cell));
            painted.map(|painted| (painted.moved(corner.as_vec2()), painted.moved(-file.feet)))
        };
        Some(Self { cuts: file.parts.iter().map(|part| cut(part.cell?)).collect(), file })
    }

    /// The scale that fits it to a body of that size.
    pub fn fit(&self, body: Vec2) -> Vec2 {
        body / self.file.body
    }

    /// The actions that it has clips for.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.file.clips.keys().copied()
    }

    /// The width and height of the body that it was drawn for.
    pub fn body(&self) -> Vec2 {
        self.file.body
    }

    /// The picture of its attack.
    pub(super) fn blow(&self) -> Option<&Name> {
        self.file.blow.as_ref()
    }

    fn clip(&self, action: Action) -> Option<&Clip> {
        action.with_stand_ins().find_map(|action| self.file.clips.get(&action))
    }

    /// How much of a clip passes in `seconds`, during which the figure travels that many of its own tiles.
    pub fn pace(&self, action: Action, seconds: f32, tiles: f32) -> f32 {
        self.clip(action)
            .map_or(0.0, |clip| if clip.stride > 0.0 { tiles / clip.stride } else { seconds / clip.seconds })
    }

    /// How long a clip takes to blend in.
    pub(super) fn blend_seconds(&self, action: Action) -> f32 {
        self.clip(action).map_or(0.0, |clip| clip.blend)
    }

    /// Its pose at `phase` of a clip, which runs from 0 to 1.
    pub fn pose(&self, action: Action, phase: f32) -> Pose {
        let rest = self.file.parts.iter().map(|part| Key::rest(!part.hidden));
        let mut pose = Pose { keys: rest.collect(), lean: 0.0, squash: 0.0, drag: 0.0 };
        self.apply(self.clip(action), phase, 1.0, &mut pose);
        pose
    }

    /// Moves only the parts that `action` has tracks for, so that a figure can cast as it runs.
    pub fn layer(&self, action: Action, phase: f32, weight: f32, pose: &mut Pose) {
        self.apply(self.file.clips.get(&action), phase, weight, pose);
    }

    fn apply(&self, clip: Option<&Clip>, phase: f32, weight: f32, pose: &mut Pose) {
        let Some(clip) = clip else { return };
        for (part, key) in self.file.parts.iter().zip(&mut pose.keys) {
            if let Some(track) = clip.tracks.get(&part.name) {
                *key = key.towards(&track.sample(phase, !clip.once), weight);
            }
        }
    }

    /// Adds its parts and its lights.
    pub fn draw(&self, pose: &Pose, place: &Placement, sprites: &mut Sprites) {
        let parts = &self.file.parts;
        let scale = place.scale / self.file.pixels_per_tile;
        let (wide, tall) = (1.0 + pose.squash * 0.8, 1.0 - pose.squash);
        let whole = Affine2::from_cols(vec2(wide, 0.0) * scale, vec2(-pose.lean, tall) * scale, place.feet);
        let mut joints = vec![(whole, 1.0); parts.len()];
        for &(index, parent) in &self.file.lineage {
            let (Some(key), part) = (pose.keys.get(index), &parts[index]) else { continue };
            let (above, opacity) = parent.map_or((whole, 1.0), |parent| joints[parent]);
            let (pivot, radians) =
                (part.pivot + part.offset, (part.turn + key.turn + part.swing * pose.drag).to_radians());
            let own = Affine2::from_scale_angle_translation(key.scale, radians, pivot + key.shift);
            joints[index] = (above * own * Affine2::from_translation(-pivot), opacity * key.opacity);
        }
        for (((part, cut), key), (joint, opacity)) in parts.iter().zip(&self.cuts).zip(&pose.keys).zip(joints) {
            if let Some(light) = part.light.as_ref().filter(|_| opacity * place.light > 0.0) {
                let colour = rgba(light.colour).truncate() * light.intensity * opacity * place.light;
                let at = joint.transform_point2(part.pivot + part.offset);
                sprites.light(Light { at, radius: light.radius, colour, casts_shadows: light.shadows });
            }
            let is_lit = part.shine == Shine::Lit;
            let tint = part.tint.map_or(Vec4::ONE, rgba) * if is_lit { place.tint } else { place.shine };
            let Some((source, rest)) = cut.filter(|_| opacity * tint.w > 0.004) else { continue };
            let rest = rest.moved(part.offset).corners();
            let corners = std::array::from_fn(|corner| joint.transform_point2(rest[corner] + key.corners[corner]));
            sprites.quad(Quad {
                source: Some(source),
                tint: tint.with_w(tint.w * opacity),
                flash: if part.shine == Shine::Additive { 0.0 } else { place.flash },
                glow: if is_lit { place.glow } else { 1.0 },
                blend: if part.shine == Shine::Additive { Blend::Additive } else { Blend::Alpha },
                depth: place.depth,
                pixelated: is_pixel_art(self.file.pixels_per_tile),
                ..Quad::new(self.file.sheet.clone(), corners)
            });
        }
    }
}

/// What is not clear in one cell, from the cell's corner. Cutting the rest away saves drawing it.
fn painted_bounds(sheet: &Picture, corner: UVec2, cell: UVec2) -> Option<Rect> {
    let whole = Rect::new(corner.as_vec2(), cell.as_vec2());
    Some(flipbook::painted_bounds(sheet, whole)?.grown(MARGIN).intersection(whole).moved(-whole.min))
}
