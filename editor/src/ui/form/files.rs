//! The widget of a field that names an image, a font or music: one of the game's, or a file to copy into it.

use egui::{Context, Id, ScrollArea, Ui};
use ledge_format::Name;
use lucide_icons::Icon;

use super::{Form, scalars::finished_text};
use crate::{
    session::{Editor, FileKind, Request, Wanted},
    ui::theme,
};

/// Where images are looked for, besides those that are typed in.
const IMAGE_FOLDERS: [&str; 6] = ["pictures", "sprites", "props", "icons", "tilesets", ""];
/// Under this key lies what a field has asked for. A form cannot open a dialog itself.
const ASKED: &str = "file asked for";

/// Opens the file dialog that a field has asked for in this frame.
pub fn ask_for_files(ctx: &Context, editor: &mut Editor) {
    if let Some(wanted) = ctx.data_mut(|data| data.remove_temp::<Option<Wanted>>(Id::unique(ASKED))).flatten() {
        editor.ask_for(Request::Own(wanted));
    }
}

impl Form<'_> {
    pub(super) fn file(&self, ui: &mut Ui, kind: FileKind, name: &str) -> Option<Name> {
        let id = ui.make_persistent_id("file");
        let copied = ui.data_mut(|data| data.remove_temp::<Name>(id));
        let typed = finished_text(ui, name, ui.available_width() - 36.0);
        let list = |ui: &mut Ui| {
            if ui.button((theme::icon(Icon::FolderOpen), "Choose a file…")).accessible_name("Choose a file…").clicked()
            {
                ui.data_mut(|data| data.insert_temp(Id::unique(ASKED), Some(Wanted::Field(kind, id))));
            }
            let silence = (kind == FileKind::Sound && ui.button("Silence").clicked()).then(String::new);
            ui.separator();
            let folders = if kind == FileKind::Image { &IMAGE_FOLDERS[..] } else { &[kind.folder()] };
            let known = folders.iter().flat_map(|folder| self.game.assets_in(folder, kind));
            let pick = |ui: &mut Ui| known.filter(|choice| ui.button(choice).clicked()).last();
            ScrollArea::vertical().max_height(320.0).show(ui, pick).inner.or(silence)
        };
        let menu = ui.menu_button(theme::icon(Icon::ChevronDown), list);
        menu.response.accessible_name(format!("Choose the {}", super::row_label(ui).to_lowercase()));
        typed.or(menu.inner.flatten()).map(Name::from).or(copied)
    }
}
