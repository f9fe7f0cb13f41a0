//! A sample of the player's screen in the game's look: a scrap of level under the HUD, or the title.

use std::sync::Arc;

use egui::{Rect, Ui};
use ledge_format::{
    Buttons, Cell, Entity, Game, Glyph, Level, LevelSettings, Replay, Size,
    entity::{Crystal, Exit, Key, Sign, Start},
};
use ledge_render::{Font, Options, Sprites};
use ledge_stage::{
    Play,
    canvas::Canvas,
    menu::{Menu, ROW_INDENT},
};

use crate::{canvas::gpu::Scene, session::Editor, timeline::play_view};

/// Long enough for the hero to land and for a sign to fade in.
const SETTLING_TICKS: usize = 50;

#[derive(Default)]
pub struct Sample {
    /// What it was made from.
    source: Option<(Arc<Game>, LevelSettings)>,
    play: Option<Play>,
}

/// One screen of flat ground, on which the hero stands by a sign with a key in hand.
fn scrap_of_level(game: &Game, settings: &LevelSettings) -> Level {
    let size = Size::new(game.camera.view.x.ceil() as i32, game.camera.view.y.ceil() as i32);
    let mut level = Level { settings: LevelSettings { hide_terrain: false, ..settings.clone() }, ..Level::new(size) };
    for cell in level.terrain.area().cells().filter(|cell| cell.y >= size.height - 2) {
        level.terrain.set(cell, Glyph::SOLID);
    }
    let standing = |eighths: i32| Cell::new(size.width * eighths / 8, size.height - 3);
    let entities: [(&str, Entity); 5] = [
        ("start", Start { at: standing(3), ..Start::default() }.into()),
        ("sign", Sign { at: standing(3), text: "Press [Space] to jump.".into(), ..Sign::default() }.into()),
        ("key", Key { at: standing(3), ..Key::default() }.into()),
        ("crystal", Crystal { at: standing(5), ..Crystal::default() }.into()),
        ("exit", Exit { at: standing(7), ..Exit::default() }.into()),
    ];
    level.entities.extend(entities.map(|(id, entity)| (ledge_format::EntityId::from(id), entity)));
    level
}

impl Sample {
    pub fn show(&mut self, ui: &Ui, editor: &Editor, room: Rect, is_title: bool) {
        let (game, assets) = (editor.game().game.clone(), editor.game().assets.clone());
        let settings = &editor.tab().document.level().settings;
        if self.source.as_ref().is_none_or(|(old_game, old)| !Arc::ptr_eq(old_game, &game) || old != settings) {
            self.play =
                Play::for_real(scrap_of_level(&game, settings), game.clone(), &Replay::default(), 0, &assets).ok();
            self.play.iter_mut().for_each(|play| (0..SETTLING_TICKS).for_each(|_| _ = play.tick(Buttons::NONE, false)));
            self.source = Some((game.clone(), settings.clone()));
        }
        let Some(play) = &mut self.play else { return };
        let (rect, projection) = play_view::project(ui.ctx(), &game, room);
        let (mut sprites, font) = (Sprites::default(), Font::of(&assets, &game.look));
        let view = play.draw(projection.viewport.size(), &mut sprites);
        let mut canvas = Canvas::of_game(&mut sprites.screen, &font, projection.picture, &game.look);
        if is_title {
            let menu = Menu::new(&game, &mut play.show.actors, 0.0);
            menu.draw_picture(&mut canvas);
            let (place, ink) = (menu.draw_title(&mut canvas), canvas.ink);
            for (row, label) in ["Play", "Levels", "Options", "Quit"].into_iter().enumerate() {
                let colour = if row == 0 { ink.accent } else { ink.text };
                menu.draw_row(
                    &mut canvas,
                    place.row(row),
                    (label, place.width - ROW_INDENT, place.align),
                    colour,
                    row == 0,
                );
            }
        } else {
            play.hud.draw(&mut canvas, &mut play.show, view, str::to_owned);
        }
        let (level, options) = (play.show.level().clone(), Options::default());
        ui.painter()
            .add(Scene { level, game, assets, view, time: play.time(), options, sprites }.into_shape(ui.ctx(), rect));
    }
}
