//! The form for `game.ron`, made from its schema. A change is felt at once, and saved when the gesture ends.

use egui::{ComboBox, RichText, ScrollArea, Ui};
use ledge_format::{Cell, Game, Name, entity::View, rules::MonsterKind};
use lucide_icons::Icon;

use crate::{
    commands::Command,
    document::Selection,
    session::Editor,
    ui::{form::Form, theme, widgets},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Page {
    #[default]
    Player,
    Monsters,
    Camera,
    Game,
}

/// The fields of the game that have a page or a dialog of their own.
const ELSEWHERE: [&str; 5] = ["player", "monsters", "camera", "order", "entity_types"];

#[derive(Default)]
pub struct TuningPanel {
    page: Page,
    kind: Name,
    /// The name of the kind that is about to be added.
    new_kind: Option<String>,
    selection: Selection,
}

impl TuningPanel {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        widgets::heading(ui, "Tuning", |ui| {
            widgets::attach(
                widgets::icon_button(ui, Icon::X, "Close the tuning", theme::ROW - 2.0, false),
                editor,
                Command::Tuning,
            );
        });
        self.follow_selection(editor);
        let pages =
            [(Page::Player, "Player"), (Page::Monsters, "Monsters"), (Page::Camera, "Camera"), (Page::Game, "Game")];
        widgets::pages(ui, &mut self.page, &pages);
        let open = editor.game();
        let obstacle = match (open.project.is_game(), &open.fault) {
            (false, _) => Some(
                "This level belongs to no game, so it plays by the default rules. Put it in a folder with a game.ron to tune them.",
            ),
            (_, Some(_)) => Some("Mend game.ron first. These are its last good values."),
            _ => None,
        };
        let words = obstacle.unwrap_or("Changes are live, and are saved to game.ron.");
        ui.add(
            egui::Label::new(RichText::new(words).small().color(if obstacle.is_some() {
                theme::WARNING
            } else {
                theme::QUIET
            }))
            .wrap(),
        );
        ui.add_space(4.0);
        let form = Form { game: open, level: editor.tab().document.level(), near: Cell::default() };
        let scroll = ScrollArea::vertical().id_salt(self.page).auto_shrink(false).min_scrolled_height(0.0);
        let change = scroll
            .show(ui, |ui| ui.add_enabled_ui(obstacle.is_none(), |ui| self.page(ui, &form, editor.tuned_game())).inner);
        if let Some((game, label)) = change.inner {
            editor.tune(game, &label);
        }
    }

    /// Selecting a monster turns to its kind.
    fn follow_selection(&mut self, editor: &Editor) {
        let document = &editor.tab().document;
        if !self.selection.entities.ptr_eq(&document.selection().entities) && self.selection != *document.selection() {
            let first = document.selection().entities.get_min().and_then(|id| document.level().entities.get(id));
            if let Some(View::Monster(monster)) = first.map(|entity| entity.view()) {
                (self.page, self.kind) = (Page::Monsters, monster.kind);
            }
        }
        self.selection = document.selection().clone();
    }

    fn page(&mut self, ui: &mut Ui, form: &Form<'_>, game: &Game) -> Option<(Game, String)> {
        match self.page {
            Page::Player => {
                form.record(ui, &game.player, |_| true).map(|(player, label)| (Game { player, ..game.clone() }, label))
            }
            Page::Camera => {
                form.record(ui, &game.camera, |_| true).map(|(camera, label)| (Game { camera, ..game.clone() }, label))
            }
            Page::Game => form.record(ui, game, |field| !ELSEWHERE.contains(&field)),
            Page::Monsters => self.monsters(ui, form, game),
        }
    }

    fn monsters(&mut self, ui: &mut Ui, form: &Form<'_>, game: &Game) -> Option<(Game, String)> {
        let (name, kind) = game.monsters.get_key_value(&self.kind).or(game.monsters.first_key_value())?;
        let mut changed = game.clone();
        let removes = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let kinds = ComboBox::from_id_salt("kind")
                .width(ui.available_width() - 2.0 * theme::ROW)
                .truncate()
                .selected_text(&**name);
            let choose = |ui: &mut Ui| {
                game.monsters.keys().for_each(|name| _ = ui.selectable_value(&mut self.kind, name.clone(), &**name))
            };
            kinds.show_ui(ui, choose).response.accessible_name("Monster kind");
            if widgets::small_button(ui, Icon::CopyPlus, "Add a kind like this one") {
                self.new_kind = Some(String::new());
            }
            let is_own = !MonsterKind::built_in().contains_key(name);
            ui.add_enabled_ui(is_own, |ui| widgets::small_button(ui, Icon::Trash2, "Remove this kind")).inner
        });
        if removes.inner {
            changed.monsters.remove(name);
            return Some((changed, format!("Remove {name}")));
        }
        if let Some(new) = self.ask_name(ui, game) {
            // It has no figure or sounds of its own name yet.
            let (figure, sounds) =
                (kind.figure.clone().or(Some(name.clone())), kind.sounds.clone().or(Some(name.clone())));
            changed.monsters.insert(new.clone(), MonsterKind { figure, sounds, ..kind.clone() });
            self.kind = new.clone();
            return Some((changed, format!("Add {new}")));
        }
        let base = MonsterKind::built_in().remove(name).unwrap_or_default();
        let (kind, label) = ui.push_id(name, |ui| form.record_over(ui, kind, &base)).inner?;
        changed.monsters.insert(name.clone(), kind);
        Some((changed, format!("{label} of {name}")))
    }

    /// The name of a new kind, once a free one has been entered.
    fn ask_name(&mut self, ui: &mut Ui, game: &Game) -> Option<Name> {
        let typed = self.new_kind.as_mut()?;
        let field =
            ui.add(widgets::text_field(typed).hint_text("The new kind's name, then Enter")).accessible_name("New kind");
        let is_taken = game.monsters.contains_key(typed.trim());
        if is_taken {
            ui.colored_label(theme::WARNING, "There is a kind of that name.");
        }
        if !field.lost_focus() {
            field.request_focus();
            return None;
        }
        let is_entered = ui.input(|input| input.key_pressed(egui::Key::Enter));
        self.new_kind
            .take()
            .map(|typed| Name::from(typed.trim()))
            .filter(|name| is_entered && !is_taken && !name.is_empty())
    }
}
