//! The section for kinds of monster.

use egui::Ui;
use ledge_format::{
    Name, Named, Pair, Rename,
    rules::{Attack, MonsterKind, Movement},
};

use super::{
    Change,
    roster::{Request, Roster, Subject},
    rules::{Groups, grouped},
};
use crate::{
    names,
    session::Editor,
    ui::form::{self, Form},
};

const GROUPS: &Groups = &[
    ("Body", &["body", "life", "stompable", "invulnerable_time"]),
    (
        "Movement",
        &[
            "movement",
            "walk_speed",
            "wander_speed",
            "wander_time",
            "chase_speed",
            "leap_speed",
            "jump_height",
            "drop_height",
        ],
    ),
    ("Sight", &["sight_ahead", "sight_behind", "sight_height", "search_time"]),
    ("Attack", &[]),
];

/// What a new kind can start as: its name, what it does, and its rules.
fn starts() -> [(&'static str, &'static str, MonsterKind); 4] {
    let plain = |figure: &str| MonsterKind { figure: Some(figure.into()), life: 1, ..MonsterKind::default() };
    let blind =
        |figure| MonsterKind { attack: Attack::Contact, contact_damage: 0.2, sight_ahead: 0.0, ..plain(figure) };
    let turret = MonsterKind {
        movement: Movement::Fixed,
        attack: Attack::Projectile,
        life: 3,
        sight_ahead: 11.0,
        sight_behind: 11.0,
        wind_up: 0.5,
        recover_time: 1.2,
        ..plain("turret")
    };
    [
        (
            "Walker",
            "Plods to and fro, and hurts to touch",
            MonsterKind { body: Pair::new(0.85, 0.9), walk_speed: 2.0, ..blind("walker") },
        ),
        (
            "Flyer",
            "Flies along a path, and hurts to touch",
            MonsterKind { movement: Movement::Fly, body: Pair::new(0.8, 0.75), ..blind("flyer") },
        ),
        ("Turret", "Stays put, and shoots at what it sees", turret),
        (
            "Hunter",
            "Chases what it sees, and strikes",
            MonsterKind { body: Pair::new(1.1, 0.85), life: 2, ..plain("shellback") },
        ),
    ]
}

#[derive(Default)]
pub(super) struct Monsters {
    pub roster: Roster,
}

impl Monsters {
    pub fn show(&mut self, ui: &mut Ui, form: &Form<'_>, editor: &Editor) -> Option<Change> {
        let (game, built_in, starts) = (editor.tuned_game(), MonsterKind::built_in(), starts());
        let subject = Subject {
            noun: "kind",
            entries: &game.monsters,
            starts: starts.iter().map(|(name, purpose, _)| (*name, *purpose)).collect(),
            is_built_in: &|name| built_in.contains_key(name),
            name_fault: &|name| {
                name.contains(['/', '\\', '.']).then(|| "A kind's name cannot hold /, \\ or a dot.".into())
            },
            is_used: |mentions, name| mentions.monster_kinds.contains(name),
        };
        let (name, kind) = self.roster.current(&game.monsters)?;
        let (wanted, new, original) = match self.roster.show(ui, editor, &subject) {
            Some(Request::Add(index)) => (starts[index].0.to_lowercase(), starts[index].2.clone(), None),
            Some(Request::Duplicate) => {
                // It has no figure or sounds of its own name yet.
                let [figure, sounds] = [&kind.figure, &kind.sounds].map(|own| own.clone().or(Some(name.clone())));
                (name.to_string(), MonsterKind { figure, sounds, ..kind.clone() }, Some(name))
            }
            Some(Request::Rename(to)) => {
                return Some(Change::Rename(Rename { what: Named::MonsterKind, from: name.clone(), to }));
            }
            Some(Request::Remove) => {
                return Some(Change::of(game, format!("Remove {name}"), |game| _ = game.monsters.remove(name)));
            }
            None => {
                let base = built_in.get(name).cloned().unwrap_or_default();
                let (kind, label) = ui.push_id(name, |ui| fields(ui, form, name, kind, &base)).inner?;
                return Some(Change::of(game, format!("{label} of {name}"), |game| {
                    _ = game.monsters.insert(name.clone(), kind)
                }));
            }
        };
        let name = Name::from(names::unused(&wanted, "-", |name| game.monsters.contains_key(name)));
        Some(
            self.roster
                .add(ui, game, (Named::MonsterKind, name), original, |game, name| _ = game.monsters.insert(name, new)),
        )
    }
}

fn fields(
    ui: &mut Ui,
    form: &Form<'_>,
    name: &Name,
    kind: &MonsterKind,
    base: &MonsterKind,
) -> Option<(MonsterKind, String)> {
    let mut asset = |label: &str, own: &Option<Name>, offered: &dyn Fn() -> Vec<String>| {
        let pick = |ui: &mut Ui| {
            form::choose(ui, own.as_ref().unwrap_or(name), || {
                let others = offered().into_iter().filter(|other| **other != **name);
                [(None, name.to_string())]
                    .into_iter()
                    .chain(others.map(|other| (Some(other.as_str().into()), other)))
                    .collect()
            })
        };
        ui.push_id(label, |ui| form::row(ui, label, pick)).inner
    };
    let figures = || form.game.files_in("figures", ".ron");
    let voices = || {
        form.game
            .files_in("sounds", "")
            .into_iter()
            .filter(|folder| !folder.contains('.') && folder != "menu")
            .collect()
    };
    let figure = asset("Figure", &kind.figure, &figures)
        .map(|figure| (MonsterKind { figure, ..kind.clone() }, "Change figure".into()));
    let sounds = asset("Sounds", &kind.sounds, &voices)
        .map(|sounds| (MonsterKind { sounds, ..kind.clone() }, "Change sounds".into()));
    ui.add_space(6.0);
    grouped(ui, form, [kind, base], GROUPS, |field| !matches!(field, "figure" | "sounds")).or(figure).or(sounds)
}
