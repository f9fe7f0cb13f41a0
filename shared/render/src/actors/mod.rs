//! Turns a level's entities and a world's bodies into [`Sprites`].

mod bodies;
mod canvas;
mod cast;
mod checked;
mod distant;
mod doors;
mod figure;
mod flipbook;
mod hud;
mod index;
mod lamps;
mod machines;
mod mesh;
mod motion;
mod movers;
mod outfits;
mod playhead;
mod portrait;
mod scene;
mod things;
mod wardrobe;

use canvas::Canvas;
pub use canvas::{Speck, turned};
use cast::Cast;
pub use figure::{Action, Figure, Placement, Pose};
pub use flipbook::{Cells, Flipbook, Flipbooks, Moment, Strip, filled_axes, floats, painted_bounds};
use glam::Vec2;
pub use hud::HudPicture;
use image::RgbaImage;
pub use index::Index;
use index::Placed;
use ledge_format::{Entity, Game, Level, entity};
use ledge_project::Assets;
use ledge_sim::{Event, TICKS_PER_SECOND, World};
pub use motion::side_of;
pub use outfits::role_of;
pub use portrait::portrait;
use scene::sim_bounds;
pub use scene::{Scene, bounds, point};
use things::State;
use wardrobe::Wardrobe;
pub(crate) use wardrobe::is_pixel_art;
pub use wardrobe::{Sheet, key_colour};

use crate::{Blend, Rect, Sprites, View, sprites::Sprite};

/// The length of a tick.
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// With more entities than this near a view that is wider than the game's own, they become dots.
const MOST_IN_DETAIL: usize = 1200;

/// Draws everything that stands or moves in a level. Its work follows what is in view.
pub struct Actors {
    wardrobe: Wardrobe,
    index: Index,
    /// Only for stills: a world knows its own.
    wiring: entity::Wiring,
    cast: Cast,
    flashing: bool,
}

impl Actors {
    /// With the figures and pictures of `assets`, which it reloads as they change.
    pub fn new(assets: Assets) -> Self {
        Self {
            wardrobe: Wardrobe::new(assets),
            index: Index::default(),
            wiring: Default::default(),
            cast: Cast::default(),
            flashing: true,
        }
    }

    /// Whether bodies blink while they cannot be hurt. If not, they are steadily flushed.
    pub fn set_flashing(&mut self, flashing: bool) {
        self.flashing = flashing;
    }

    /// Its entities by place, as of the last frame.
    pub fn index(&self) -> &Index {
        &self.index
    }

    /// Takes an index that a worker has made, and returns its own.
    pub fn replace_index(&mut self, index: Index) -> Index {
        std::mem::replace(&mut self.index, index)
    }

    /// Forgets all motion. Call it after a reload, which renumbers the bodies.
    pub fn reset(&mut self) {
        self.cast = Cast::default();
    }

    /// Advances the clips and springs of the bodies in view. Call it after each step of the world.
    pub fn tick(&mut self, world: &World, events: &[Event]) {
        self.cast.tick(world, events);
    }

    /// How many bodies [`Self::tick`] is working on.
    pub fn animated(&self) -> usize {
        self.cast.animated()
    }

    /// Adds what is in view of a running world, with its lights and shadow boxes.
    pub fn draw(&mut self, scene: &Scene, sprites: &mut Sprites) {
        let scene = &scene.settled();
        self.wardrobe.refresh(&scene.game.look);
        self.index.update(&scene.level.entities, scene.game);
        self.cast.follow(scene.current);
        let mut canvas = Canvas::new(&mut self.wardrobe, sprites, scene.view, scene.time);
        canvas.surroundings = Some((scene.level, scene.game));
        let buckets = self.index.near(scene.view);
        let is_far = scene.view.size().y > (scene.game.camera.view.y as f32 * 1.5).max(48.0);
        if is_far && buckets.iter().map(|(_, bucket)| bucket.len()).sum::<usize>() > MOST_IN_DETAIL {
            distant::draw(&mut canvas, &buckets, scene.current);
        } else {
            for placed in in_order(&buckets, scene.view) {
                things::draw(&mut canvas, placed, state(placed, scene, &self.cast), scene.game);
            }
            self.cast.draw_monsters(&mut canvas, scene, self.flashing);
        }
        self.cast.draw_remains(&mut canvas, scene.alpha);
        self.cast.draw_player_and_decoy(&mut canvas, scene, self.flashing);
        Cast::draw_missiles(&mut canvas, scene);
    }

    /// Adds the entities in view as they were placed, in full detail, with no world.
    pub fn draw_still(&mut self, level: &Level, game: &Game, view: View, sprites: &mut Sprites) {
        self.wardrobe.refresh(&game.look);
        self.index.update(&level.entities, game);
        let mut canvas = Canvas::new(&mut self.wardrobe, sprites, view, 0.0);
        canvas.surroundings = Some((level, game));
        self.wiring.follow(&level.entities);
        let wiring = &self.wiring;
        for placed in in_order(&self.index.near(view), view) {
            things::draw(
                &mut canvas,
                placed,
                State { wired: wiring.sources_of(&placed.id).next().is_some(), ..State::default() },
                game,
            );
        }
    }

    /// Adds one entity that is in no level, such as the ghost under the editor's pointer.
    pub fn draw_entity(&mut self, entity: &Entity, game: &Game, time: f64, opacity: f32, sprites: &mut Sprites) {
        self.wardrobe.refresh(&game.look);
        let Some(placed) = Placed::new("".into(), entity, game) else { return };
        let mut canvas = Canvas { opacity, ..Canvas::new(&mut self.wardrobe, sprites, placed.reach, time) };
        things::draw(&mut canvas, &placed, State::default(), game);
    }

    /// A square picture that an entity fills, made with no GPU: an icon for a palette.
    pub fn entity_picture(&mut self, entity: &Entity, game: &Game, side_pixels: u32) -> RgbaImage {
        let mut sprites = Sprites::default();
        // A mover's track would dwarf it, and the picture's edge would cut a halo off square.
        let entity = match entity.view() {
            entity::View::Mover(mover) => entity::Mover { path: Vec::new(), ..mover }.into(),
            _ => entity.clone(),
        };
        self.draw_entity(&entity, game, 0.0, 1.0, &mut sprites);
        let is_halo = |sprite: &Sprite| matches!(sprite, Sprite::Quad(quad) if quad.blend == Blend::Additive);
        sprites.by_depth.iter_mut().for_each(|layer| layer.retain(|sprite| !is_halo(sprite)));
        let corners = sprites
            .quads()
            .flat_map(|quad| quad.corners)
            .chain(sprites.triangles().flat_map(|triangle| triangle.corners));
        let (min, max) = corners.map(|at| (at, at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let frame = Rect::around((min + max) / 2.0, Vec2::splat((max - min).max_element().max(0.001)));
        portrait(&self.wardrobe.assets, &sprites, frame, side_pixels)
    }
}

/// What reaches the view, from back to front.
fn in_order<'a>(buckets: &[(usize, &'a [Placed])], view: View) -> Vec<&'a Placed> {
    let all = buckets.iter().flat_map(|(_, bucket)| *bucket);
    let mut visible: Vec<_> = all.filter(|placed| placed.reach.overlaps(view)).collect();
    visible.sort_by_key(|placed| (things::rank(&placed.view), &placed.id));
    visible
}

fn state(placed: &Placed, scene: &Scene, cast: &Cast) -> State {
    use entity::View as V;
    match &placed.view {
        V::Prop(_) | V::Unknown => State::default(),
        V::Light(_) => State {
            dark: !scene.current.is_on(&placed.id),
            stirred: cast.switched(&placed.id, scene.alpha),
            ..State::default()
        },
        V::Start(_) => State { embodied: scene.current.player().is_some(), ..State::default() },
        V::Monster(_) => State { embodied: true, ..State::default() },
        V::Mover(_) => {
            let corner = |world: &World| world.mover_by_id(&placed.id).map(|mover| point(mover.bounds.min));
            let corner = corner(scene.current).map(|now| scene.between(corner(scene.previous), now));
            State { moved_to: corner.map(|corner| Rect::new(corner, placed.bounds.size())), ..State::default() }
        }
        _ => scene.current.thing_by_id(&placed.id).map_or_else(State::default, |thing| State {
            active: thing.active,
            stirred: cast.stirred(thing.index, scene.alpha),
            // What stands on a slope is not on its cell's floor.
            moved_to: Some(placed.bounds.moved(Vec2::Y * (point(thing.feet).y - placed.bounds.max.y))),
            wired: thing.wired,
            time_left: thing.time_left,
            ..State::default()
        }),
    }
}
