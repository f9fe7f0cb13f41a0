//! The palette's page of tilesets, from which brushes of one tile or many are picked.

use std::collections::BTreeSet;

use egui::{Align, ComboBox, Layout, ScrollArea, Sense, Stroke, StrokeKind, TextureHandle, Ui, vec2};
use ledge_format::{
    Area, Cell, Name, Size,
    art::{Flips, Stack, Tile, Tileset},
};
use lucide_icons::Icon;

use super::tile_materials;
use crate::{
    commands::Command,
    names,
    session::Editor,
    tools::Pattern,
    ui::{pictures::Pictures, theme, tile_sheet::Sheet, widgets},
};

/// A tile is never shown smaller than this until the designer zooms out, in points.
const LEAST_TILE_SIDE: f32 = 13.0;
const ZOOM_STEP: f32 = 1.25;

#[derive(Default)]
pub struct TileShelf {
    /// Steps of zoom beyond the size that fits the panel.
    zoom: f32,
    /// Where a drag across the sheet began.
    anchor: Cell,
}

fn stack(tileset: &Name, index: u32) -> Stack {
    Tile { tileset: tileset.clone(), index, flips: Flips::default() }.into()
}

/// Adds a tile to those picked, or takes it away: a set to scatter from, or the frames of an animation.
fn toggle(editor: &mut Editor, tile: Stack) {
    let mut stacks: Vec<_> = editor.picked_tiles().into_iter().cloned().map(Stack::from).collect();
    match stacks.iter().position(|other| *other == tile) {
        Some(index) if stacks.len() > 1 => drop(stacks.remove(index)),
        Some(_) => {}
        None => stacks.push(tile),
    }
    let row = Area::new(Cell::default(), Size::new(stacks.len() as i32, 1));
    editor.pick_tiles(Pattern::of(row, |cell| stacks[cell.x as usize].clone()));
}

impl TileShelf {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, pictures: &mut Pictures) {
        let Some(name) = editor.tileset() else {
            widgets::labelled_command(ui, editor, Command::AddTileset);
            return widgets::note(
                ui,
                "Or drop a PNG sheet, or several images, on the window. Tiles can be decoration, or bring their collision with them.",
            );
        };
        let list = ComboBox::from_id_salt("tileset").width(ui.available_width()).truncate().selected_text(&*name);
        let list = list.show_ui(ui, |ui| {
            for other in editor.tilesets() {
                if ui.selectable_label(*other == *name, &other).clicked() {
                    editor.tileset = Some(other.into());
                }
            }
        });
        list.response.accessible_name("Tileset");
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for command in [Command::AddTileset, Command::EditTileset, Command::AnimateTiles, Command::ThemeFromTiles] {
                widgets::command_button(ui, editor, command, theme::ROW);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.zoom += f32::from(widgets::small_button(ui, Icon::ZoomIn, "Larger tiles"));
                self.zoom -= f32::from(widgets::small_button(ui, Icon::ZoomOut, "Smaller tiles"));
                self.zoom = self.zoom.clamp(-6.0, 8.0);
            });
        });
        let Some(tileset) = editor.game().assets.get::<Tileset>(&Tileset::asset_name(&name)) else {
            return widgets::note(ui, "This tileset cannot be read. The list of problems says why.");
        };
        let picked: BTreeSet<_> =
            editor.picked_tiles().iter().filter(|tile| tile.tileset == name).map(|tile| tile.index).collect();
        tile_materials::chooser(ui, editor, &tileset, &picked);
        let (width, materials) = (ui.available_width(), editor.game().game.all_materials());
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        ScrollArea::both().id_salt(&name).max_height(ui.available_height() - 36.0).show(ui, |ui| {
            ui.set_max_width(width);
            if let Some(picture) =
                tileset.image.as_ref().and_then(|image| pictures.asset_without(editor, image, tileset.transparent))
            {
                self.sheet(ui, editor, (&name, &tileset), &picture, &picked);
            }
            widgets::swatches(ui, 64.0 * self.factor(), |ui, width| {
                for own in &tileset.images {
                    let (picture, label) = (
                        pictures.asset_without(editor, &own.image, tileset.transparent),
                        names::stem((*own.image).as_ref()),
                    );
                    let response = widgets::swatch(
                        ui,
                        vec2(width, width + 8.0),
                        picture.as_ref(),
                        &label,
                        picked.contains(&own.tile),
                    );
                    if let Some(named) = tileset.materials.iter().find(|named| named.tile == own.tile) {
                        tile_materials::mark(
                            ui,
                            named,
                            &materials,
                            response.rect.with_max_y(response.rect.bottom() - 16.0),
                        );
                    }
                    if response.clicked() {
                        let tile = stack(&name, own.tile);
                        if ui.input(|input| input.modifiers.command) {
                            toggle(editor, tile)
                        } else {
                            editor.pick_tiles(Pattern::single(tile))
                        }
                    }
                }
            });
        });
        ui.add(
            egui::Label::new(
                egui::RichText::new("Drag to pick a block. Ctrl and click picks a set to scatter or animate.")
                    .small()
                    .weak(),
            )
            .wrap(),
        );
    }

    fn factor(&self) -> f32 {
        ZOOM_STEP.powf(self.zoom)
    }

    fn sheet(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        (name, tileset): (&Name, &Tileset),
        picture: &TextureHandle,
        picked: &BTreeSet<u32>,
    ) {
        let (size, tile_width) = (picture.resolution_vec2(), tileset.tile_size.width as f32);
        let scale =
            (ui.available_width() / size.x).clamp(LEAST_TILE_SIDE / tile_width, 64.0 / tile_width) * self.factor();
        let response = widgets::clickable(ui, size * scale, Sense::click_and_drag(), "Tile sheet", false);
        let sheet = Sheet { tileset, pixels: Size::new(size.x as i32, size.y as i32), rect: response.rect };
        sheet.paint(ui, picture, theme::GRID);
        if tileset.tiles_on(sheet.pixels).cells() == 0 {
            return;
        }
        if response.hovered() {
            self.zoom += ui.input(|input| input.zoom_delta()).log(ZOOM_STEP);
        }
        if response.dragged_by(egui::PointerButton::Middle) {
            ui.scroll_with_delta_animation(response.drag_delta(), egui::style::ScrollAnimation::none());
        }
        let (pressed, is_down, adds) = ui.input(|input| {
            (
                input.pointer.primary_pressed(),
                input.pointer.primary_down() || input.pointer.primary_released(),
                input.modifiers.command,
            )
        });
        if let Some(cell) = response.interact_pointer_pos().filter(|_| is_down).map(|at| sheet.cell_at(at)) {
            if pressed {
                self.anchor = cell;
            }
            if !adds {
                editor.pick_tiles(Pattern::of(Area::spanning(self.anchor, cell), |cell| {
                    stack(name, sheet.index_of(cell))
                }));
            } else if pressed {
                toggle(editor, stack(name, sheet.index_of(cell)));
            }
        }
        for rect in tileset.animations.iter().filter_map(|animation| sheet.rect_of(animation.tile)) {
            ui.painter().circle(
                rect.right_top() + vec2(-4.0, 4.0),
                3.0,
                theme::GOOD,
                Stroke::new(1.0, theme::BACKDROP),
            );
        }
        let materials = editor.game().game.all_materials();
        for (named, rect) in tileset.materials.iter().filter_map(|named| Some((named, sheet.rect_of(named.tile)?))) {
            tile_materials::mark(ui, named, &materials, rect);
        }
        for rect in picked.iter().filter_map(|index| sheet.rect_of(*index)) {
            ui.painter().rect(
                rect,
                0,
                theme::ACCENT.gamma_multiply(0.25),
                Stroke::new(1.0, theme::SELECTION),
                StrokeKind::Inside,
            );
        }
        if let Some(index) = response.hover_pos().map(|at| sheet.index_of(sheet.cell_at(at))) {
            sheet
                .rect_of(index)
                .map(|rect| ui.painter().rect_stroke(rect, 0, Stroke::new(1.0, theme::BRIGHT), StrokeKind::Inside));
            response.on_hover_text_at_pointer(format!("Tile {index}"));
        }
    }
}
