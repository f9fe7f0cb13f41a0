//! The section for the game's own entity types.

use egui::{Button, Ui};
use ledge_format::{
    Game, Name, Named, Rename,
    entity::{CustomType, Effect},
    schema::{Field, Kind, Schema},
};

use super::{
    Change,
    roster::{Request, Roster, Subject, users},
    rules::link,
};
use crate::{
    commands::Command,
    names,
    session::Editor,
    ui::{form::Form, theme, widgets},
};

/// What a new type can start as.
const STARTS: [(&str, &str, Effect); 6] = [
    ("Coin", "Is collected and counted", Effect::Collect),
    ("Hazard", "Hurts to touch", Effect::Hurt),
    ("Heart", "Gives life back", Effect::Heal),
    ("Bumper", "Throws the player up", Effect::Bounce),
    ("Button", "Turns its wires on for good", Effect::Signal),
    ("Marker", "Does nothing, and carries your fields", Effect::Nothing),
];

/// A type that the game cannot have as it stands, such as one with a choice that has no choices yet.
struct Unfinished {
    /// The type in the game that it was made from.
    from: (Name, CustomType),
    draft: CustomType,
    obstacle: Obstacle,
}

enum Obstacle {
    /// What is wrong with it.
    Fault(String),
    /// Which values would not fit it, and where.
    Loss(String),
}

#[derive(Default)]
pub(super) struct EntityTypes {
    pub roster: Roster,
    unfinished: Option<Unfinished>,
    /// Whether the question about lost values has been scrolled into view.
    has_asked: bool,
}

impl EntityTypes {
    pub fn show(&mut self, ui: &mut Ui, form: &Form<'_>, editor: &Editor) -> Option<Change> {
        let game = editor.tuned_game();
        let subject = Subject {
            noun: "type",
            entries: &game.entity_types,
            starts: STARTS.map(|(name, purpose, _)| (name, purpose)).into(),
            is_built_in: &|_| false,
            name_fault: &|name| CustomType::default().describe(name).err(),
            is_used: |mentions, name| mentions.entity_types.contains(name),
        };
        let current = self.roster.current(&game.entity_types);
        let (wanted, new, original) = match (self.roster.show(ui, editor, &subject), current) {
            (Some(Request::Add(index)), _) => {
                (STARTS[index].0, CustomType { effect: STARTS[index].2, ..CustomType::default() }, None)
            }
            (Some(Request::Duplicate), Some((name, declared))) => (&**name, declared.clone(), Some(name)),
            (Some(Request::Rename(to)), Some((name, _))) => {
                return Some(Change::Rename(Rename { what: Named::EntityType, from: name.clone(), to }));
            }
            (Some(Request::Remove), Some((name, _))) => {
                return Some(Change::of(game, format!("Remove {name}"), |game| _ = game.entity_types.remove(name)));
            }
            (None, Some((name, declared))) => {
                return ui.push_id(name, |ui| self.fields(ui, form, editor, name, declared)).inner;
            }
            (_, None) => {
                widgets::note(ui, "The game has no types of its own yet.");
                return None;
            }
        };
        let name = Name::from(names::unused(wanted, "_", |name| game.entity_types.contains_key(name)));
        Some(
            self.roster.add(ui, game, (Named::EntityType, name), original, |game, name| {
                _ = game.entity_types.insert(name, new)
            }),
        )
    }

    fn fields(
        &mut self,
        ui: &mut Ui,
        form: &Form<'_>,
        editor: &Editor,
        name: &Name,
        declared: &CustomType,
    ) -> Option<Change> {
        self.unfinished.take_if(|unfinished| (&unfinished.from.0, &unfinished.from.1) != (name, declared));

        let change =
            form.record(ui, self.unfinished.as_ref().map_or(declared, |unfinished| &unfinished.draft), |_| true);

        let answer = self.obstacle(ui);
        ui.add_space(6.0);
        let import = link(ui, Command::AddProps, "Add images to choose an icon from…");
        let Some((draft, label)) = change else { return answer.or(import) };
        let game = editor.tuned_game();
        let rename = renamed_field(game, name, &draft);
        let obstacle = match (declared.describe(name), draft.describe(name)) {
            (_, Err(fault)) => Some(Obstacle::Fault(fault)),
            (Ok(old), Ok(new)) if rename.is_none() => loss(editor, &old, &new).map(Obstacle::Loss),
            _ => None,
        };
        if let Some(obstacle) = obstacle {
            self.has_asked &= self.unfinished.is_some();
            self.unfinished = Some(Unfinished { from: (name.clone(), declared.clone()), draft, obstacle });
            return None;
        }
        self.unfinished = None;
        Some(rename.map_or_else(
            || Change::of(game, format!("{label} of {name}"), |game| _ = game.entity_types.insert(name.clone(), draft)),
            Change::Rename,
        ))
    }

    /// Says why the type is not saved as it is shown, and offers to drop the values that are in the way.
    fn obstacle(&mut self, ui: &mut Ui) -> Option<Change> {
        let Unfinished { from: (name, _), draft, obstacle } = self.unfinished.as_ref()?;
        let (Obstacle::Fault(cause) | Obstacle::Loss(cause)) = obstacle;
        widgets::warning(ui, format!("Not saved yet: {cause}."));
        let Obstacle::Loss(_) = obstacle else { return None };
        let answers = ui.horizontal(|ui| {
            [ui.add(Button::new("Drop those values").fill(theme::DANGER)), ui.button("Keep the type")]
        });
        if !std::mem::replace(&mut self.has_asked, true) {
            answers.response.scroll_to_me(None);
        }
        let [drops, keeps] = answers.inner.map(|answer| answer.clicked());
        let change = drops.then(|| Change::Retype(name.clone(), draft.clone().into()));
        self.unfinished.take_if(|_| drops || keeps);
        change
    }
}

/// In words, the fields of `old` that `new` lacks or gives other values, if any level has entities of that type.
fn loss(editor: &Editor, old: &Schema, new: &Schema) -> Option<String> {
    let stays = |field: &&Field| match (&field.kind, new.field(&field.name).map(|new| &new.kind)) {
        // A range is dragged through many values, and must not ask at each.
        (Kind::Number(_), Some(Kind::Number(_))) => true,
        (Kind::Choice(old), Some(Kind::Choice(new))) => old.iter().all(|choice| new.contains(choice)),
        (old, new) => Some(old) == new,
    };
    let lost: Vec<_> =
        old.fields.iter().filter(|field| !stays(field)).map(|field| format!("“{}”", field.name)).collect();
    let levels = (!lost.is_empty()).then(|| users(editor, |mentions| mentions.entity_types.contains(&old.name)))??;
    Some(format!("values of {} in {levels} may no longer fit", lost.join(" and ")))
}

/// The change of name that makes the game's type `name` into `new`, if that is all that differs.
fn renamed_field(game: &Game, name: &Name, new: &CustomType) -> Option<Rename> {
    let (from, to) = game.entity_types[name].fields.iter().zip(&new.fields).find(|(old, new)| old.name != new.name)?;
    let rename = Rename { what: Named::Field(name.clone()), from: from.name.clone(), to: to.name.clone() };
    let mut renamed = game.clone();
    rename.in_game(&mut renamed);
    (renamed.entity_types[name] == *new).then_some(rename)
}
