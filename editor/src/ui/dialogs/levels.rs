//! Questions about a level's name, size and existence.

use std::path::Path;

use egui::{DragValue, Ui};
use ledge_format::{Area, Cell, Size, limits};
use lucide_icons::Icon;

use super::{Buttons, Outcome, focus_first, paragraph, title};
use crate::{
    names,
    session::{Editor, Naming},
    ui::{form::row, theme, widgets},
};

/// Returns the field of the width.
fn size_rows(ui: &mut Ui, size: &mut Size) -> egui::Response {
    let [width, _] = [("Width", &mut size.width), ("Height", &mut size.height)].map(|(label, side)| {
        let field = DragValue::new(side).range(1..=limits::SIDE).speed(0.25).suffix(" tiles");
        row(ui, label, |ui| ui.add_sized([120.0, theme::ROW - 2.0], field))
    });
    width
}

fn too_large(size: Size) -> Option<String> {
    limits::check_size(size).err().map(|limit| format!("That is {limit}."))
}

pub fn name(
    ui: &mut Ui,
    editor: &mut Editor,
    naming: &Naming,
    name: &mut String,
    stem: &mut String,
    size: &mut Size,
) -> Outcome {
    let (heading, chief, own_file) = match naming {
        Naming::NewLevel => ("Add a level", "Add", None),
        Naming::Level(file) => ("Rename the level", "Rename", Some(file.as_path())),
        Naming::Stamp => ("Keep the selection as a stamp", "Keep", None),
    };
    title(ui, heading);
    let field = row(ui, "Name", |ui| ui.add(widgets::text_field(name)));
    focus_first(&field);
    if *naming == Naming::Stamp {
        let obstacle =
            editor.stamps().contains(&names::slug(name)).then(|| "There is a stamp of that name already.".into());
        return Buttons { obstacle, ..Buttons::new(chief) }.show(ui, || editor.keep_stamp(name));
    }
    if field.changed() {
        *stem = format!("{}{}", names::number_prefix(stem), names::slug(name));
    }
    row(ui, "File", |ui| ui.add(widgets::text_field(stem).suffix(egui::RichText::new(".ron").weak())));
    match naming {
        Naming::NewLevel => drop(size_rows(ui, size)),
        _ => widgets::note(ui, "The level keeps its id, so players' progress follows it."),
    }
    let stem = stem.trim();
    let obstacle = if stem.is_empty()
        || stem.starts_with('.')
        || stem.contains(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c))
    {
        Some("A file cannot have that name.".into())
    } else {
        editor
            .is_stem_taken(stem, own_file)
            .then(|| "Another level has that file name or id.".into())
            .or(too_large(*size))
    };
    Buttons { obstacle, ..Buttons::new(chief) }.show(ui, || match own_file {
        Some(file) => editor.rename_level(file, name.trim(), stem),
        None => editor.add_level(name.trim(), stem, *size),
    })
}

pub fn delete(ui: &mut Ui, editor: &mut Editor, file: &Path) -> Outcome {
    title(ui, "Delete the level?");
    paragraph(
        ui,
        format!(
            "{} is removed from the disk. Undo brings it back, and so does View > Versions on a later day.",
            file.display()
        ),
    );
    Buttons::destructive("Delete").show(ui, || editor.delete_level(file.to_owned()))
}

pub fn resize(ui: &mut Ui, editor: &mut Editor, size: &mut Size, anchor: &mut [i32; 2]) -> Outcome {
    const CORNERS: [[&str; 3]; 3] =
        [["Top left", "Top", "Top right"], ["Left", "Middle", "Right"], ["Bottom left", "Bottom", "Bottom right"]];
    title(ui, "Resize the level");
    focus_first(&size_rows(ui, size));
    row(ui, "Keep in place", |ui| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(2.0, 2.0);
            for (y, names) in (0..).zip(CORNERS) {
                ui.horizontal(|ui| {
                    for (x, name) in (0..).zip(names) {
                        let icon = if *anchor == [x, y] { Icon::Anchor } else { Icon::Dot };
                        if widgets::icon_button(ui, icon, name, theme::TOOL, *anchor == [x, y])
                            .on_hover_text(name)
                            .clicked()
                        {
                            *anchor = [x, y];
                        }
                    }
                });
            }
        });
    });
    widgets::note(ui, "Layers, entities, ranges and paths follow. You can also drag any edge of the level.");
    Buttons { obstacle: too_large(*size), ..Buttons::new("Resize") }.show(ui, || {
        let old = editor.tab().document.level().size();
        let corner = Cell::new((old.width - size.width) * anchor[0] / 2, (old.height - size.height) * anchor[1] / 2);
        editor.resize(Area::new(corner, *size));
    })
}
