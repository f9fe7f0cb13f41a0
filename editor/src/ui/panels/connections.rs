//! The inspector's rows that tie an entity to others: its wires, where it leads, and its kind or type.

use egui::{Button, Ui, vec2};
use ledge_format::{
    Edit, Entity, EntityId, Name, Point,
    entity::{Entrance, Exit, View},
};
use lucide_icons::Icon;

use super::outliner::go_to;
use crate::{
    document::Selection,
    session::{Editor, Section},
    ui::{form, theme, widgets},
};

/// How many wires are listed, and how many targets are offered. Any other is reached on the canvas.
const MOST_LISTED: usize = 100;

type Change = Option<(Edit, String)>;

/// Whether the form should leave out that field of an entity: it has its row here, or wires make it idle.
pub fn covers(editor: &Editor, id: &EntityId, entity: &Entity, field: &str) -> bool {
    let is_wired = || editor.tab().document.wiring().sources_of(id).next().is_some();
    match (&**entity.type_name(), field) {
        (_, "wires") => entity.is_source(),
        ("Exit", "level" | "entrance") | ("Entrance", "name") => true,
        ("Door", "colour") => is_wired(),
        (_, "needs") => entity.can_be_driven() && !is_wired(),
        _ => false,
    }
}

/// The rows of the one entity that is selected.
pub fn show(ui: &mut Ui, editor: &mut Editor, id: &EntityId, entity: &Entity) -> Change {
    let mut link = |ui: &mut Ui, words: &str, section, name: &Name| {
        if editor.game().project.is_game() && wide_button(ui, Icon::Settings, words) {
            editor.show_game_settings(section, Some(name.clone()));
        }
    };
    match entity.view() {
        View::Exit(exit) => {
            return destination(ui, editor, &exit).map(|exit| placing(id, exit, "Change where it leads"));
        }
        View::Entrance(entrance) => {
            return name(ui, editor, entrance).map(|named| placing(id, named, "Rename entrance"));
        }
        View::Monster(monster) => link(ui, "Edit this kind…", Section::Monsters, &monster.kind),
        View::Spawner(spawner) => link(ui, "Edit this kind…", Section::Monsters, &spawner.kind),
        View::Custom => link(ui, "Edit this type…", Section::EntityTypes, entity.type_name()),
        _ => {}
    }
    if entity.is_source() { wires_from(ui, editor, id, entity) } else { wires_to(ui, editor, id) }
}

fn placing(id: &EntityId, entity: impl Into<Entity>, label: &str) -> (Edit, String) {
    (Edit::place(id.clone(), entity.into()), label.into())
}

fn wide_button(ui: &mut Ui, icon: Icon, words: &str) -> bool {
    let button = Button::new((theme::icon(icon), words));
    ui.add_sized(vec2(ui.available_width(), theme::ROW - 2.0), button).accessible_name(words).clicked()
}

fn destination(ui: &mut Ui, editor: &mut Editor, exit: &Exit) -> Option<Exit> {
    const NEXT: &str = "The next level";
    const START: &str = "Its Start";
    let own_id = editor.tab().level_id();
    let title = |id: &Name| {
        let listed = editor.game().levels.iter().find(|level| level.entry.id == *id);
        let title = listed.map_or(&**id, |level| level.entry.title());
        if own_id.as_ref() == Some(id) { format!("This level ({title})") } else { title.to_owned() }
    };
    let level = form::row(ui, "Leads to", |ui| {
        form::choose(ui, &exit.level.as_ref().map_or(NEXT.into(), title), || {
            let rooms = editor.rooms_later()().into_iter();
            let rooms =
                rooms.map(|room| ((Some(room.id.clone()), room.mentions.entrances.first().cloned()), title(&room.id)));
            [((None, None), NEXT.into())].into_iter().chain(rooms).collect()
        })
    });
    let entrance = ui.push_id("entrance", |ui| {
        form::row(ui, "Arrives at", |ui| {
            form::choose(ui, exit.entrance.as_deref().unwrap_or(START), || {
                let names = editor.beyond(exit).into_iter().flat_map(|room| room.mentions.entrances);
                [(None, START.into())]
                    .into_iter()
                    .chain(names.map(|name| (Some(name.clone()), name.to_string())))
                    .collect()
            })
        })
    });
    if wide_button(ui, Icon::DoorOpen, "Go there") {
        editor.follow_exit(exit);
    }
    widgets::note(
        ui,
        if exit.is_doorway() {
            "The player walks straight through, as through a door."
        } else {
            "It ends the level, and shows the results."
        },
    );
    let chosen = level
        .filter(|(level, _)| *level != exit.level)
        .or(entrance.inner.map(|entrance| (exit.level.clone(), entrance)));
    chosen.map(|(level, entrance)| Exit { level, entrance, ..exit.clone() })
}

fn name(ui: &mut Ui, editor: &mut Editor, entrance: Entrance) -> Option<Entrance> {
    let typed = form::row(ui, "Name", |ui| form::finished_text(ui, &entrance.name, f32::INFINITY))?;
    let name = Some(Name::from(typed.trim())).filter(|name| !name.is_empty() && *name != entrance.name)?;
    let entities = editor.tab().document.level().entities.clone();
    let bearers = |name: &Name| entities.values().filter(|other| other.entrance_name() == Some(name)).count();
    if bearers(&name) > 0 {
        editor.warn(format!("This level has an entrance “{name}” already"));
        return None;
    }
    // Of two with one name, the other keeps it, and the exits.
    (bearers(&entrance.name) > 1 || !editor.rename_entrance(&entrance.name, &name))
        .then_some(Entrance { name, ..entrance })
}

fn describe(editor: &Editor, id: &EntityId) -> String {
    let entity = editor.tab().document.level().entities.get(id);
    let known = entity.and_then(|entity| Some(format!("{} at {}", entity.type_name(), entity.position()?.cell())));
    known.unwrap_or_else(|| format!("{id} (missing)"))
}

/// A row for the far end of each wire, to go to or to cut. Returns the end whose wire is to be cut.
fn ends(ui: &mut Ui, editor: &mut Editor, heading: &str, ends: Vec<EntityId>) -> Option<EntityId> {
    ui.add_space(4.0);
    widgets::heading(ui, heading, |_| {});
    let row = |end: &EntityId| {
        let row = ui.horizontal(|ui| {
            let button = Button::new(describe(editor, end)).truncate();
            if ui.add_sized(vec2(ui.available_width() - theme::ROW - 4.0, theme::ROW - 2.0), button).clicked() {
                go_to(editor, Selection::of([end.clone()]));
            }
            widgets::small_button(ui, Icon::X, "Cut this wire")
        });
        row.inner
    };
    ends.into_iter().take(MOST_LISTED).filter(row).last()
}

fn wires_from(ui: &mut Ui, editor: &mut Editor, id: &EntityId, source: &Entity) -> Change {
    let cut = ends(ui, editor, "Drives", source.wires().cloned().collect());
    let document = &editor.tab().document;
    let joined = ui.push_id("wire", |ui| {
        form::choose(ui, "Add a wire to…", || {
            let here = source.position().unwrap_or_default();
            let distance = |at: Point| (at.x - here.x).hypot(at.y - here.y) as u32;
            let is_free = |(id, entity): &(&EntityId, &Entity)| {
                entity.can_be_driven() && source.wires().all(|wired| wired != *id)
            };
            let mut targets: Vec<_> = document.level().entities.iter().filter(is_free).collect();
            targets.sort_by_cached_key(|(_, entity)| entity.position().map(distance));
            targets.into_iter().take(MOST_LISTED).map(|(id, _)| (id.clone(), describe(editor, id))).collect()
        })
    });
    if source.wires().next().is_none() {
        widgets::note(ui, "Or drag from the socket above it to a door, a mover, a light or a spawner.");
    }
    let cut = cut.map(|target| (document.cutting(id, &target), "Cut wire".into()));
    cut.or(joined.inner.map(|target| (document.joining(id, &target), "Add wire".into())))
}

fn wires_to(ui: &mut Ui, editor: &mut Editor, id: &EntityId) -> Change {
    let sources: Vec<_> = editor.tab().document.wiring().sources_of(id).cloned().collect();
    let source = (!sources.is_empty()).then(|| ends(ui, editor, "Driven by", sources))??;
    Some((editor.tab().document.cutting(&source, id), "Cut wire".into()))
}
