//! The page of sound effects, each of which can be replaced or silenced.

use egui::{Align, Label, Layout, RichText, ScrollArea, Ui, vec2};
use ledge_project::Assets;
use lucide_icons::Icon;

use crate::{
    session::{Derived, Editor, FileKind, Request, Wanted},
    ui::{theme, widgets},
};

const COLUMN_WIDTH: f32 = 250.0;

/// A sound's name within `sounds/`, and whether the game has its own file of it.
type Listed = (String, bool);

#[derive(Default)]
pub struct SoundsPage(Derived<(Option<std::path::PathBuf>, u64, Vec<String>), Vec<Listed>>);

/// The built-in sounds, and those of each of `voices`.
fn list(assets: &Assets, voices: &[String]) -> Vec<Listed> {
    let built_in = |folder: &str| -> Vec<String> {
        Assets::built_in().list(folder).iter().filter_map(|file| Some(file.strip_suffix(".wav")?.to_owned())).collect()
    };
    let within = |folder: &str, model: &str| -> Vec<_> {
        built_in(model).iter().map(|name| format!("{folder}/{name}")).collect()
    };
    let voices = ["monster"].into_iter().chain(voices.iter().map(String::as_str).filter(|voice| *voice != "monster"));
    let names = built_in("sounds")
        .into_iter()
        .chain(within("menu", "sounds/menu"))
        .chain(voices.flat_map(|voice| within(voice, "sounds/monster")));
    let is_own =
        |name: &str| FileKind::Sound.endings().iter().any(|ending| assets.is_own(&format!("sounds/{name}.{ending}")));
    names.map(|name| (name.clone(), is_own(&name))).collect()
}

impl SoundsPage {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let (assets, monsters) = (editor.game().assets.clone(), &editor.game().game.monsters);
        let mut voices: Vec<_> =
            monsters.iter().map(|(name, kind)| kind.sounds.as_ref().unwrap_or(name).to_string()).collect();
        voices.sort();
        voices.dedup();
        let key = (assets.folder().map(Into::into), assets.revision(), voices.clone());
        let Some(sounds) = self.0.get(ui.ctx(), key, || move || list(&assets, &voices)) else { return };
        ui.horizontal(|ui| {
            if ui.button("Silence all that are built in").clicked() {
                // A kind without a sound of its own has that of all monsters, and must go on following it.
                let is_built_in =
                    |(name, is_own): &&Listed| !is_own && editor.game().assets.exists(&format!("sounds/{name}.wav"));
                editor.silence_sounds(sounds.iter().filter(is_built_in).map(|(name, _)| name.clone()).collect());
            }
            widgets::note(
                ui,
                "Your own are in white. A monster kind with no sound of its own makes that of “monster”.",
            );
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let columns = ((ui.available_width() / COLUMN_WIDTH) as usize).max(1);
            ui.columns(columns, |uis| {
                for (ui, sounds) in uis.iter_mut().zip(sounds.chunks(sounds.len().div_ceil(columns).max(1))) {
                    sounds.iter().for_each(|sound| row(ui, editor, sound));
                }
            });
        });
    }
}

fn row(ui: &mut Ui, editor: &mut Editor, (name, is_own): &Listed) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width() - 16.0, theme::ROW - 2.0),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if widgets::small_button(ui, Icon::FolderOpen, &format!("Replace {name}…")) {
                editor.looks.iter_mut().for_each(|looks| looks.sound.clone_from(name));
                editor.ask_for(Request::Own(Wanted::Sound));
            }
            if *is_own && widgets::small_button(ui, Icon::Undo2, &format!("Delete the game's own {name}")) {
                editor.restore_sound(name.clone());
            }
            if !is_own && widgets::small_button(ui, Icon::VolumeX, &format!("Silence {name}")) {
                editor.silence_sounds(vec![name.clone()]);
            }
            let label =
                Label::new(RichText::new(name).color(if *is_own { theme::BRIGHT } else { theme::QUIET })).truncate();
            ui.add_space(4.0);
            ui.add(label);
        },
    );
}
