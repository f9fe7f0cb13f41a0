//! The canvas: the level as the game draws it, with the editor's marks over it.

mod bare_terrain;
mod cards;
mod change_marks;
mod entity_marks;
pub mod gpu;
mod grid_marks;
mod input;
mod pen;
mod progress_card;
mod room_marks;
mod rulers;
mod simulation_marks;
mod wire_marks;

use egui::{Context, CursorIcon, Sense, Ui, emath::GuiRounding};
pub use input::is_uncovered;
use ledge_format::{Colour, Edit, Level, Problem, edit::Surface};
use ledge_render::{Options, Sprites};

pub use self::{pen::Pen, simulation_marks::colour};
use crate::{
    document::Moment,
    session::Editor,
    timeline,
    tools::Preview,
    ui::{menus, pictures::Pictures, theme},
};

/// What is left of the other layers while the active one is highlighted.
const FADED: f64 = 0.25;
const GHOST_OPACITY: f32 = 0.7;

#[derive(Default)]
pub struct Canvas {
    mouse: input::Mouse,
    /// The level with the edit under the pointer applied. It is kept so that the renderer sees no change.
    proposed: Option<(Moment, Edit, Level)>,
    simulation: simulation_marks::SimulationMarks,
    /// The tick of a replay at which the view last followed its player.
    followed_tick: u64,
}

impl Canvas {
    pub fn take_input(&mut self, ctx: &Context, editor: &mut Editor, keyboard_is_taken: bool) {
        self.mouse.take_events(ctx, editor, keyboard_is_taken);
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, pictures: &mut Pictures, problems: &[Problem]) {
        let (ctx, whole) = (ui.ctx().clone(), ui.max_rect());
        ui.painter().rect_filled(whole, 0, theme::BACKDROP);
        if !editor.tab().is_open() {
            return cards::not_open(ui, editor);
        }
        let rect = egui::Rect { min: whole.min + rulers::THICKNESS, ..whole }.round_to_pixels(ctx.pixels_per_point());
        if !rect.is_positive() {
            return;
        }
        let response = crate::ui::widgets::name(ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG), "Canvas");
        let tab = editor.tab_mut();
        let grid = ledge_render::PixelGrid::of(&tab.document.game().look);
        tab.camera.pixel_zoom = grid.map(|grid| (grid.per_tile / ctx.pixels_per_point()).into());
        tab.camera.set_screen(rect);
        tab.camera.follow_shift(tab.document.take_shift());
        tab.camera.frame_once(tab.document.level());
        timeline::bar::advance(editor, &mut self.followed_tick);
        if timeline::play_view::show(ui, editor, whole) {
            return;
        }

        let is_moving_view = self.mouse.is_panning() || (self.mouse.holds_space && !editor.toolbox.is_busy());
        let is_dragging_elsewhere = ctx.dragged_id().is_some_and(|id| id != response.id) && !editor.toolbox.is_busy();
        let pointer = self.mouse.over_canvas(&ctx, editor).filter(|_| !is_dragging_elsewhere);
        let preview = pointer
            .filter(|_| !is_moving_view)
            .map(|_| editor.toolbox.preview(&mut editor.tabs[editor.active].document));
        let mut preview = preview.unwrap_or_default();
        ui.painter().add(self.scene(editor, &mut preview).into_shape(ui.ctx(), rect));

        let pen = Pen::new(ui.painter_at(rect), editor.tab().camera);
        grid_marks::draw(&pen, editor, self.proposed.as_ref().map(|(.., level)| level));
        self.simulation.draw(&pen, editor);
        change_marks::draw(&pen, editor);
        crate::proof::marks::draw(&pen, editor, pointer.filter(|_| !is_moving_view));
        timeline::trail_marks::draw(&pen, editor);
        room_marks::draw_player_screen(&pen, editor);
        wire_marks::draw(&pen, editor, &preview);
        entity_marks::draw(&pen, editor, &preview, problems);
        timeline::stand_in::show(&pen, editor);
        timeline::play_view::mark_held(&pen, editor);
        let colour = if preview.warns { theme::ERROR } else { theme::BRIGHT };
        pen.region(&preview.cells, preview.lattice, colour, if preview.warns { 0.2 } else { 0.08 });
        if let Some(at) = pointer {
            preview.caption.iter().for_each(|caption| pen.caption(at, caption));
            let hand = if self.mouse.is_panning() { CursorIcon::Grabbing } else { CursorIcon::Grab };
            ctx.set_cursor_icon(if is_moving_view { hand } else { preview.cursor.unwrap_or_default() });
        }
        if self.mouse.wants_menu {
            response.context_menu(|ui| menus::groups(ui, editor, menus::ON_SELECTION));
        }
        rulers::show(ui, editor, whole);
        cards::show(&ctx, editor, pictures, rect);
        progress_card::show(&ctx, editor, rect);
    }

    fn scene(&mut self, editor: &mut Editor, preview: &mut Preview) -> gpu::Scene {
        let (assets, settings) = (editor.game().assets.clone(), editor.settings.view.clone());
        let (tab, play) = (&mut editor.tabs[editor.active], editor.playing.as_mut().map(|playing| &mut playing.play));
        let (alpha, time) = play.as_ref().map_or(tab.preview.moment(), |play| (play.alpha(), play.time()));
        let (document, view) = (&tab.document, tab.camera.view());
        self.proposed = preview.edit.take().map(|edit| {
            let kept =
                self.proposed.take().filter(|(revision, old, _)| (*revision, old) == (document.revision(), &edit));
            kept.unwrap_or_else(|| {
                let mut level = document.level().clone();
                // An edit that is refused leaves the level as it is, which is then the right thing to show.
                let _ = level.apply(&edit);
                (document.revision(), edit, level)
            })
        });
        let mut level = self.proposed.as_ref().map_or(document.level(), |(.., level)| level).clone();
        if settings.highlight_layer {
            level.settings.hide_terrain |= document.surface() != Surface::Terrain;
            let others =
                level.layers.iter_mut().enumerate().filter(|(index, _)| Surface::Layer(*index) != document.surface());
            others.for_each(|(_, layer)| layer.settings.opacity *= FADED);
        }

        let mut sprites = Sprites::default();
        if let Some(show) = play.map(|play| &mut play.show).or(tab.preview.show()) {
            show.draw(view, alpha, time, &mut sprites);
            timeline::draw_origins(show, document, &tab.camera, &mut sprites);
            for ghost in &preview.ghosts {
                show.world_and_actors().1.draw_entity(ghost, document.game(), time, GHOST_OPACITY, &mut sprites);
            }
        }
        let options = Options {
            lighting: settings.lighting,
            outside: Some(Colour(theme::BACKDROP.to_array())),
            ..Options::default()
        };
        gpu::Scene { level, game: document.game().clone(), assets, view, time, options, sprites }
    }
}
