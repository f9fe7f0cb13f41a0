//! What an import changes in `game.ron`: all the look and scale of a new game, and only additions to any other.

use std::path::Path;

use ledge_format::{
    Game, Materials, Name, Pair,
    entity::Facing,
    look::Sprite,
    rules::{Attack, MonsterKind, PlayerRules},
};

use super::{Build, fit::fitted};
use crate::{
    Role,
    names::slug,
    source::{Content, Object},
};

/// Art of at most this many pixels to a tile is taken for pixel art.
const COARSEST_SMOOTH_ART: u32 = 48;
/// A player who is drawn taller than this many tiles makes a game of a larger scale.
const TALLEST_USUAL_PLAYER: f64 = 2.5;
/// Maps from other games ask for more than Ledge's own jump: most are built for four tiles.
const JUMP_HEIGHT: f64 = 4.3;
/// The kind of a monster that has no picture. It is the narrower of the built-in ones.
const USUAL_MONSTER: &str = "hellcat";

impl Build<'_> {
    /// `roles` are those of each map's layers' objects.
    pub(super) fn choose_rules(&mut self, roles: &[Vec<Vec<Role>>], root: &Path) -> Result<(), String> {
        let source = self.source;
        if let Some(exported) = &source.game {
            return self.adopt(exported);
        } else if !self.is_new_game {
            return Ok(());
        }
        self.game.title = ledge_project::resolved(root)
            .file_name()
            .map_or(self.game.title.clone(), |name| name.to_string_lossy().into());
        let Some(tile_pixels) = source.maps.iter().find_map(|map| map.tile_pixels) else { return Ok(()) };
        let layers = source.maps.iter().zip(roles).flat_map(|(map, roles)| map.layers.iter().zip(roles));
        let objects = layers.filter_map(|(layer, roles)| {
            if let Content::Objects(objects) = &layer.content { Some(objects.iter().zip(roles)) } else { None }
        });
        let player = objects
            .flatten()
            .find(|(object, role)| **role == Role::Start && object.picture.is_some())
            .map(|(object, _)| object);

        let usual = PlayerRules::default();
        // A picture has margins, and a body that is a little small gets through everything that it should.
        let tall = player.map(|player| player.size.y).filter(|height| *height > TALLEST_USUAL_PLAYER);
        let scale = tall.map_or(1.0, |height| (0.75 * height / usual.body.y).min(8.0));
        let round = |number: f64| (number * 10.0).round() / 10.0;
        let pace = scale.powf(0.7);
        self.game.player = PlayerRules {
            body: Pair::new(round(usual.body.x * scale), round(usual.body.y * scale)),
            run_speed: round(usual.run_speed * pace),
            climb_speed: round(usual.climb_speed * pace),
            fall_speed: round(usual.fall_speed * pace),
            jump_height: round(JUMP_HEIGHT * pace),
            jump_time: 0.42,
            ..usual
        };

        let usual = self.game.camera.clone();
        let fitting = |width: i32, height: i32| f64::from(width).min(f64::from(height) * usual.view.x / usual.view.y);
        let widest = source.maps.iter().map(|map| fitting(map.size.width, map.size.height)).fold(0.0, f64::max);
        let zoom = (widest / usual.view.x).clamp(0.55, pace);
        self.game.camera.view = Pair::new((usual.view.x * zoom).floor(), (usual.view.y * zoom).floor());
        self.game.camera.window = Pair::new(round(usual.window.x * zoom), round(usual.window.y * zoom));
        self.game.camera.look_ahead = round(usual.look_ahead * zoom);

        let look = &mut self.game.look;
        (look.pixels_per_tile, look.lighting) = (tile_pixels, false);
        look.pixel_art = tile_pixels <= COARSEST_SMOOTH_ART && tall.is_none();
        if let Some(player) = player {
            self.dress("hero", player);
        }
        self.game = fitted(self.game.clone());
        Ok(())
    }

    /// A new game becomes the one that a level was exported from. Any other gains the types that it lacks.
    fn adopt(&mut self, exported: &Game) -> Result<(), String> {
        if self.is_new_game {
            self.game = self.assets.with_images(Game { id: None, order: Vec::new(), ..exported.clone() });
            return Ok(());
        }
        fn add<T: Clone>(ours: &mut ledge_format::schema::Table<T>, theirs: &ledge_format::schema::Table<T>) {
            *ours = theirs.clone().into_iter().chain(std::mem::take(ours)).collect();
        }
        add(&mut self.game.materials, &exported.materials);
        add(&mut self.game.monsters, &exported.monsters);
        for (name, declared) in &exported.entity_types {
            self.game.entity_types.entry(name.clone()).or_insert_with(|| self.assets.with_images(declared.clone()));
        }
        let moved = exported.materials.iter().find(|(name, kind)| self.game.materials[*name].glyph != kind.glyph);
        let moved = moved.map(|(name, _)| format!("its material {name:?} has another glyph in this game"));
        moved.or(Materials::fault(&self.game.materials).map(|(_, cause)| cause)).map_or(Ok(()), Err)
    }

    /// Makes an object's picture the game's sprite for `role`, unless it has one. Returns whether that sprite shows it.
    pub(super) fn dress(&mut self, role: &str, object: &Object) -> bool {
        let Some(picture) = object.picture else { return false };
        let height = f64::from(self.assets.images[picture.image].size().height);
        let sprite = fitted(Sprite {
            image: Some(self.assets.image(picture.image)),
            pixels_per_tile: Some((height / object.size.y).round() as u32)
                .filter(|own| *own != self.game.look.pixels_per_tile),
            faces: Facing::Right,
            ..Sprite::default()
        });
        self.game.look.sprites.entry(role.into()).or_insert(sprite.clone()).image == sprite.image
    }

    /// The game's kind of that name, a new one that looks like the object, or else a built-in one.
    pub(super) fn monster_kind(&mut self, label: &str, object: &Object) -> Name {
        let title = object
            .picture
            .map(|picture| self.assets.images[picture.image].asset.rsplit('/').next().unwrap_or_default().to_owned());
        let name: Name =
            slug(if label.is_empty() { title.as_deref().unwrap_or_default() } else { label }, "monster").into();
        if !self.game.monsters.contains_key(&name) {
            if title.is_none() || self.game.monsters.len() >= 256 {
                return USUAL_MONSTER.into();
            }
            // One still picture cannot warn of a blow, so it hurts by touch.
            let body = |side: f64| ((side * 8.0).round() / 10.0).min(self.game.player.body.y.ceil() * 0.95);
            let kind = MonsterKind {
                body: Pair::new(body(object.size.x), body(object.size.y)),
                attack: Attack::Contact,
                figure: Some("walker".into()),
                contact_damage: 0.2,
                ..MonsterKind::default()
            };
            self.game.monsters.insert(name.clone(), fitted(kind));
            self.dress(&format!("monster/{name}"), object);
        }
        name
    }
}
