//! The import dialog, which shows its guesses over a preview, and the small dialogs of exporting.

use std::{sync::Arc, time::Duration};

use egui::{
    Align2, Color32, DragValue, Id, ProgressBar, Rect, RichText, ScrollArea, Sense, Stroke, TextureHandle, Ui, vec2,
};
use ledge_convert::{Guess, Role, Subject};

use super::{Buttons, Outcome, body_height, paragraph, publishing::path_row, title};
use crate::{
    names,
    session::{Converting, Editor, Job, MapImport, Planned, Request},
    ui::{
        form::{choose, row},
        pictures, theme, widgets,
    },
};

const GUESSES_WIDTH: f32 = 400.0;
const MENU_WIDTH: f32 = 156.0;
const GUESS_HEIGHT: f32 = 36.0;
const MOST_NOTES: usize = 100;

pub fn show(ui: &mut Ui, editor: &mut Editor, dialog: &mut Converting) -> Outcome {
    match dialog {
        Converting::Import(import) => import_map(ui, editor, import),
        Converting::Replace(file) => {
            title(ui, "Replace the map?");
            paragraph(ui, format!("{} is there already. Changes that were made to it will be lost.", file.display()));
            Buttons::destructive("Replace").show(ui, || editor.export(file.clone()))
        }
        Converting::Working(what, job) => {
            title(ui, what);
            progress(ui, job)
        }
        Converting::Exported(file, lines) => {
            title(ui, "The level is exported");
            paragraph(ui, format!("It is in {}", file.display()));
            notes(ui, lines, body_height(ui));
            Buttons::only("Close").show(ui, || {})
        }
    }
}

fn progress(ui: &mut Ui, job: &Job) -> Outcome {
    let (doing, share) = job.progress().step();
    ui.add(ProgressBar::new(share).text(doing));
    ui.ctx().request_repaint_after(Duration::from_millis(100));
    Buttons::way_out("Cancel").show(ui, || {})
}

fn notes(ui: &mut Ui, notes: &[String], height: f32) {
    ScrollArea::vertical().id_salt("notes").max_height(height).auto_shrink([false, true]).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        notes.iter().take(MOST_NOTES).for_each(|note| paragraph(ui, RichText::new(note).small().color(theme::WARNING)));
        if notes.len() > MOST_NOTES {
            widgets::note(ui, format!("And {} more.", notes.len() - MOST_NOTES));
        }
    });
}

fn import_map(ui: &mut Ui, editor: &mut Editor, import: &mut MapImport) -> Outcome {
    title(ui, &format!("Import {}", import.file.file_name().unwrap_or_default().to_string_lossy()));
    let Some((planned, is_current)) = import.plan(ui.ctx()) else { return progress(ui, &import.job) };
    if let Ok(planned) = &planned {
        let height = (body_height(ui) - 40.0).max(120.0);
        let (_, room) = ui.allocate_space(vec2(ui.available_width(), height));
        let (left, right) = room.split_left_right_at_x(room.right() - GUESSES_WIDTH.min(room.width() * 0.6));
        preview(&mut widgets::part(ui, left.with_max_x(left.right() - 12.0), "preview"), import, planned, height);
        guesses(&mut widgets::part(ui, right, "guesses"), import, &planned.import.guesses, height);
        notes(ui, &planned.import.notes, 48.0);
    }
    destination(ui, editor, import);
    let obstacle = match &planned {
        Err(error) => Some(error.to_string()),
        Ok(_) => (!import.root().is_absolute()).then(|| "Give the folder's whole path.".into()),
    };
    let is_waiting = !is_current && obstacle.is_none();
    let buttons = Buttons { obstacle, takes_enter: !ui.ctx().egui_wants_keyboard_input(), ..Buttons::new("Import") };
    let outcome = buttons.show_with(ui, |ui| {
        is_waiting.then(|| ui.spinner());
        false
    });
    import.is_accepted = (import.is_accepted || outcome == Outcome::Accepted) && planned.is_ok();
    match planned {
        // A plan that is behind the designer's last change is waited for.
        Ok(planned) if import.is_accepted && is_current => {
            editor.install(planned.import.clone(), import.order.shown);
            Outcome::Accepted
        }
        _ if outcome == Outcome::Closed => outcome,
        _ => Outcome::Open,
    }
}

fn destination(ui: &mut Ui, editor: &mut Editor, import: &mut MapImport) {
    if import.is_table() {
        path_row(
            ui,
            editor,
            "Tileset image",
            &mut import.order.sheet,
            "None: the theme draws the terrain",
            Request::Sheet,
        );
        row(ui, "Tile size", |ui| ui.add(DragValue::new(&mut import.order.tile_pixels).range(1..=8192).suffix(" px")));
    }
    if import.open_game.is_some() {
        let choices = [(false, &*editor.game().game.title), (true, "A new game")];
        row(ui, "Into", |ui| widgets::pages(ui, &mut import.order.is_new_game, &choices));
    }
    if import.order.is_new_game {
        path_row(ui, editor, "Folder", &mut import.order.folder, "", Request::Folder);
    } else {
        let choices = [(false, "Keep both"), (true, "Replace what is there")];
        row(ui, "Same names", |ui| widgets::pages(ui, &mut import.order.replace, &choices));
    }
    import.order.replace &= !import.order.is_new_game;
}

fn preview(ui: &mut Ui, import: &mut MapImport, planned: &Arc<Planned>, height: f32) {
    let (levels, marks_id) = (&planned.import.levels, Id::unique("import marks"));
    let mut shows_marks = ui.data(|data| data.get_temp(marks_id)).unwrap_or(true);
    ui.horizontal(|ui| {
        widgets::pages(ui, &mut shows_marks, &[(true, "Meaning"), (false, "Art alone")]);
        if levels.len() > 1 {
            let label = |place: usize| format!("{} ({} of {})", levels[place].source_level, place + 1, levels.len());
            let chosen = choose(ui, &label(import.order.shown.min(levels.len() - 1)), || {
                (0..levels.len()).map(|place| (place, label(place))).collect()
            });
            import.order.shown = chosen.unwrap_or(import.order.shown);
        }
    });
    ui.data_mut(|data| data.insert_temp(marks_id, shows_marks));

    let response =
        widgets::name(ui.allocate_response(vec2(ui.available_width(), height - theme::ROW), Sense::hover()), "Preview");
    ui.painter().rect_filled(response.rect, theme::RADIUS, theme::BACKDROP);
    import.textures.take_if(|(of, _)| !Arc::ptr_eq(of, planned));
    let upload = || (planned.clone(), [&planned.art, &planned.marks].map(|image| pictures::texture(ui.ctx(), image)));
    let [art, marks]: &[TextureHandle; 2] = &import.textures.get_or_insert_with(upload).1;
    let frame = widgets::paint_fitted(ui, art, response.rect.shrink(4.0));
    if shows_marks {
        widgets::paint_fitted(ui, marks, frame);
        entities(ui, planned, frame, response.hover_pos());
    }
}

fn entities(ui: &Ui, planned: &Planned, frame: Rect, pointer: Option<egui::Pos2>) {
    let (painter, roles) = (ui.painter_at(frame.expand(4.0)), Role::all());
    let places =
        planned.entities.iter().map(|(share, name)| (frame.lerp_inside(vec2(share.x as f32, share.y as f32)), name));
    for (place, name) in places.clone() {
        let role = if &**name == "Crystal" {
            Some(Role::Pickup)
        } else {
            roles.iter().copied().find(|role| name.eq_ignore_ascii_case(role.label()))
        };
        painter.circle(place, 4.0, colour_of(role.unwrap_or(Role::Custom)), Stroke::new(1.5, Color32::BLACK));
    }
    let is_named = |(place, name): &(egui::Pos2, &ledge_format::Name)| {
        matches!(&***name, "Start" | "Exit") || pointer.is_some_and(|pointer| pointer.distance(*place) < 7.0)
    };
    for (place, name) in places.filter(is_named).take(16) {
        let galley = painter.layout_no_wrap(name.to_string(), theme::small_font(), theme::BRIGHT);
        let label = Align2::CENTER_BOTTOM.anchor_size(place - vec2(0.0, 7.0), galley.size() + vec2(8.0, 2.0));
        let label = label
            .translate((frame.min - label.min).max(egui::Vec2::ZERO) + (frame.max - label.max).min(egui::Vec2::ZERO));
        painter.rect_filled(label, theme::RADIUS, theme::SHADE);
        painter.galley(label.min + vec2(4.0, 1.0), galley, theme::BRIGHT);
    }
}

/// The colour in which the preview marks a role.
fn colour_of(role: Role) -> Color32 {
    match role {
        Role::Start | Role::Checkpoint | Role::Spring => theme::GOOD,
        Role::Exit => theme::BRIGHT,
        Role::Pickup | Role::Key | Role::Door => theme::TESTER,
        Role::Monster => theme::TIGHT,
        Role::Mover | Role::Sign => theme::FAIR,
        Role::Scenery => theme::LINE,
        _ => {
            let [red, green, blue] = ledge_convert::role_colour(role);
            Color32::from_rgb(red, green, blue)
        }
    }
}

fn guesses(ui: &mut Ui, import: &mut MapImport, guesses: &[Guess], height: f32) {
    widgets::heading(ui, "What things become", |_| {});
    if guesses.is_empty() {
        return widgets::note(ui, "Nothing had to be guessed.");
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    let list = ScrollArea::vertical().id_salt("guesses").max_height(height - theme::ROW).auto_shrink(false);
    list.show_rows(ui, GUESS_HEIGHT, guesses.len(), |ui, shown| {
        for guess in &guesses[shown] {
            let change = guess_row(ui, guess);
            import
                .order
                .changes
                .extend(change.map(|role| (guess.clone(), Some(role).filter(|role| *role != guess.guessed))));
        }
    });
}

/// Returns the role that was chosen, if one was.
fn guess_row(ui: &mut Ui, guess: &Guess) -> Option<Role> {
    let (kind, unit) = match guess.subject {
        Subject::Layer => ("Layer", "tile"),
        Subject::Tiles => ("Tiles", "tile"),
        Subject::Value => ("Value", "cell"),
        Subject::Objects => ("Objects", "object"),
    };
    let name = format!("{kind}: {}", guess.name.trim_end_matches('/'));
    let reason = if guess.chosen.is_some() { "as you chose" } else { &guess.reason };
    let detail = format!("{}, {reason}", ledge_format::text::counted(guess.count as usize, unit));
    let response = ui.allocate_response(vec2(ui.available_width(), GUESS_HEIGHT), Sense::hover());
    let (words, menu) = response.rect.split_left_right_at_x(response.rect.right() - MENU_WIDTH);
    let words = words.with_min_x(words.left() + 14.0).shrink2(vec2(4.0, 2.0));
    ui.painter().circle_filled(response.rect.left_center() + vec2(6.0, 0.0), 5.0, colour_of(guess.role()));
    widgets::paint_line(ui, words, Align2::LEFT_TOP, &name, theme::body_font(), theme::TEXT);
    widgets::paint_line(ui, words, Align2::LEFT_BOTTOM, &detail, theme::small_font(), theme::QUIET);
    let offered = || {
        Role::all()
            .into_iter()
            .filter(|role| guess.subject.admits(*role))
            .map(|role| (role, names::label(role.label())))
            .collect()
    };
    let mut ui = widgets::part(ui, menu.shrink2(vec2(0.0, 6.0)).with_max_x(menu.right() - 14.0), &name);
    let label = widgets::name(ui.interact(words, ui.make_persistent_id("name"), Sense::hover()), &name)
        .on_hover_text(format!("{name}\n{detail}"));
    ui.label_inputs_by(label.id, |ui| choose(ui, &names::label(guess.role().label()), offered))
}
