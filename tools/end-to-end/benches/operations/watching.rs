//! Looking at the level and playing it: panels, overlays, the preview and playtests.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use egui::Event;
use ledge_editor::{commands::Command::*, session::Editor};
use ledge_end_to_end::rig::Studio;
use ledge_format::{Edit, Game, Point};
use ledge_stage::input::Control;

use crate::script::{AIR, Script, run_all};

/// How much of time passing is timed.
const SPELL: Duration = Duration::from_millis(400);
/// Enough to go from the closest zoom to the farthest.
const ZOOM_STEPS: usize = 26;

fn pass_time(studio: &mut Studio) {
    let start = Instant::now();
    studio.settle_until(|_| start.elapsed() > SPELL);
}

fn run_faster(editor: &mut Editor) {
    let mut game = Game::clone(editor.tuned_game());
    game.player.run_speed += 0.25;
    editor.tune(game, "Change run speed");
}

impl Script<'_> {
    pub fn panels(&mut self, other_level: &Path) {
        self.command("outliner", Outliner);
        self.time("search", |studio| "mous".chars().for_each(|letter| studio.send(Event::Text(letter.into()))));
        self.command("problems", Problems);
        self.command("history", History);
        self.command("thumbnails", Levels);
        self.time("open another", |studio| studio.act(|editor| editor.open(other_level)));
        self.command("switch tabs", NextTab);
        self.prepare(&[Levels]);
    }

    /// Each drawing has a zoom at which it is dearest, just before it gives way to a simpler one.
    fn zoom_through(&mut self, name: &str) {
        let size = self.level().size();
        self.studio
            .editor()
            .tab_mut()
            .camera
            .look_at(Point::new(f64::from(size.width) / 2.0, f64::from(size.height) / 2.0));
        self.prepare(&[ZoomIn; 4]);
        self.time(name, |studio| {
            for _ in 0..ZOOM_STEPS {
                run_all(studio, &[ZoomOut]);
                studio.settle();
            }
        });
        self.look_at_the_start();
    }

    pub fn overlays(&mut self) {
        const OVERLAYS: [ledge_editor::commands::Command; 8] =
            [Colliders, Sight, HeatMap, ProofRoute, ReachableGround, JumpArcs, Minimap, PlayerScreen];
        self.zoom_through("zoom out");
        self.prepare(&[BoxSelect, SelectAll]);
        self.zoom_through("zoom out, all selected");
        self.prepare(&[Deselect]);
        self.prepare(&OVERLAYS);
        self.zoom_through("zoom out, all overlays");
        self.prepare(&OVERLAYS);
    }

    pub fn previewing(&mut self) {
        self.time("preview", |studio| {
            run_all(studio, &[PlayPreview]);
            pass_time(studio);
            run_all(studio, &[PlayPreview]);
        });
        // On a new seed, none of the run has been played ahead.
        self.time("seek", |studio| {
            studio.act(|editor| {
                editor.run(NextSeed);
                editor.preview().seek(600);
            })
        });
        self.prepare(&[Brush]);
        self.edit("paint, at 10 s", |studio| studio.drag(&[AIR]));
        self.time("tune, at 10 s", |studio| (0..4).for_each(|_| studio.act(run_faster)));
        self.prepare(&[ResetPreview]);
    }

    pub fn playing(&mut self) {
        self.time("start a playtest", |studio| {
            run_all(studio, &[Playtest]);
            studio.settle_until(Editor::is_playtest_showing);
        });
        self.edit_while("playtesting");
        self.prepare(&[StopPlaytest]);
        self.time("play on the canvas", |studio| {
            run_all(studio, &[PlayHere]);
            studio.settle_until(|editor| editor.play().is_some());
        });
        self.hold_key("jump", "Space");
        self.hold_key("rewind", "Backspace");
        self.hold_key("jump again", "Space");
        self.hold_key("stop time", "KeyP");
        self.edit_while("playing");
        self.hold_key("rewind past edits", "Backspace");
        self.command("stop playing", PlayHere);
        self.look_at_the_start();
    }

    fn hold_key(&mut self, name: &str, key: &str) {
        let control = Control::Key(key.into());
        self.time(name, |studio| {
            studio.act(|editor| assert!(editor.control_play(&control, true)));
            pass_time(studio);
            studio.act(|editor| _ = editor.control_play(&control, false));
        });
    }

    fn edit_while(&mut self, doing: &str) {
        let (id, entity) = self.level().entities.get_max().cloned().expect("the level has entities");
        let edit = Edit::place(id, entity.translated(0, -1));
        self.edit(&format!("{doing}, move one"), |studio| studio.act(|editor| editor.document().apply("Move", &edit)));
        self.prepare(&[BoxSelect, SelectAll]);
        self.edit_by(&format!("{doing}, move all"), NudgeRight);
        self.prepare(&[Deselect]);
        self.time(&format!("{doing}, tune"), |studio| studio.act(run_faster));
    }
}
