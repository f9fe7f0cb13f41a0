//! The forms for `game.ron`, made from its schema: as a window of all of it, and as a panel of what is tuned while
//! playing. A change is felt at once, and saved when the gesture ends.

mod entity_types;
mod monsters;
mod roster;
mod rules;

use egui::{Align2, Context, Key, Label, RichText, ScrollArea, Sense, Ui, Window, vec2};
use ledge_format::{
    Game, Name, Rename,
    entity::{CustomType, View},
};
use lucide_icons::Icon;

use super::{form::Form, theme, widgets};
use crate::{
    commands::Command,
    document::Selection,
    session::{Editor, Section},
};

/// Each section, with its icon, its name and what it is for.
const SECTIONS: [(Section, Icon, &str, &str); 7] = [
    (Section::Game, Icon::Gamepad2, "Game", "Its title and its lives."),
    (Section::View, Icon::Video, "View", "How much of a level the player sees, and how the camera follows."),
    (Section::Look, Icon::Paintbrush, "Look", "How the game is drawn. None of it changes how it plays."),
    (Section::Player, Icon::PersonStanding, "Player", "The body, the run and the jump, in tiles and seconds."),
    (Section::Moves, Icon::Rabbit, "Moves", "What the player can do besides running and jumping."),
    (Section::Monsters, Icon::Skull, "Monsters", "Each kind appears in the palette."),
    (Section::EntityTypes, Icon::Puzzle, "Entity types", "Your own pickups, hazards and markers, for the palette."),
];
const TUNED: [(Section, &str); 4] =
    [(Section::Player, "Player"), (Section::Moves, "Moves"), (Section::Monsters, "Monsters"), (Section::View, "View")];
/// The parts of a game that have windows or panels of their own.
const LINKS: [Command; 3] = [Command::Looks, Command::Materials, Command::Levels];
const SIDEBAR_WIDTH: f32 = 136.0;
const PAGE_WIDTH: f32 = 370.0;

/// What a page asks for.
enum Change {
    /// The game as it is to be, and what the history calls that.
    Tune(Box<Game>, String),
    Rename(Rename),
    /// An entity type as it is to be, which some values in the levels will not fit.
    Retype(Name, Box<CustomType>),
    Run(Command),
}

impl Change {
    /// `game` as `change` leaves it.
    fn of(game: &Game, label: String, change: impl FnOnce(&mut Game)) -> Self {
        let mut game = Box::new(game.clone());
        change(&mut game);
        Self::Tune(game, label)
    }
}

#[derive(Default)]
pub struct GameSettings {
    /// The panel's section, once one has been chosen.
    tuned: Option<Section>,
    monsters: monsters::Monsters,
    entity_types: entity_types::EntityTypes,
    selection: Selection,
}

impl GameSettings {
    /// The window, while it is open. It leaves the canvas in use, so that a change can be tried at once.
    pub fn window(&mut self, ctx: &Context, editor: &mut Editor, keyboard_is_taken: bool) {
        let Some((mut section, entry)) = editor.game_settings.take() else { return };
        if let Some(name) = entry {
            if section == Section::Monsters { &mut self.monsters.roster } else { &mut self.entity_types.roster }
                .choose(name);
        }
        let (room, mut closes) = (ctx.content_rect(), false);
        let size = vec2(SIDEBAR_WIDTH + PAGE_WIDTH + 20.0, (room.height() - 150.0).clamp(160.0, 600.0));
        let window = Window::new("Game settings").title_bar(false).fixed_size(size).pivot(Align2::RIGHT_TOP);
        let shown = window.default_pos(room.right_top() + vec2(-8.0, 76.0)).show(ctx, |ui| {
            ui.set_min_size(size);
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| sidebar(ui, editor, &mut section));
                ui.add_space(10.0);
                ui.vertical(|ui| {
                    closes = title(ui, section);
                    ui.push_id("window", |ui| self.page(ui, editor, section));
                });
            });
        });
        let is_pointed_at = shown.is_some_and(|shown| shown.response.contains_pointer());
        let escapes = is_pointed_at
            && !keyboard_is_taken
            && editor.dialogs.is_empty()
            && ctx.input(|input| input.key_pressed(Key::Escape));
        if !(closes || escapes) {
            editor.game_settings.get_or_insert((section, None));
        }
    }

    /// The tuning panel.
    pub fn panel(&mut self, ui: &mut Ui, editor: &mut Editor) {
        widgets::heading(ui, "Tuning", |ui| {
            let close = widgets::icon_button(ui, Icon::X, "Close the tuning", theme::ROW - 2.0, false);
            widgets::attach(close, editor, Command::Tuning);
            widgets::command_button(ui, editor, Command::GameSettings, theme::ROW - 2.0);
        });
        self.follow_selection(editor);
        let section = self.tuned.get_or_insert(Section::Player);
        widgets::pages(ui, section, &TUNED);
        let section = *section;
        self.page(ui, editor, section);
    }

    /// Selecting a monster turns the panel to its kind.
    fn follow_selection(&mut self, editor: &Editor) {
        let document = &editor.tab().document;
        if !self.selection.entities.ptr_eq(&document.selection().entities) && self.selection != *document.selection() {
            let first = document.selection().entities.get_min().and_then(|id| document.level().entities.get(id));
            if let Some(View::Monster(monster)) = first.map(|entity| entity.view()) {
                self.tuned = Some(Section::Monsters);
                self.monsters.roster.choose(monster.kind);
            }
        }
        self.selection = document.selection().clone();
    }

    fn page(&mut self, ui: &mut Ui, editor: &mut Editor, section: Section) {
        let open = editor.game();
        let obstacle = match (open.project.is_game(), &open.fault) {
            (false, _) => {
                Some("This level belongs to no game, so it plays by the default rules. File > New game starts one.")
            }
            (_, Some(_)) => Some("Mend game.ron first. These are its last good values."),
            _ => None,
        };
        let words = RichText::new(obstacle.unwrap_or("Changes are live, and are saved to game.ron.")).small();
        ui.add(Label::new(words.color(if obstacle.is_some() { theme::WARNING } else { theme::QUIET })).wrap());
        ui.add_space(4.0);
        let (form, game) = (Form::of(editor), editor.tuned_game());
        let contents = |ui: &mut Ui| {
            ui.set_width(ui.available_width() - 10.0);
            match section {
                Section::Game => rules::game(ui, &form, game),
                Section::View => rules::view(ui, &form, game),
                Section::Look => rules::look(ui, &form, game),
                Section::Player => rules::player(ui, &form, game),
                Section::Moves => rules::moves(ui, &form, game),
                Section::Monsters => self.monsters.show(ui, &form, editor),
                Section::EntityTypes => self.entity_types.show(ui, &form, editor),
            }
        };
        let scroll = ScrollArea::vertical().id_salt(section).auto_shrink(false).min_scrolled_height(0.0);
        match scroll.show(ui, |ui| ui.add_enabled_ui(obstacle.is_none(), contents).inner).inner {
            Some(Change::Tune(game, label)) => editor.tune(*game, &label),
            Some(Change::Rename(rename)) => editor.rename(rename),
            Some(Change::Retype(name, new)) => editor.retype(name, *new),
            Some(Change::Run(command)) => editor.run(command),
            None => {}
        }
    }
}

fn sidebar(ui: &mut Ui, editor: &mut Editor, current: &mut Section) {
    ui.set_width(SIDEBAR_WIDTH);
    widgets::heading(ui, "Game settings", |_| {});
    ui.spacing_mut().item_spacing.y = 2.0;
    let entry = |ui: &mut Ui, icon, name: &str, chosen| {
        let response = widgets::clickable(ui, vec2(SIDEBAR_WIDTH, theme::TOOL), Sense::click(), name, chosen);
        widgets::highlight(ui, &response, chosen);
        let (rect, colour) = (response.rect, if chosen { theme::BRIGHT } else { theme::TEXT });
        widgets::paint_icon(ui, rect.left_center() + vec2(15.0, 0.0), icon, 14.0, colour);
        widgets::paint_line(
            ui,
            rect.with_min_x(rect.left() + 30.0),
            Align2::LEFT_CENTER,
            name,
            theme::body_font(),
            colour,
        );
        response
    };
    for (section, icon, name, _) in SECTIONS {
        if entry(ui, icon, name, *current == section).clicked() {
            *current = section;
        }
    }
    ui.separator();
    for command in LINKS {
        widgets::attach(entry(ui, command.about().icon, command.about().label, false), editor, command);
    }
}

/// Returns whether the window is to close.
fn title(ui: &mut Ui, section: Section) -> bool {
    let (.., name, purpose) = SECTIONS[section as usize];
    let row = ui.horizontal(|ui| {
        ui.label(RichText::new(name).heading().color(theme::BRIGHT));
        let close = |ui: &mut Ui| widgets::small_button(ui, Icon::X, "Close the game settings");
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), close).inner
    });
    ui.add(Label::new(purpose).wrap());
    row.inner
}
