//! The chosen sprite's sheet under its grid, on which a clip's frames are picked.

use egui::{Align2, Color32, Pos2, Rect, ScrollArea, Sense, Stroke, StrokeKind, TextureHandle, Ui, Vec2, pos2, vec2};
use ledge_format::look::Clip;
use ledge_render::actors::Cells;

use super::sprites::Chosen;
use crate::{
    session::Editor,
    ui::{theme, widgets},
};

/// A frame is shown at least this many points wide, and at most that many, if whole pixels allow.
const FRAME_POINTS: [f32; 2] = [28.0, 112.0];
/// A finer grid is not drawn.
const MOST_CELLS: u32 = 16_384;
/// Both dark and pale outlines show on it.
pub const PAPER: Color32 = Color32::from_rgb(0x46, 0x4b, 0x60);

/// A scale at which the pixels of a picture stay square and whole, if it is an enlargement.
pub fn whole_scale(ui: &Ui, scale: f32) -> f32 {
    let pixels = scale * ui.pixels_per_point();
    if pixels >= 1.0 { pixels.floor() / ui.pixels_per_point() } else { scale }
}

/// `playing` is the frame that the preview shows.
pub fn show(
    ui: &mut Ui,
    editor: &mut Editor,
    chosen: &Chosen,
    (cells, texture): (&Cells, Option<&TextureHandle>),
    playing: Option<u32>,
) {
    let (size, frame) =
        (vec2(cells.sheet().0.width() as f32, cells.sheet().0.height() as f32), cells.frame_size().as_vec2());
    let fitting = ((ui.available_size() - Vec2::splat(12.0)) / size).min_elem();
    let scale =
        whole_scale(ui, fitting.clamp(FRAME_POINTS[0] / frame.max_element(), FRAME_POINTS[1] / frame.max_element()));
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        let response = widgets::name(ui.allocate_response(size * scale, Sense::CLICK | Sense::DRAG), "Sheet");
        let (rect, painter) = (response.rect, ui.painter());
        painter.rect_filled(rect, 0, PAPER);
        if let Some(texture) = texture {
            painter.image(texture.id(), rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), theme::BRIGHT);
        }
        let on_screen = |frame: u32| {
            let point = |texel: glam::Vec2| rect.min + vec2(texel.x, texel.y) * scale;
            cells.bounds(frame).map(|bounds| Rect::from_min_max(point(bounds.min), point(bounds.max)))
        };
        let frames = || (0..cells.count().min(MOST_CELLS)).filter_map(|frame| Some((frame, on_screen(frame)?)));
        let frame_at = |at: Option<Pos2>| {
            frames().find(|(_, bounds)| at.is_some_and(|at| bounds.contains(at))).map(|(frame, _)| frame)
        };
        for (_, bounds) in frames().filter(|(_, bounds)| ui.is_rect_visible(*bounds)) {
            painter.rect_stroke(bounds, 0, Stroke::new(1.0, Color32::from_black_alpha(70)), StrokeKind::Inside);
        }

        let (clip, strip) = (chosen.clip(), chosen.book.own(chosen.action));
        let shown = strip.map_or(&[][..], |strip| &strip.frames);
        for (place, frame) in shown.iter().enumerate().filter(|&(place, frame)| !shown[..place].contains(frame)) {
            let Some(bounds) = on_screen(*frame) else { continue };
            let colour = if playing == Some(*frame) { theme::BRIGHT } else { theme::SELECTION };
            painter.rect_stroke(bounds, 0, Stroke::new(2.0, colour), StrokeKind::Inside);
            let number = Rect::from_min_size(bounds.min, vec2(if place < 9 { 11.0 } else { 18.0 }, 13.0));
            painter.rect_filled(number, 0, colour);
            painter.text(number.center(), Align2::CENTER_CENTER, place + 1, theme::small_font(), theme::BACKDROP);
        }
        let Some(pointed) = frame_at(response.hover_pos().or(response.interact_pointer_pos())) else { return };
        on_screen(pointed).map(|bounds| painter.rect_filled(bounds, 0, Color32::from_white_alpha(24)));
        // Frames that nobody picked give way to the first that is.
        let mut picked = if clip.tag.is_none() { clip.frames.clone() } else { Vec::new() };
        // A slow or unsteady click is a drag too, so only one that leaves its frame picks a run.
        let first = frame_at(ui.input(|input| input.pointer.press_origin())).filter(|_| response.dragged());
        let is_run = ui.data_mut(|data| {
            let is_run = data.get_temp_mut_or_default::<bool>(response.id);
            *is_run = (*is_run && !response.drag_started()) || first.is_some_and(|first| first != pointed);
            *is_run
        });
        match first.filter(|_| is_run) {
            Some(first) if first <= pointed => picked = (first..=pointed).collect(),
            Some(first) => picked = (pointed..=first).rev().collect(),
            None if !(response.clicked() || (response.drag_stopped() && !is_run)) => return,
            None if picked.contains(&pointed) && !ui.input(|input| input.modifiers.command) => {
                picked.retain(|&frame| frame != pointed)
            }
            None => picked.push(pointed),
        }
        if picked != clip.frames {
            chosen.change_clip(editor, "Pick frames", Clip { tag: None, frames: picked, ..clip });
        }
    });
}
