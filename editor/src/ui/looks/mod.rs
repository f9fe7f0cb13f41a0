//! The Looks window: all that makes a game look and sound like itself. A change shows at once, and is saved to
//! `game.ron` when the gesture ends.

mod clips;
mod fitting;
mod pages;
mod roles;
mod sample;
mod sheet;
mod sounds;
mod sprites;

use egui::{Align, Align2, Context, Key, Layout, Rect, RichText, Ui, Window, vec2};
use ledge_format::Game;
use lucide_icons::Icon;

use super::{pictures::Pictures, theme, widgets};
use crate::session::{Editor, LookPage};

const PAGES: [(LookPage, &str); 6] = [
    (LookPage::Sprites, "Sprites"),
    (LookPage::Pixels, "Pixels and light"),
    (LookPage::Background, "Background and music"),
    (LookPage::Hud, "HUD and font"),
    (LookPage::Title, "Title"),
    (LookPage::Sounds, "Sounds"),
];
const LARGEST: egui::Vec2 = vec2(1080.0, 680.0);

#[derive(Default)]
pub struct Looks {
    sprites: sprites::SpritesPage,
    sample: sample::Sample,
    sounds: sounds::SoundsPage,
}

impl Looks {
    /// The window, while it is open. It leaves the canvas and undo in use.
    pub fn window(&mut self, ctx: &Context, editor: &mut Editor, pictures: &mut Pictures, keyboard_is_taken: bool) {
        let Some(mut page) = editor.looks.as_ref().map(|looks| looks.page) else { return };
        let room = ctx.content_rect();
        let size = (room.size() - vec2(56.0, 132.0)).min(LARGEST);
        let window = Window::new("Looks").title_bar(false).fixed_size(size).pivot(Align2::CENTER_TOP);
        let mut closes = false;
        window.default_pos(room.center_top() + vec2(0.0, 72.0)).show(ctx, |ui| {
            ui.set_min_size(size);
            let whole = Rect::from_min_size(ui.cursor().min, size);
            let (top, body) = whole.split_top_bottom_at_y(whole.top() + 34.0);
            within(ui, top, "pages", |ui| {
                ui.horizontal(|ui| {
                    ui.label(RichText::new("Looks").heading().color(theme::BRIGHT));
                    ui.add_space(12.0);
                    widgets::pages(ui, &mut page, &PAGES);
                    let close = |ui: &mut Ui| widgets::small_button(ui, Icon::X, "Close the looks");
                    closes = ui.with_layout(Layout::right_to_left(Align::Center), close).inner;
                });
            });
            within(ui, body, page, |ui| match (editor.game().project.is_game(), &editor.game().fault, page) {
                (false, ..) => widgets::note(ui, "This level belongs to no game. File > New game starts one."),
                (_, Some(_), _) => widgets::note(ui, "Mend game.ron first: see the problems."),
                (.., LookPage::Sprites) => self.sprites.show(ui, editor, pictures),
                (.., LookPage::Sounds) => self.sounds.show(ui, editor),
                _ => pages::show(ui, editor, page, &mut self.sample),
            });
        });
        let has_keys = !keyboard_is_taken && editor.dialogs.is_empty();
        match &mut editor.looks {
            Some(looks) if !(closes || (has_keys && ctx.input(|input| input.key_pressed(Key::Escape)))) => {
                looks.page = page
            }
            looks => *looks = None,
        }
    }
}

/// Lays `add` out in `rect`, and lets nothing show beyond it.
fn within<R>(
    ui: &mut Ui,
    rect: Rect,
    salt: impl std::hash::Hash + std::fmt::Debug,
    add: impl FnOnce(&mut Ui) -> R,
) -> R {
    let mut child = widgets::part(ui, rect, salt);
    child.shrink_clip_rect(rect.expand(2.0));
    add(&mut child)
}

/// Changes the game, as one step with the rest of the gesture.
fn tune(editor: &mut Editor, label: &str, change: impl FnOnce(&mut Game)) {
    let mut game = editor.tuned_game().clone();
    change(&mut game);
    editor.tune(game, label);
}
