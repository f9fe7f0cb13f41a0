//! The bar under the canvas: the timeline with its controls, or the keys of a playtest.

use egui::{Align, Button, ComboBox, DragValue, Label, Layout, RichText, ScrollArea, Separator, Ui};
use ledge_sim::TICKS_PER_SECOND;
use ledge_stage::{Flow, hud::clock_time, input::Action};
use lucide_icons::Icon;

use super::{Preview, Subject, point, scrubber};
use crate::{
    commands::Command::{self, *},
    session::Editor,
    ui::{theme, widgets},
};

pub const HEIGHT: f32 = scrubber::HEIGHT + 34.0;
const SPEEDS: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const BUTTON: f32 = 26.0;

fn buttons(ui: &mut Ui, editor: &mut Editor, commands: &[Command]) {
    commands.iter().for_each(|command| widgets::command_button(ui, editor, *command, BUTTON));
}

fn divider(ui: &mut Ui) {
    ui.add(Separator::default().spacing(11.0).shrink(6.0));
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.spacing_mut().item_spacing = egui::vec2(2.0, 2.0);
    if editor.playing.is_some() {
        return keys(ui, editor);
    }
    let before = editor.tab().preview.tick();
    scrubber::show(ui, editor.tab_mut());
    if editor.tab().preview.tick() != before {
        ui.ctx().request_repaint();
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        buttons(ui, editor, &[Trails, StandIn, HeatMap, Sight]);
        let seconds = DragValue::new(&mut editor.settings.view.route_seconds).range(1..=60).speed(0.1).suffix(" s");
        ui.add(seconds).accessible_name("Route length").on_hover_text("How far ahead routes go.");
        buttons(ui, editor, &[Routes]);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| controls(ui, editor));
        });
    });
}

fn controls(ui: &mut Ui, editor: &mut Editor) {
    buttons(ui, editor, &[ResetPreview, StepPreviewBack, PlayPreview, StepPreview]);
    let preview = editor.preview();
    ui.add_sized([56.0, theme::ROW], Label::new(RichText::new(clock_time(preview.tick())).color(theme::BRIGHT)));
    let mut tick = preview.tick();
    let field = DragValue::new(&mut tick)
        .range(0..=preview.tick_count())
        .speed(0.25)
        .prefix(RichText::new("Tick ").color(theme::QUIET));
    if ui
        .add_sized([76.0, theme::ROW - 2.0], field)
        .accessible_name("Tick")
        .on_hover_text("Drag, or click and type.")
        .changed()
    {
        preview.pause();
        preview.seek(tick);
    }
    divider(ui);
    let speeds = ComboBox::from_id_salt("speed").width(62.0).selected_text(format!("{}×", preview.speed));
    let choose = |ui: &mut Ui| {
        SPEEDS.into_iter().for_each(|speed| _ = ui.selectable_value(&mut preview.speed, speed, format!("{speed}×")))
    };
    speeds.show_ui(ui, choose).response.accessible_name("Speed").on_hover_text("How fast the preview plays.");
    ui.add_space(2.0);
    if let Subject::Replay(title) = preview.subject() {
        let title: String = title.chars().take(28).collect();
        let words = (theme::icon(Icon::Ghost).color(theme::GHOST), title, theme::icon(Icon::X).color(theme::QUIET));
        if ui
            .add(Button::new(words).fill(theme::CHOSEN))
            .accessible_name("Stop watching")
            .on_hover_text("Stops watching this run.")
            .clicked()
        {
            preview.dismiss();
        }
        return;
    }
    let name = |ticks: u64| match ticks / u64::from(TICKS_PER_SECOND) {
        seconds @ ..60 => format!("{seconds} s"),
        seconds => format!("{} min", seconds / 60),
    };
    let lengths = ComboBox::from_id_salt("length").width(70.0).selected_text(name(preview.tick_count()));
    let choose = |ui: &mut Ui| {
        Preview::LENGTHS
            .into_iter()
            .filter(|ticks| ui.selectable_label(*ticks == preview.tick_count(), name(*ticks)).clicked())
            .last()
    };
    let chosen = lengths.show_ui(ui, choose);
    chosen.response.accessible_name("Length").on_hover_text("How long the timeline is.");
    chosen.inner.flatten().into_iter().for_each(|ticks| preview.set_tick_count(ticks));
    ui.add_space(2.0);
    let mut seed = preview.seed();
    let field = DragValue::new(&mut seed)
        .range(0..=u32::MAX)
        .clamp_existing_to_range(false)
        .speed(0.05)
        .prefix(RichText::new("Seed ").color(theme::QUIET));
    if ui
        .add(field)
        .accessible_name("Seed")
        .on_hover_text("Decides how wanderers wander, here and in playtests.")
        .changed()
    {
        preview.set_seed(seed);
    }
    buttons(ui, editor, &[NextSeed]);
}

/// What the keys do in a playtest on the canvas.
fn keys(ui: &mut Ui, editor: &mut Editor) {
    let Some(playing) = &editor.playing else { return };
    let (bindings, device, flow) = (playing.options.bindings.clone(), playing.device, playing.play.flow());
    let (title, advice) = match flow {
        Flow::Held => ("Time stands still", "Change the level or the tuning, then move to go on from here."),
        Flow::Backwards(_) => ("Rewinding", "Let go to stop here and edit."),
        Flow::Forwards => ("Playing", "Click the canvas to stop time and edit."),
    };
    let time = clock_time(playing.play.show.world().tick());
    ui.add_space(5.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 8.0;
        ui.label(RichText::new(title).color(if flow == Flow::Forwards { theme::GOOD } else { theme::PATH }));
        ui.add_sized([52.0, theme::ROW], Label::new(RichText::new(time).color(theme::BRIGHT)));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let back = ui.add(Button::new((
                theme::icon(Icon::Pencil),
                "Back to editing",
                RichText::new("Esc").color(theme::QUIET),
            )));
            widgets::attach(back.accessible_name("Back to editing"), editor, PlayHere);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(advice).color(theme::QUIET)).truncate())
            });
        });
    });
    let key = |action| bindings.labels(action, device).into_iter().next().unwrap_or_default();
    let rewind =
        bindings.rewind_controls().find(|control| control.device() == device).map(|control| bindings.label(&control));
    let running = (format!("{} {}", key(Action::Left), key(Action::Right)), "Run");
    let actions = [Action::Jump, Action::Dash, Action::Down, Action::Fire, Action::Decoy].into_iter();
    let actions = actions.filter(|action| action.is_enabled(&editor.game().game.player));
    let actions = actions.map(|action| (key(action), action.label()));
    let own = [(rewind.unwrap_or_default(), "Hold to rewind"), ("R".into(), "Again")];
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        for (input, effect) in own.into_iter().chain([running]).chain(actions).filter(|(input, _)| !input.is_empty()) {
            widgets::key_hint(ui, &input, effect);
        }
    });
}

/// Moves the preview on, and keeps the player of a replay in view as time changes.
pub fn advance(editor: &mut Editor, followed_tick: &mut u64) {
    let ctx = editor.ctx.clone();
    editor.prepare_preview();
    editor.preview().advance(ctx.time());
    editor.prepare_preview();
    editor.refresh_runs();
    let tab = editor.tab_mut();
    if tab.preview.is_playing() {
        ctx.request_repaint();
    }
    let Some(world) = tab.preview.shown().filter(|_| matches!(tab.preview.subject(), Subject::Replay(_))) else {
        return;
    };
    let inner = tab.camera.screen().shrink2(tab.camera.screen().size() * egui::vec2(0.3, 0.2));
    if let Some(player) = world.player().filter(|_| std::mem::replace(followed_tick, world.tick()) != world.tick()) {
        let spot = tab.camera.screen_from_level(point(player.body.feet));
        tab.camera.pan(inner.clamp(spot) - spot);
    }
}
