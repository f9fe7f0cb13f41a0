//! Props that lie among the art layers: behind one of them, with parallax, or repeating.

use std::{collections::BTreeMap, sync::Arc};

use glam::{Vec2, Vec4};
use imbl::OrdMap;
use ledge_format::{
    Entities, Entity, EntityId, Level, Name,
    entity::{Prop, View},
};
use ledge_project::background::Errand;

use super::lag;
use crate::{
    Rect,
    actors::turned,
    allowance::Allowance,
    artwork::Artwork,
    bitmap::{Bitmap, premultiplied},
    frame::Lens,
    gallery::{Gallery, Reading},
    gpu::{Batch, Paint, Sampling, Shader, Vertex, WHOLE},
    rgba,
    snapshot::changed_entities,
    vector,
};

/// The most copies of a repeating prop along one side of the view.
const MOST_REPEATS: f32 = 128.0;

/// This many entities are looked through at once. Among more, even finding that none has changed can take long.
const FEW_ENTITIES: usize = 2000;

/// The props among `seen`.
#[derive(Clone, Default)]
struct Listing {
    seen: Entities,
    /// By the name of the layer that they lie behind, then in the order of drawing.
    shown: BTreeMap<Option<Name>, OrdMap<EntityId, Prop>>,
}

#[derive(Default)]
pub struct Props {
    listing: Listing,
    next: Option<Errand<Listing>>,
}

fn as_prop(entity: &Entity) -> Option<Prop> {
    match (&**entity.type_name() == "Prop").then(|| entity.view())? {
        View::Prop(prop) => Some(prop),
        _ => None,
    }
}

/// Where a prop's picture has its corners, clockwise from its top left.
pub fn prop_corners(prop: &Prop) -> [Vec2; 4] {
    let (corner, size) = (Vec2::new(prop.at.x as f32, prop.at.y as f32), vector(prop.size));
    let flips = Vec2::select(glam::bvec2(prop.flip_x, prop.flip_y), Vec2::NEG_ONE, Vec2::ONE);
    turned(corner + size / 2.0, size * flips, (prop.rotation as f32).to_radians())
}

/// Hands `lay` the corners of each copy of a prop that shows in `view`.
fn each_copy(prop: &Prop, shift: Vec2, view: Rect, mut lay: impl FnMut([Vec2; 4])) {
    let first = prop_corners(prop).map(|corner| corner + shift);
    let (bounds, step) = (Rect::holding(first), vector(prop.size));
    let repeats = glam::bvec2(prop.repeat_x, prop.repeat_y);
    let from = Vec2::select(repeats, ((view.min - bounds.max) / step).ceil(), Vec2::ZERO);
    let count =
        Vec2::select(repeats, ((view.max - bounds.min) / step).ceil() - from, Vec2::ONE).min(Vec2::splat(MOST_REPEATS));
    for nth in Rect::new(Vec2::ZERO, count).cells().cells() {
        let offset = (from + Vec2::new(nth.x as f32, nth.y as f32)) * step;
        if bounds.moved(offset).overlaps(view) {
            lay(first.map(|corner| corner + offset));
        }
    }
}

impl Listing {
    fn update(&mut self, entities: &Entities) {
        let before = std::mem::replace(&mut self.seen, entities.clone());
        for (old, new) in changed_entities(&before, entities) {
            let among_layers = |(id, entity): (&EntityId, _)| {
                as_prop(entity).filter(Prop::is_among_layers).map(|prop| (id.clone(), prop))
            };
            if let Some((id, prop)) = old.and_then(among_layers) {
                self.shown.entry(prop.behind).or_default().remove(&id);
            }
            if let Some((id, prop)) = new.and_then(among_layers) {
                self.shown.entry(prop.behind.clone()).or_default().insert(id, prop);
            }
        }
    }
}

impl Props {
    /// Catches up with a level's entities, at the cost of those that changed.
    pub fn update(&mut self, entities: &Entities, allowance: &mut Allowance) {
        loop {
            if let Some(next) = allowance.collect(&mut self.next) {
                // It may be the last to hold those entities, and freeing many takes long.
                let old = std::mem::replace(&mut self.listing, next);
                allowance.start(move || drop(old));
            }
            if self.next.is_some() || self.listing.seen.ptr_eq(entities) {
                return;
            }
            if self.listing.seen.len().max(entities.len()) <= FEW_ENTITIES {
                return self.listing.update(entities);
            }
            let (mut listing, entities) = (self.listing.clone(), entities.clone());
            self.next = Some(allowance.start(move || {
                listing.update(&entities);
                listing
            }));
        }
    }

    /// Adds those that lie behind the layer at `place`. Past the last layer are those that name none of them.
    pub fn draw(
        &self,
        batch: &mut Batch,
        gallery: &mut Gallery,
        level: &Level,
        place: usize,
        front: bool,
        lens: &Lens,
    ) {
        for (_, props) in self.listing.shown.iter().filter(|(behind, _)| place_of(level, behind.as_ref()) == place) {
            for prop in props.values().filter(|prop| is_in_front(level, place, prop) == front) {
                let artwork = gallery.get(&prop.image, Reading::Still(None));
                let texels_per_pixel = (artwork.size() / (vector(prop.size) * lens.scale)).min_element();
                let sampling = if texels_per_pixel > 1.01 { Sampling::SMOOTH } else { Sampling::NEAREST };
                let paint = Paint::picture(Shader::Plain, artwork.reduced(texels_per_pixel), sampling);
                let tint = premultiplied(rgba(prop.tint));
                each_copy(prop, lag(level, prop.parallax, lens).as_vec2(), lens.view, |corners| {
                    batch.push(
                        paint,
                        Vertex::quad(corners.map(|corner| lens.pixel(corner)), WHOLE.corners(), tint, Vec4::ZERO),
                    );
                });
            }
        }
    }

    /// Every prop of a level, among its layers or not, in the order of drawing and ready to be painted with no GPU.
    pub fn all(gallery: &mut Gallery, level: &Level) -> Vec<StillProp> {
        let still = |prop: Prop| {
            let place = place_of(level, prop.behind.as_ref());
            StillProp {
                place,
                front: is_in_front(level, place, &prop),
                artwork: gallery.get(&prop.image, Reading::Still(None)).clone(),
                prop,
            }
        };
        let mut props: Vec<_> = level.entities.values().filter_map(as_prop).map(still).collect();
        props.sort_by_key(|still| (still.front, still.place, !still.prop.is_among_layers()));
        props
    }
}

fn place_of(level: &Level, behind: Option<&Name>) -> usize {
    level.layers.iter().position(|layer| Some(&layer.settings.name) == behind).unwrap_or(level.layers.len())
}

fn is_in_front(level: &Level, place: usize, prop: &Prop) -> bool {
    level.layers.get(place).map_or(prop.front, |layer| layer.settings.front)
}

/// A prop for a small picture of a level.
pub struct StillProp {
    /// That of the layer that it lies behind.
    pub place: usize,
    pub front: bool,
    prop: Prop,
    artwork: Arc<Artwork>,
}

impl StillProp {
    /// `picture` shows the level from its top left, at `scale` pixels to a tile.
    pub fn paint(&self, picture: &mut Bitmap, scale: f32) {
        let (view, tint) = (Rect::new(Vec2::ZERO, picture.size.as_vec2() / scale), premultiplied(rgba(self.prop.tint)));
        each_copy(&self.prop, Vec2::ZERO, view, |corners| {
            let (bounds, [origin, right, _, below]) = (Rect::holding(corners), corners);
            let to_picture = glam::Mat2::from_cols(right - origin, below - origin).inverse();
            picture.paint(bounds.scaled(Vec2::splat(scale)), 2, |share| {
                let at = to_picture * (bounds.point_at(share) - origin);
                if WHOLE.contains(at) { self.artwork.colours.sample(at) * tint } else { Vec4::ZERO }
            });
        });
    }
}
