//! A world with all that is drawn of it: what both the runtime and the editor's preview show.

use std::sync::Arc;

use glam::Vec2;
use ledge_format::{Game, Level};
use ledge_project::Assets;
use ledge_render::{
    Sprites, View, Wear,
    actors::{Actors, Scene},
};
use ledge_sim::World;

use crate::effects::{Comfort, Effects};

/// A level in play, with its figures and effects.
pub struct Show {
    level: Level,
    game: Arc<Game>,
    world: World,
    /// The world one tick ago, to draw between the two.
    previous: World,
    /// What was drawn last. Effects elsewhere would never be seen.
    view: View,
    /// What turns entities and bodies into sprites.
    pub actors: Actors,
    /// Particles, shake and flashes.
    pub effects: Effects,
}

impl Show {
    /// Shows `world`, which was made from `level` and `game`.
    pub fn new(level: Level, game: Arc<Game>, world: World, assets: &Assets) -> Self {
        let (actors, effects) = (Actors::new(assets.clone()), Effects::new(assets.clone()));
        Self { level, game, previous: world.clone(), world, view: View::default(), actors, effects }
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Its game.
    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    /// The world as of the last tick.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, and what draws it.
    pub fn world_and_actors(&mut self) -> (&World, &mut Actors) {
        (&self.world, &mut self.actors)
    }

    /// Plays one tick, which `play` makes the world do.
    pub fn step(&mut self, play: impl FnOnce(&mut World)) {
        self.previous.clone_from(&self.world);
        play(&mut self.world);
        self.actors.tick(&self.world, self.world.events());
        self.effects.set_look(&self.game.look);
        self.effects.tick(&self.world, self.world.events(), self.view);
    }

    /// Goes back to `past`, a world of the same level. What happened then is not shown again.
    pub(crate) fn step_back(&mut self, past: World) {
        self.previous = std::mem::replace(&mut self.world, past);
        self.actors.tick(&self.world, &[]);
        self.effects.clear();
    }

    /// Shows `world`, which was made from `level` and `game`, in place of all that came before.
    pub fn cut_to(&mut self, level: Level, game: Arc<Game>, world: World) {
        (self.level, self.game) = (level, game);
        self.change_world(|shown| *shown = world);
        self.effects.clear();
    }

    /// Carries on in a changed level or game.
    pub fn reload(&mut self, level: Level, game: Arc<Game>) {
        let mut world = self.world.clone();
        world.reload(&level, &game);
        self.go_on_in(level, game, world);
    }

    /// The same, with `world` as its own has become by being reloaded with them.
    pub(crate) fn go_on_in(&mut self, level: Level, game: Arc<Game>, world: World) {
        let renumbers_bodies = !self.level.entities.ptr_eq(&level.entities) || self.game != game;
        (self.level, self.game, self.world) = (level, game, world);
        if renumbers_bodies {
            self.change_world(|_| {});
        }
    }

    /// Changes the world other than by a tick. Nothing slides from where it was.
    pub fn change_world(&mut self, change: impl FnOnce(&mut World)) {
        change(&mut self.world);
        self.previous.clone_from(&self.world);
        self.actors.reset();
    }

    /// Takes its pictures from another game from now on.
    pub fn set_assets(&mut self, assets: &Assets) {
        (self.actors, self.effects) = (Actors::new(assets.clone()), Effects::new(assets.clone()));
    }

    /// Turns shake and flashing on or off.
    pub fn set_comfort(&mut self, comfort: Comfort) {
        self.actors.set_flashing(comfort.flashing);
        self.effects.set_comfort(comfort);
    }

    /// Where the player's feet are `alpha` of the way through the last tick, and where they are drawn.
    pub(crate) fn player_feet(&self, alpha: f32) -> Option<[Vec2; 2]> {
        let Self { level, game, previous, world, view, .. } = self;
        Scene { level, game, previous, current: world, alpha, time: 0.0, view: *view }.player_feet()
    }

    /// Adds what is in `view`, `alpha` of the way from the tick before to the last one.
    pub fn draw(&mut self, view: View, alpha: f32, time: f64, sprites: &mut Sprites) {
        self.view = view;
        let Self { level, game, previous, world, .. } = self;
        self.actors.draw(&Scene { level, game, previous, current: world, alpha, time, view }, sprites);
        for worn in world.worn_cells() {
            sprites.wear(worn.cell, if worn.gone { Wear::Gone } else { Wear::Shaking(worn.progress) });
        }
        self.effects.draw(view, alpha, sprites);
    }
}
