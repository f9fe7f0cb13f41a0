//! The pages that are a form beside a sample of the game's screen.

use egui::{ScrollArea, Ui};
use glam::Vec2;
use ledge_format::{Edit, Game, Pair};
use ledge_render::Projection;

use super::{sample::Sample, tune, within};
use crate::{
    session::{Editor, LookPage},
    ui::{form::Form, theme, widgets},
};

const FORM_WIDTH: f32 = 380.0;
/// Sizes of picture that fill common screens with a whole number of their pixels.
const SCREENS: [[u32; 2]; 5] = [[256, 144], [320, 180], [384, 216], [480, 270], [640, 360]];
/// About how many tiles a new pixel-art game shows across.
const USUAL_COLUMNS: u32 = 22;

pub fn show(ui: &mut Ui, editor: &mut Editor, page: LookPage, sample: &mut Sample) {
    let whole = ui.max_rect();
    let (left, right) = whole.split_left_right_at_x(whole.left() + FORM_WIDTH.min(whole.width() / 2.0));
    let fill = |ui: &mut Ui| {
        ui.set_width(ui.available_width() - 14.0);
        match page {
            LookPage::Pixels => pixels(ui, editor),
            LookPage::Background => background(ui, editor),
            LookPage::Title => {
                if let Some((title, label)) = Form::of(editor).record(ui, &editor.tuned_game().look.title, |_| true) {
                    tune(editor, &format!("{label} of the title"), |game| game.look.title = title);
                }
                widgets::note(
                    ui,
                    "The font and the colours are those of the HUD. The menu's pointer is among the sprites.",
                );
            }
            _ => {
                look_fields(ui, editor, &["font", "font_size", "hud", "colours", "rounded"]);
                widgets::note(ui, "The HUD's pictures are at the end of the list of sprites.");
            }
        }
    };
    within(ui, left, "form", |ui| ScrollArea::vertical().auto_shrink(false).show(ui, fill));
    ui.painter().rect_filled(right, theme::RADIUS, theme::BACKDROP);
    sample.show(ui, editor, right.shrink(6.0), page == LookPage::Title);
}

fn look_fields(ui: &mut Ui, editor: &mut Editor, fields: &[&str]) {
    if let Some((look, label)) = Form::of(editor).record(ui, &editor.tuned_game().look, |field| fields.contains(&field))
    {
        tune(editor, &label, |game| game.look = look);
    }
}

fn view_of(screen: [u32; 2], pixels_per_tile: u32) -> Option<Pair> {
    let tiles = screen.map(|pixels| (f64::from(pixels) / f64::from(pixels_per_tile) * 1e4).round() / 1e4);
    tiles.iter().all(|tiles| (4.0..=256.0).contains(tiles)).then_some(Pair::new(tiles[0], tiles[1]))
}

/// Buttons that set a game up as unlit pixel art, with a screen that suits the size of its tiles.
pub fn offer_pixel_art(ui: &mut Ui, editor: &mut Editor) {
    ui.horizontal_wrapped(|ui| {
        ui.label("Make it pixel art, with tiles of");
        for side in [8, 16, 24, 32] {
            if ui.button(format!("{side} px")).clicked() {
                let screen = SCREENS.into_iter().min_by_key(|[width, _]| width.abs_diff(side * USUAL_COLUMNS));
                tune(editor, "Make it pixel art", |game| {
                    (game.look.pixel_art, game.look.pixels_per_tile, game.look.lighting) = (true, side, false);
                    set_view(game, screen.and_then(|screen| view_of(screen, side)).unwrap_or(game.camera.view));
                });
            }
        }
    });
}

/// The camera's window and its lead keep their share of the view.
fn set_view(game: &mut Game, view: Pair) {
    let camera = &mut game.camera;
    let scaled = |length: f64, new: f64, old: f64| (length * new / old * 4.0).round() / 4.0;
    let [across, down] = [(camera.window.x, view.x, camera.view.x), (camera.window.y, view.y, camera.view.y)];
    camera.window =
        Pair::new(scaled(across.0, across.1, across.2).min(view.x), scaled(down.0, down.1, down.2).min(view.y));
    (camera.look_ahead, camera.view) = (scaled(camera.look_ahead, view.x, camera.view.x).min(64.0), view);
}

fn pixels(ui: &mut Ui, editor: &mut Editor) {
    if !editor.tuned_game().look.pixel_art {
        offer_pixel_art(ui, editor);
        ui.add_space(6.0);
    }
    look_fields(ui, editor, &["pixels_per_tile", "pixel_art", "lighting"]);
    ui.add_space(6.0);
    widgets::heading(ui, "The player's screen", |_| {});
    if let Some((camera, label)) = Form::of(editor).record(ui, &editor.tuned_game().camera, |field| field == "view") {
        tune(editor, &label, |game| game.camera = camera);
    }
    let game = editor.tuned_game().clone();
    if !game.look.pixel_art {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for (screen, view) in
            SCREENS.into_iter().filter_map(|screen| Some((screen, view_of(screen, game.look.pixels_per_tile)?)))
        {
            if ui.selectable_label(game.camera.view == view, format!("{} × {}", screen[0], screen[1])).clicked() {
                tune(editor, "Change view", |game| set_view(game, view));
            }
        }
    });
    let Projection { viewport, picture } = Projection::of(&game, Vec2::new(1920.0, 1080.0));
    let (shown, times) = (viewport.size(), viewport.size().x / picture.x);
    widgets::note(
        ui,
        format!(
            "On a screen of 1920 × 1080, a picture of {} × {} is enlarged {times} times, to {} × {}. The rest is black.",
            picture.x, picture.y, shown.x, shown.y
        ),
    );
}

fn background(ui: &mut Ui, editor: &mut Editor) {
    const FIELDS: [&str; 2] = ["background", "music"];
    widgets::heading(ui, "Every level", |_| {});
    ui.push_id("game", |ui| look_fields(ui, editor, &FIELDS));
    ui.add_space(10.0);
    widgets::heading(ui, "This level alone", |_| {});
    let fields = |ui: &mut Ui| {
        Form::of(editor).record(ui, &editor.tab().document.level().settings, |field| FIELDS.contains(&field))
    };
    let change = ui.add_enabled_ui(editor.tab().is_open(), fields).inner;
    if let Some((mut settings, label)) = change.filter(|_| !editor.toolbox.is_busy()) {
        // A level's own background starts as the game's, as most differ from it only in a tint or a layer.
        if settings.background.is_some() && editor.tab().document.level().settings.background.is_none() {
            settings.background = editor.game().game.look.background.clone().or(settings.background);
        }
        editor.document().adjust(&label, &Edit::Settings(settings));
    }
}
