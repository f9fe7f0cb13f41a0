//! The verdict as a badge on the canvas, and as a tag on each card of the level browser.

use std::path::Path;

use egui::{Align2, Color32, Label, Rect, RichText, Sense, Ui, Vec2, vec2};
use ledge_format::text::counted;
use ledge_prover::{Unprovable, Verdict};
use lucide_icons::Icon;

use super::{Report, Standing, arcs, marks};
use crate::{
    commands::Command,
    session::Editor,
    ui::{theme, widgets},
};

/// The widest that the badge's lines get, in points.
const WIDTH: f32 = 330.0;

fn headline(standing: Option<&Standing>) -> (&'static str, Icon, Color32) {
    match standing.filter(|standing| !standing.is_pending()) {
        None => ("Proving…", Icon::Hourglass, theme::QUIET),
        Some(Standing { report: Some(report), .. }) => report.headline(),
        Some(Standing { refusal: Some(Unprovable::NoStart), .. }) => ("No start", Icon::Flag, theme::QUIET),
        Some(_) => ("Cannot be proven", Icon::TriangleAlert, theme::ERROR),
    }
}

/// Why a level is not proven at all, where the headline does not say it.
fn refusal(standing: Option<&Standing>) -> Option<String> {
    let refusal = standing.filter(|standing| !standing.is_pending())?.refusal.as_ref()?;
    matches!(refusal, Unprovable::LeftOut(_)).then(|| format!("{refusal}."))
}

/// What there is to say besides the headline.
fn remarks(report: &Report) -> Vec<(String, Color32)> {
    let mut remarks = vec![match &report.verdict {
        Verdict::Proven(proof) => {
            let hardest = report.details.as_ref().and_then(|details| details.route.hardest());
            let parts = [
                Some(format!("{:.1} s", proof.seconds())),
                (proof.hits > 0).then(|| counted(proof.hits as usize, "hit")),
                hardest.map(|jump| format!("least slack {}", counted(jump.slack() as usize, "tick"))),
            ];
            (parts.into_iter().flatten().collect::<Vec<_>>().join(" · "), theme::QUIET)
        }
        Verdict::Impossible(reason) => {
            let mut words = format!("{reason}.");
            words[..1].make_ascii_uppercase();
            (words, theme::TEXT)
        }
        Verdict::Unknown(search) => (format!("The search came as far as {}.", search.furthest), theme::TEXT),
    }];
    if report.verdict.proof().is_some() && !report.is_accepted {
        remarks.push(("The game requires a run that takes no damage.".into(), theme::ERROR));
    }
    if let Some(findings) = report.details.as_ref().map(|details| &details.findings) {
        let counts = [
            (findings.traps.len(), "trap"),
            (findings.unreachable.len(), "unreachable item"),
            (findings.entrances.len(), "unproven entrance"),
        ];
        let parts: Vec<_> =
            counts.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(count, noun)).collect();
        remarks.extend((!parts.is_empty()).then(|| (parts.join(" · "), theme::WARNING)));
    }
    remarks
}

/// The inside of the badge.
pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let (words, icon, colour) = headline(editor.standing());
    let report =
        editor.standing().filter(|standing| !standing.is_pending()).and_then(|standing| standing.report.as_ref());
    let mut remarks = report.map(remarks).unwrap_or_default();
    remarks.extend(refusal(editor.standing()).map(|words| (words, theme::TEXT)));
    let has_jumps =
        report.and_then(|report| report.details.as_ref()).is_some_and(|details| !details.route.jumps.is_empty());
    let is_unsettled = report.is_some_and(|report| match &report.verdict {
        Verdict::Proven(proof) => proof.hits > 0,
        verdict => matches!(verdict, Verdict::Unknown(_)),
    });

    ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
    ui.spacing_mut().interact_size.y = 14.0;
    ui.set_max_width(WIDTH);
    // The buttons come first, so that they stay under the pointer whatever the verdict.
    ui.horizontal(|ui| {
        for command in [Command::ProofRoute, Command::ReachableGround, Command::JumpArcs, Command::WatchProof] {
            widgets::command_button(ui, editor, command, theme::ROW);
        }
        let galley = ui.painter().layout_no_wrap(words.into(), theme::body_font(), colour);
        let response = widgets::clickable(ui, vec2(galley.size().x + 36.0, theme::ROW), Sense::click(), words, false);
        let (rect, tint) = (response.rect, if response.hovered() { 0.26 } else { 0.14 });
        ui.painter().rect_filled(rect, theme::RADIUS, colour.gamma_multiply(tint));
        widgets::paint_icon(ui, rect.left_center() + vec2(15.0, 0.0), icon, 14.0, colour);
        ui.painter().galley(rect.left_center() + vec2(27.0, -galley.size().y / 2.0), galley, colour);
        widgets::attach(response, editor, Command::GoToVerdict);
        if is_unsettled {
            widgets::command_button(ui, editor, Command::ProveHarder, theme::ROW);
        }
    });
    let line = |ui: &mut Ui, add: &dyn Fn(&mut Ui)| _ = theme::panel(Color32::TRANSPARENT, 5, 1).show(ui, add);
    for (remark, colour) in &remarks {
        line(ui, &|ui| _ = ui.add(Label::new(RichText::new(remark).small().color(*colour)).wrap()));
    }
    if editor.settings.view.proof_route && has_jumps {
        line(ui, &|ui| legend(ui, "Slack", &marks::SLACKS.map(|(_, name, colour)| (name, colour))));
    }
    if editor.settings.view.jump_arcs {
        let rules = &editor.tab().document.game().player;
        for (title, kinds) in [("Arcs", &arcs::JUMPS), ("Moves", &arcs::MOVES)] {
            let enabled = kinds.iter().filter(|(kind, ..)| kind.is_enabled(rules));
            let entries: Vec<_> = enabled.map(|(_, name, colour)| (*name, *colour)).collect();
            if !entries.is_empty() {
                line(ui, &|ui| legend(ui, title, &entries));
            }
        }
    }
}

fn legend(ui: &mut Ui, title: &str, entries: &[(&str, Color32)]) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(title).small().color(theme::QUIET));
        for (name, colour) in entries {
            ui.add_space(4.0);
            ui.painter().clone().rect_filled(ui.allocate_space(vec2(9.0, 3.0)).1, 1, *colour);
            ui.label(RichText::new(*name).small().color(theme::TEXT));
        }
    });
}

/// Tags the browser's `card` of a level with its verdict. Returns a line for the card's tooltip.
pub fn tag(ui: &Ui, editor: &Editor, file: &Path, card: Rect) -> String {
    let standing = editor.standing_of(file);
    let (words, icon, colour) = headline(standing);
    let corner = card.min + Vec2::splat(4.0);
    let is_broken = standing.is_some_and(|standing| standing.is_broken && !standing.is_pending());
    let (word, ink, fill) = match is_broken {
        true => ("Broke", theme::BACKDROP, theme::ERROR),
        false => (words, colour, theme::BACKDROP.gamma_multiply(0.85)),
    };
    let galley = ui.painter().layout_no_wrap(word.into(), theme::small_font(), ink);
    // The usual verdict needs no words, and leaves the picture free.
    let is_plain = colour == theme::GOOD || colour == theme::QUIET;
    let plate = Rect::from_min_size(corner, vec2(if is_plain { 18.0 } else { galley.size().x + 25.0 }, 18.0));
    ui.painter().rect_filled(plate, 9, fill);
    widgets::paint_icon(ui, corner + Vec2::splat(9.0), icon, 12.0, ink);
    if !is_plain {
        ui.painter().galley(Align2::LEFT_CENTER.anchor_size(corner + vec2(18.0, 9.0), galley.size()).min, galley, ink);
    }
    if is_broken {
        ui.painter().rect_stroke(card, theme::RADIUS, (1.5, theme::ERROR), egui::StrokeKind::Inside);
    }
    let report = standing.filter(|standing| !standing.is_pending()).and_then(|standing| standing.report.as_ref());
    let verdict = report.map(|report| format!("It is {}.", report.verdict)).or(refusal(standing));
    let verdict = verdict.unwrap_or_else(|| words.to_owned());
    if is_broken { format!("It was proven until the tuning changed. {verdict}") } else { verdict }
}

/// The browser's title, with how many of the game's levels are proven and how many a change of tuning broke.
pub fn tally(editor: &Editor, title: &str) -> String {
    let levels = editor.game().levels.iter().filter(|listed| !listed.entry.is_draft());
    let standings: Vec<_> = levels.map(|listed| editor.standing_of(&listed.entry.path)).collect();
    let count = |holds: fn(&Standing) -> bool| standings.iter().flatten().filter(|standing| holds(standing)).count();
    let proven =
        count(|standing| !standing.is_pending() && standing.report.as_ref().is_some_and(|report| report.is_accepted));
    match (standings.len(), count(|standing| standing.is_broken)) {
        (0, _) => title.to_owned(),
        (all, 0) => format!("{title} · {proven} of {all} proven"),
        (all, broken) => format!("{title} · {proven} of {all} proven · the tuning broke {broken}"),
    }
}
