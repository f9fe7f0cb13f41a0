//! The head of a section that shows one entry of a table: choosing, adding, duplicating, renaming and removing.

use egui::{Button, Ui};
use ledge_format::{Game, Name, Named, schema::Table};
use ledge_project::Mentions;
use lucide_icons::Icon;

use super::Change;
use crate::{
    session::Editor,
    ui::{form, theme, widgets},
};

/// How many of the levels that use an entry are named.
const NAMED_LEVELS: usize = 4;

/// What the designer asks of the entry that is shown.
pub(super) enum Request {
    /// A new entry, from the starting point of that index.
    Add(usize),
    Duplicate,
    Rename(Name),
    Remove,
}

/// What a roster is of.
pub(super) struct Subject<'a, T> {
    /// What one entry is called.
    pub noun: &'static str,
    pub entries: &'a Table<T>,
    /// The name and the purpose of each starting point for a new entry.
    pub starts: Vec<(&'static str, &'static str)>,
    /// Whether an entry is one that every game has.
    pub is_built_in: &'a dyn Fn(&Name) -> bool,
    /// Why an entry cannot be called that, apart from the name being taken.
    pub name_fault: &'a dyn Fn(&Name) -> Option<String>,
    /// Whether a level uses an entry.
    pub is_used: fn(&Mentions, &Name) -> bool,
}

#[derive(Default)]
pub(super) struct Roster {
    /// The entry to show, and the one before it, which stands in while a new name is being saved.
    chosen: [Name; 2],
    /// Why the last name was refused.
    refusal: Option<String>,
    /// The levels that use the entry, while the designer is asked whether to remove it all the same.
    users: Option<String>,
}

impl Roster {
    pub fn choose(&mut self, name: Name) {
        *self = Self { chosen: [name, self.chosen[0].clone()], ..Self::default() };
    }

    pub fn current<'a, T>(&self, entries: &'a Table<T>) -> Option<(&'a Name, &'a T)> {
        self.chosen.iter().find_map(|name| entries.get_key_value(name)).or(entries.first_key_value())
    }

    /// Turns to the new entry `name`, which `insert` adds. It looks as its `original` does, if it is a copy.
    pub fn add(
        &mut self,
        ui: &Ui,
        game: &Game,
        (what, name): (Named, Name),
        original: Option<&Name>,
        insert: impl FnOnce(&mut Game, Name),
    ) -> Change {
        self.choose(name.clone());
        form::focus_soon(ui.ctx(), &name);
        Change::of(game, format!("Add {name}"), |game| {
            for (old, new) in
                original.into_iter().flat_map(|from| what.sprite_roles(from)).zip(what.sprite_roles(&name))
            {
                let sprite = game.look.sprites.get(&old).cloned();
                game.look.sprites.extend(sprite.map(|sprite| (new, sprite)));
            }
            insert(game, name);
        })
    }

    pub fn show<T>(&mut self, ui: &mut Ui, editor: &Editor, subject: &Subject<'_, T>) -> Option<Request> {
        let current = self.current(subject.entries).map(|(name, _)| name);
        let mut request = None;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for name in subject.entries.keys() {
                if widgets::page_button(ui, None, name, Some(name) == current).clicked() {
                    self.choose(name.clone());
                }
            }
            let words = format!("Add a {}", subject.noun);
            let menu = ui.menu_button((theme::icon(Icon::Plus), &*words), |ui| {
                for (index, (name, purpose)) in subject.starts.iter().enumerate() {
                    let button = Button::new(*name).shortcut_text(format!("    {purpose}"));
                    if ui.add(button).accessible_name(*name).clicked() {
                        request = Some(Request::Add(index));
                    }
                }
            });
            menu.response.accessible_name(words);
        });
        let Some(name) = current else { return request };
        ui.separator();
        let asked = ui.push_id(name, |ui| self.name_row(ui, editor, subject, name)).inner;
        request.or(asked).or(self.warnings(ui))
    }

    fn name_row<T>(&mut self, ui: &mut Ui, editor: &Editor, subject: &Subject<'_, T>, name: &Name) -> Option<Request> {
        let (is_own, noun) = (!(subject.is_built_in)(name), subject.noun);
        let (typed, duplicates, removes) = form::row(ui, "Name", |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let width = ui.available_width() - 2.0 * theme::ROW - 2.0;
            let field = ui.add_enabled_ui(is_own, |ui| form::finished_text(ui, name, width));
            field.response.on_disabled_hover_text("Every game has this one. Duplicate it to make one of your own.");
            let duplicates = widgets::small_button(ui, Icon::CopyPlus, &format!("Duplicate this {noun}"));
            let remove = |ui: &mut Ui| widgets::small_button(ui, Icon::Trash2, &format!("Remove this {noun}"));
            (field.inner, duplicates, ui.add_enabled_ui(is_own, remove).inner)
        });
        if removes {
            self.users = users(editor, |mentions| (subject.is_used)(mentions, name));
            return self.users.is_none().then_some(Request::Remove);
        }
        let Some(new) = typed.map(|typed| Name::from(typed.trim())).filter(|new| new != name && !new.is_empty()) else {
            return duplicates.then_some(Request::Duplicate);
        };
        let taken = subject.entries.contains_key(&new).then(|| format!("There is a {noun} “{new}” already."));
        self.refusal = taken.or_else(|| (subject.name_fault)(&new));
        self.refusal.is_none().then(|| {
            self.chosen = [new.clone(), name.clone()];
            Request::Rename(new)
        })
    }

    fn warnings(&mut self, ui: &mut Ui) -> Option<Request> {
        self.refusal.iter().for_each(|refusal| widgets::warning(ui, refusal));
        widgets::warning(ui, format!("It is used in {}. Those entities would stay, as errors.", self.users.as_ref()?));
        let answers =
            ui.horizontal(|ui| [ui.add(Button::new("Remove it anyway").fill(theme::DANGER)), ui.button("Keep it")]);
        let [removes, keeps] = answers.inner.map(|answer| answer.clicked());
        self.users.take_if(|_| removes || keeps);
        removes.then_some(Request::Remove)
    }
}

/// The levels that use something, in words, if any does.
pub(super) fn users(editor: &Editor, uses: impl Fn(&Mentions) -> bool) -> Option<String> {
    let rooms = editor.rooms_later()();
    let titles: Vec<_> =
        rooms.iter().filter(|room| uses(&room.mentions)).map(|room| format!("“{}”", room.title())).collect();
    let (named, others) = titles.split_at(titles.len().min(NAMED_LEVELS));
    let others = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
    (!named.is_empty()).then(|| named.join(", ") + &others)
}
