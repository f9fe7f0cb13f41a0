//! The list of a level's recorded runs, with what testers' runs say together.

use egui::{Align, Layout, RichText, ScrollArea, Ui};
use egui_extras::Column;
use ledge_format::{Area, Cell, Point};
use ledge_stage::hud::clock_time;
use ledge_timeline::{Difference, Fate, Review};
use lucide_icons::Icon;

use super::{
    Outlook, RecordedRun,
    trail_marks::{is_worse, new_verdict, verdict},
};
use crate::{
    commands::Command,
    session::Editor,
    ui::{
        panels::{cell, table},
        theme, widgets,
    },
};

enum Wish {
    Watch,
    Show(bool),
    Remove,
}

/// What the designer should know of a run, and in what colour.
fn remark(run: &RecordedRun, outlook: Option<&Outlook>) -> (String, egui::Color32) {
    let brief = |difference: &Difference| match difference {
        Difference::Level => "Another version of the level",
        Difference::Tuning => "Other tuning",
        Difference::Rules => "Another Ledge",
        Difference::Edited => "Edited midway",
    };
    let differences: Vec<_> = outlook.iter().flat_map(|outlook| &outlook.differences).map(brief).collect();
    let (now, before) = (Fate::of(run.trail(outlook)), Fate::of(&run.replay.lives));
    let edited = if run.replay.edited { brief(&Difference::Edited) } else { "" };
    match outlook.and_then(|outlook| outlook.parting) {
        _ if !differences.is_empty() => (differences.join(". "), theme::WARNING),
        Some((tick, ..)) => {
            let words =
                format!("It {}, and differs from {}. {edited}", new_verdict(now, before), clock_time(tick.into()));
            (words, if is_worse(now, before) { theme::ERROR } else { theme::WARNING })
        }
        None => (edited.into(), theme::QUIET),
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            match editor.runs.review() {
                Some(_) => widgets::command_button(ui, editor, Command::AddRuns, theme::ROW),
                None => widgets::labelled_command(ui, editor, Command::AddRuns),
            }
            let runs = editor.runs.of(editor.tab()).into_iter().filter(|run| run.is_shown);
            let is_stale =
                |run: &&RecordedRun| editor.runs.outlook(run).is_some_and(|outlook| !outlook.differences.is_empty());
            let stale: Vec<_> = runs.filter(is_stale).map(|run| run.id).collect();
            if !stale.is_empty() && ui.button(format!("Hide {} outdated", stale.len())).clicked() {
                stale.into_iter().for_each(|id| editor.runs.set_shown(id, false));
            }
            let place = ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ScrollArea::horizontal()
                    .show(ui, |ui| editor.runs.review().and_then(|review| summary(ui, review)))
                    .inner
            });
            place.inner.into_iter().for_each(|cell| editor.tab_mut().camera.reveal(Area::spanning(cell, cell)));
        });
    });
    let runs = editor.runs.of(editor.tab());
    if runs.is_empty() {
        let words = "Every playtest is recorded here, and its inputs run again after each edit. To see where testers go and \
            die, have them play with “ledge-play --record FOLDER”, and drop that folder on this window.";
        return widgets::note(ui, words);
    }
    let mut wish = None;
    let columns = [
        Column::exact(50.0),
        Column::exact(150.0).clip(true),
        Column::exact(180.0).clip(true),
        Column::remainder().clip(true),
        Column::exact(24.0),
    ];
    columns.into_iter().fold(table(ui, "runs"), |table, column| table.column(column)).body(|body| {
        body.rows(theme::ROW - 2.0, runs.len(), |mut row| {
            let run = runs[row.index()];
            let outlook = editor.runs.outlook(run);
            let mut ask = |is_asked: bool, what| wish = is_asked.then(|| (run.clone(), what)).or(wish.take());
            row.col(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                let (icon, name) =
                    if run.is_shown { (Icon::Eye, "Hide its trail") } else { (Icon::EyeOff, "Show its trail") };
                ask(widgets::small_button(ui, icon, name), Wish::Show(!run.is_shown));
                ask(widgets::small_button(ui, Icon::Play, "Watch it on the timeline"), Wish::Watch);
            });
            let ink = if run.is_shown { theme::TEXT } else { theme::QUIET };
            row.col(|ui| cell(ui, RichText::new(&run.title).color(ink)));
            let as_played = if run.replay.lives.is_empty() { run.trail(outlook) } else { &run.replay.lives };
            row.col(|ui| cell(ui, RichText::new(verdict(Fate::of(as_played))).color(ink)));
            let (words, ink) = remark(run, outlook);
            row.col(|ui| cell(ui, RichText::new(words).color(ink)));
            row.col(|ui| ask(widgets::small_button(ui, Icon::X, "Take it off the list"), Wish::Remove));
        });
    });
    match wish {
        Some((run, Wish::Watch)) => editor.watch(&run.title, &run.replay),
        Some((run, Wish::Show(is_shown))) => editor.runs.set_shown(run.id, is_shown),
        Some((run, Wish::Remove)) => editor.runs.remove(run.id),
        None => {}
    }
}

/// Returns the place that was clicked.
fn summary(ui: &mut Ui, review: &Review) -> Option<Cell> {
    let wins = &review.winning_ticks;
    let typical =
        wins.get(wins.len() / 2).map(|ticks| format!(", typically in {}", clock_time(*ticks))).unwrap_or_default();
    ui.label(RichText::new(format!("Testers won {} of {}{typical}", wins.len(), review.runs)).color(theme::BRIGHT));
    let deadliest = review.deaths.first().map(|([x, y], count)| {
        let all: usize = review.deaths.iter().map(|(_, count)| count).sum();
        (
            (Icon::Skull, theme::ERROR),
            format!("{count} of {all} deaths at"),
            Point::new((*x).into(), f64::from(*y) - 0.5).cell(),
        )
    });
    let slowest = review.time.hottest().map(|(cell, ticks)| {
        (
            (Icon::Clock, theme::HEAT[2]),
            format!("Most time, {} s, at", ticks / u64::from(ledge_sim::TICKS_PER_SECOND)),
            cell,
        )
    });
    let mut button = |(icon, words, cell): &(_, String, Cell)| {
        widgets::page_button(ui, Some(*icon), &format!("{words} {cell}"), false)
            .on_hover_text("Goes to the place.")
            .clicked()
    };
    deadliest.into_iter().chain(slowest).filter(|place| button(place)).map(|(.., cell)| cell).last()
}
