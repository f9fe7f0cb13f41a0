//! The page of sprites: the list of what can be dressed, and beside it the one that is chosen.

use std::{
    collections::{BTreeSet, HashMap},
    path::PathBuf,
};

use egui::{Align, Align2, Button, Layout, RichText, ScrollArea, Sense, TextureHandle, Ui, vec2};
use ledge_format::{
    Entity, Name,
    look::{Action, Sprite},
    schema::Value,
};
use ledge_render::actors::{Cells, Flipbook, Flipbooks};
use lucide_icons::Icon;

use super::{
    clips,
    fitting::Fitting,
    pages,
    roles::{Role, roles, worn},
    sheet, tune, within,
};
use crate::{
    names,
    session::{Derived, Editor, Request, Wanted},
    ui::{
        form::Form,
        pictures::{Pictures, texture},
        theme, widgets,
    },
};

const LIST_WIDTH: f32 = 184.0;
const FITTING_WIDTH: f32 = 310.0;
/// How many of a level's entities are asked for the colour of their key.
const SEARCHED_ENTITIES: usize = 2_000;

#[derive(Default)]
pub struct SpritesPage {
    query: String,
    flipbooks: Flipbooks,
    /// The sheets of the chosen sprite, by image.
    textures: HashMap<Name, Derived<(Option<PathBuf>, u64), TextureHandle>>,
    fitting: Fitting,
}

/// The sprite and the clip that are being worked on.
pub struct Chosen<'a> {
    pub role: &'a Role,
    pub sprite: &'a Sprite,
    pub book: &'a Flipbook,
    pub action: Action,
}

impl Chosen<'_> {
    /// Changes the sprite, as one step with the rest of the gesture.
    pub fn change(&self, editor: &mut Editor, what: &str, change: impl FnOnce(&mut Sprite)) {
        change_sprite(editor, self.role, what, change);
    }
}

fn change_sprite(editor: &mut Editor, role: &Role, what: &str, change: impl FnOnce(&mut Sprite)) {
    tune(editor, &format!("{what} of {}", role.label.to_lowercase()), |game| {
        let mut sprite = game.look.sprites.remove(&role.key).unwrap_or_default();
        change(&mut sprite);
        game.look.sprites.extend((sprite != Sprite::default()).then(|| (role.key.clone(), sprite)));
    });
}

impl SpritesPage {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, pictures: &mut Pictures) {
        let entities = editor.tab().document.level().entities.values().take(SEARCHED_ENTITIES);
        let colour = |entity: &Entity| match (&**entity.type_name(), entity.fields()?.get("colour")?) {
            ("Key" | "Door", Value::Text(colour)) => Some(colour.clone()),
            _ => None,
        };
        let roles = roles(editor.tuned_game(), &entities.filter_map(colour).collect::<BTreeSet<_>>());
        let whole = ui.max_rect();
        let (left, right) = whole.split_left_right_at_x(whole.left() + LIST_WIDTH);
        within(ui, left, "list", |ui| self.list(ui, editor, &roles));

        let Some(looks) = &mut editor.looks else { return };
        let role = roles.iter().find(|role| role.key == looks.role).unwrap_or(&roles[0]);
        let action = if role.actions.contains(&looks.action) { looks.action } else { Action::Idle };
        (looks.role, looks.action, looks.actions) = (role.key.clone(), action, role.actions);
        let sprite = editor.tuned_game().look.sprites.get(&role.key).cloned().unwrap_or_default();
        self.textures.retain(|image, _| sprite.images().any(|used| used == image));
        self.flipbooks.follow(&editor.game().assets, &editor.tuned_game().look);
        within(ui, right.with_min_x(right.left() + 12.0), &role.key, |ui| {
            heading(ui, editor, role, &sprite);
            match self.flipbooks.get(&role.key) {
                _ if sprite.hidden => widgets::note(ui, "Nothing is drawn for it."),
                _ if !sprite.replaces() => undressed(ui, editor, pictures, role),
                book => {
                    // One that cannot be read is shown too, so that it can be mended.
                    let load =
                        || Flipbook::load(&editor.game().assets, &editor.tuned_game().look, &role.key, &sprite).into();
                    let book = book.unwrap_or_else(load);
                    self.dressed(ui, editor, &Chosen { role, sprite: &sprite, book: &book, action });
                }
            }
        });
    }

    fn list(&mut self, ui: &mut Ui, editor: &mut Editor, roles: &[Role]) {
        ui.add(widgets::search_field(&mut self.query, "Find")).accessible_name("Find a sprite");
        let mut shown: Vec<_> = roles.iter().collect();
        shown.retain(|role| names::matches(&self.query, &format!("{} {}", role.group, role.label)));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for group in shown.chunk_by(|a, b| a.group == b.group) {
                widgets::heading(ui, group[0].group, |_| {});
                group.iter().for_each(|role| list_row(ui, editor, role));
                ui.add_space(6.0);
            }
        });
    }

    fn dressed(&mut self, ui: &mut Ui, editor: &mut Editor, chosen: &Chosen) {
        let whole = ui.available_rect_before_wrap();
        let (left, right) = whole.split_left_right_at_x(whole.right() - FITTING_WIDTH.min(whole.width() / 2.0));
        let image =
            chosen.sprite.clip(chosen.action).and_then(|clip| clip.image.as_ref()).or(chosen.sprite.image.as_ref());
        let cells = image
            .filter(|name| !name.is_empty())
            .and_then(|image| Cells::load(&editor.game().assets, image, chosen.sprite));
        let strip = chosen.book.strip(chosen.action);
        let playing = within(ui, right, "fitting", |ui| {
            let texture = strip.and_then(|strip| self.texture(editor, &strip.cells));
            let playing = self.fitting.show(ui, editor, chosen, texture.as_ref());
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.set_width(ui.available_width() - 10.0);
                Fitting::body_row(ui, editor, chosen);
                let is_cut = cells.as_ref().is_some_and(Cells::is_cut_by_file);
                settings(ui, editor, chosen, strip.map(|strip| &strip.cells), is_cut);
            });
            playing
        });
        within(ui, left.with_max_x(left.right() - 12.0), "frames", |ui| {
            let look = &editor.tuned_game().look;
            let is_tiny =
                strip.is_some_and(|strip| strip.cells.frame_size().y as f32 <= chosen.book.pixels_per_tile * 0.76);
            if is_tiny && !look.pixel_art && look.pixels_per_tile == ledge_format::Look::default().pixels_per_tile {
                theme::card().show(ui, |ui| pages::offer_pixel_art(ui, editor));
            }
            clips::show(ui, editor, chosen, cells.as_ref());
            match cells {
                Some(cells) => {
                    let texture = self.texture(editor, &cells);
                    sheet::show(ui, editor, chosen, (&cells, texture.as_ref()), playing);
                }
                None if image.is_some() => {
                    _ = ui.colored_label(theme::ERROR, "Its image is missing or broken: see the problems.")
                }
                None => widgets::note(ui, "Give this action a file of its own."),
            }
        });
    }

    fn texture(&mut self, editor: &Editor, cells: &Cells) -> Option<TextureHandle> {
        let (assets, ctx) = (&editor.game().assets, &editor.ctx);
        let prepare = || {
            let (cells, ctx) = (cells.clone(), ctx.clone());
            move || texture(&ctx, &cells.sheet().0)
        };
        let version = (assets.folder().map(PathBuf::from), assets.revision());
        self.textures.entry(cells.image.clone()).or_default().get(ctx, version, prepare).cloned()
    }
}

fn list_row(ui: &mut Ui, editor: &mut Editor, role: &Role) {
    let is_chosen = editor.looks.as_ref().is_some_and(|looks| looks.role == role.key);
    let response =
        widgets::clickable(ui, vec2(ui.available_width() - 10.0, theme::ROW), Sense::click(), &role.label, is_chosen);
    widgets::highlight(ui, &response, is_chosen);
    let game = editor.tuned_game();
    let (icon, colour) = match worn(game, &role.key) {
        Some(key) if game.look.sprites[key].hidden => {
            (Icon::EyeOff, if *key == role.key { theme::GOOD } else { theme::QUIET })
        }
        Some(key) if *key == role.key => (Icon::Check, theme::GOOD),
        Some(_) => (Icon::CornerDownRight, theme::QUIET),
        None => (Icon::Dot, theme::QUIET),
    };
    widgets::paint_icon(ui, response.rect.left_center() + vec2(12.0, 0.0), icon, 13.0, colour);
    let (room, ink) =
        (response.rect.with_min_x(response.rect.left() + 26.0), if is_chosen { theme::BRIGHT } else { theme::TEXT });
    widgets::paint_line(ui, room, Align2::LEFT_CENTER, &role.label, theme::body_font(), ink);
    if let Some(looks) = editor.looks.as_mut().filter(|_| response.clicked()) {
        (looks.role, looks.action) = (role.key.clone(), Action::Idle);
    }
}

fn heading(ui: &mut Ui, editor: &mut Editor, role: &Role, sprite: &Sprite) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(&role.label).size(15.0).color(theme::BRIGHT));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui
                .add_enabled(*sprite != Sprite::default(), Button::new("Reset"))
                .on_hover_text("Its files stay in the game.")
                .clicked()
            {
                change_sprite(editor, role, "Reset look", |sprite| *sprite = Sprite::default());
            }
            if ui.button(if sprite.hidden { "Show" } else { "Hide" }).clicked() {
                change_sprite(editor, role, "Change visibility", |sprite| sprite.hidden ^= true);
            }
            if ui.add(Button::new(RichText::new("Choose files…").color(theme::BRIGHT)).fill(theme::PRIMARY)).clicked()
            {
                editor.ask_for(Request::Own(Wanted::Sprite));
            }
        });
    });
    ui.add_space(4.0);
}

fn undressed(ui: &mut Ui, editor: &mut Editor, pictures: &mut Pictures, role: &Role) {
    let game = editor.tuned_game();
    ui.label(match worn(game, &role.key) {
        Some(key) => format!("It follows the sprite “{key}”."),
        None => "It has its built-in look.".into(),
    });
    widgets::note(
        ui,
        "Choose or drop a PNG sheet or an Aseprite file. Several files can be one for each action, such as idle.png and run.png, or one for each frame. They are copied into the game.",
    );
    ui.add_space(6.0);
    let own = Sprite { image: Some("".into()), ..Sprite::default() };
    ui.set_max_width(380.0);
    if let Some((sprite, label)) = Form::of(editor).record(ui, &own, |field| field == "image") {
        change_sprite(editor, role, &label, |old| old.image = sprite.image);
    }
    let is_shown = |entity: &Entity| {
        let own = ledge_render::actors::role_of(entity);
        own == role.key
            || own.rsplit_once('/').is_some_and(|(wider, _)| *wider == *role.key)
            || (&*role.key, &*own) == ("hero", "entity/Start")
    };
    let offer = crate::tools::placeables(editor.tuned_game()).into_iter().find(|offer| is_shown(&offer.entity));
    if let Some(picture) = offer.and_then(|offer| pictures.entity(editor, &offer.label, &offer.entity)) {
        let (_, room) = ui.allocate_space(vec2(80.0, 80.0));
        widgets::paint_fitted(ui, &picture, room);
    }
}

/// The fields of the sprite itself. One that is switched on starts from the value that was in effect.
fn settings(ui: &mut Ui, editor: &mut Editor, chosen: &Chosen, cells: Option<&Cells>, is_cut_by_file: bool) {
    let is_shown = |field: &str| match field {
        "hidden" | "clips" => false,
        "frame_size" => !is_cut_by_file,
        "margin" | "spacing" => !is_cut_by_file && chosen.sprite.frame_size.is_some(),
        _ => true,
    };
    let Some((mut sprite, label)) = Form::of(editor).record(ui, chosen.sprite, is_shown) else { return };
    let (old, per_tile) = (chosen.sprite, editor.tuned_game().look.pixels_per_tile);
    let size = cells.map_or(glam::UVec2::splat(per_tile), Cells::frame_size);
    if old.frame_size.is_none() {
        let side = size.min_element().min(per_tile) as i32;
        sprite.frame_size = sprite.frame_size.map(|_| ledge_format::Size::new(side, side));
    }
    if old.pivot.is_none() {
        let pivot = chosen.book.pivot(size.as_vec2()).as_dvec2();
        sprite.pivot = sprite.pivot.map(|_| ledge_format::Pair::new(pivot.x, pivot.y));
    }
    if old.pixels_per_tile.is_none() {
        sprite.pixels_per_tile = sprite.pixels_per_tile.map(|_| per_tile);
    }
    chosen.change(editor, &label, |old| *old = sprite);
}
