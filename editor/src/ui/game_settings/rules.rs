//! The sections that show one record each: the game itself, its view, its look, the player and the moves.

use egui::{Button, Label, RichText, Sense, Ui};
use ledge_format::{
    Game,
    rules::PlayerRules,
    schema::{Field, Kind, Record, Value},
};

use super::Change;
use crate::{
    commands::Command,
    names,
    ui::{form::Form, theme, widgets},
};

/// Headings, each with its fields. The last also takes every field that none names.
pub(super) type Groups = [(&'static str, &'static [&'static str])];

/// The fields of the game that have a section or a window of their own.
const ELSEWHERE: [&str; 7] = ["player", "monsters", "materials", "camera", "look", "order", "entity_types"];
const PLAYER: &Groups = &[
    ("Body and run", &["body", "run_speed", "run_up_time", "stop_time", "air_control", "crawl_speed", "climb_speed"]),
    ("Jump", &["jump_height", "jump_time", "tap_height", "hang", "fall_gravity", "fall_speed"]),
    ("Forgiveness", &["coyote_time", "jump_buffer", "corner_help"]),
    ("Getting hurt", &[]),
];

/// Shows the `wanted` fields of a record under headings. Its defaults are those of `base`.
pub(super) fn grouped<R: Record>(
    ui: &mut Ui,
    form: &Form<'_>,
    [record, base]: [&R; 2],
    groups: &Groups,
    wanted: impl Fn(&str) -> bool,
) -> Option<(R, String)> {
    let group_of =
        |field: &str| groups.iter().position(|(_, fields)| fields.contains(&field)).unwrap_or(groups.len() - 1);
    let group = |(index, (heading, _)): (usize, &(&str, _))| {
        widgets::heading(ui, heading, |_| {});
        let change = form.part_of_record(ui, record, base, |field| group_of(field) == index && wanted(field));
        ui.add_space(6.0);
        change
    };
    groups.iter().enumerate().filter_map(group).last()
}

/// A button that runs a command, for a page that cannot run it itself.
pub(super) fn link(ui: &mut Ui, command: Command, words: &str) -> Option<Change> {
    let button = ui.add(Button::new((theme::icon(command.about().icon), words))).accessible_name(words);
    button.on_hover_text(command.about().help).clicked().then_some(Change::Run(command))
}

pub(super) fn game(ui: &mut Ui, form: &Form<'_>, game: &Game) -> Option<Change> {
    let change = form.record(ui, game, |field| !ELSEWHERE.contains(&field));
    ui.add_space(6.0);
    let order = link(ui, Command::Levels, "Order the levels");
    change.map(|(game, label)| Change::Tune(game.into(), label)).or(order)
}

pub(super) fn view(ui: &mut Ui, form: &Form<'_>, game: &Game) -> Option<Change> {
    let change = form.record(ui, &game.camera, |_| true);
    ui.add_space(6.0);
    let overlay = link(ui, Command::PlayerScreen, "Show or hide the player's screen");
    change.map(|(camera, label)| Change::of(game, label, |game| game.camera = camera)).or(overlay)
}

pub(super) fn look(ui: &mut Ui, form: &Form<'_>, game: &Game) -> Option<Change> {
    let change = form.record(ui, &game.look, |field| ["pixels_per_tile", "pixel_art", "lighting"].contains(&field));
    ui.add_space(6.0);
    let looks = link(ui, Command::Looks, "Sprites, backgrounds, HUD, title and sound");
    change.map(|(look, label)| Change::of(game, label, |game| game.look = look)).or(looks)
}

/// A move is a record of the player's rules with a switch of its own.
fn is_move(name: &str) -> bool {
    PlayerRules::schema().field(name).is_some_and(|field| matches!(field.kind, Kind::Record(_)))
}

pub(super) fn player(ui: &mut Ui, form: &Form<'_>, game: &Game) -> Option<Change> {
    let (player, label) = grouped(ui, form, [&game.player, &PlayerRules::default()], PLAYER, |field| !is_move(field))?;
    Some(Change::of(game, label, |game| game.player = player))
}

pub(super) fn moves(ui: &mut Ui, form: &Form<'_>, game: &Game) -> Option<Change> {
    let (mut rules, mut label) = (game.player.to_fields(), None);
    // Those that every game starts with take up much room, and would hide that there are others.
    let is_usual = |field: &&Field| matches!(&field.default, Some(Value::Record(rules)) if rules.get("enabled") == Some(&Value::Flag(true)));
    let (usual, optional): (Vec<_>, Vec<_>) = PlayerRules::schema().fields.iter().partition(is_usual);
    for field in optional.into_iter().chain(usual) {
        let (Kind::Record(schema), Some(Value::Record(values))) = (&field.kind, rules.get_mut(&field.name)) else {
            continue;
        };
        let name = names::label(&field.name);
        let card = |ui: &mut Ui| {
            ui.set_width(ui.available_width());
            let Some(Value::Flag(is_on)) = values.get_mut("enabled") else { return };
            if switch(ui, is_on, &name) {
                label = Some(format!("Turn {} {}", name.to_lowercase(), if *is_on { "on" } else { "off" }));
            }
            let is_on = *is_on;
            widgets::note(ui, &*schema.doc);
            let numbers = schema.fields.iter().filter(|field| is_on && &*field.name != "enabled");
            if let Some(change) = form.fields(ui, numbers, &[values]) {
                label = Some(format!("{} of {}", change.label(), name.to_lowercase()));
                values.get_mut(&change.field).into_iter().for_each(|value| *value = change.applied_to(value));
            }
        };
        ui.push_id(&field.name, |ui| theme::card().show(ui, card));
    }
    let (label, player) = label.zip(PlayerRules::from_fields(&rules))?;
    Some(Change::of(game, label, |game| game.player = player))
}

/// Returns whether it was flipped.
fn switch(ui: &mut Ui, is_on: &mut bool, name: &str) -> bool {
    let was_on = *is_on;
    ui.horizontal(|ui| {
        widgets::checkbox(ui, is_on, false).accessible_name(name);
        *is_on ^= ui.add(Label::new(RichText::new(name).size(14.0).color(theme::BRIGHT)).sense(Sense::CLICK)).clicked();
    });
    *is_on != was_on
}
