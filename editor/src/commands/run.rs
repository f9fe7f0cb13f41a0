//! What each command does.

use egui::ViewportCommand;
use ledge_format::{
    Area,
    edit::{Lines, Turn},
};
use ledge_project::link::Launch;

use super::Command;
use crate::{
    document::{Direction, Document, Selection},
    session::{AfterSaving, Camera, Dialog, Editor, Inspected, Naming, Purpose, Request, Section},
    tools::{Ink, Input, ToolKind, placeables},
};

/// How much one step of zoom enlarges the level, and the interface.
const ZOOM_STEP: f64 = std::f64::consts::SQRT_2;
const INTERFACE_STEP: f32 = 0.125;

impl Editor {
    /// Runs a command, if it [can](Self::can) run.
    pub(crate) fn run_now(&mut self, command: Command) {
        use Command::*;
        if self.toolbox.is_busy() && !command.spares_gestures() {
            // A key pressed in the middle of a drag must not lose the drag, unless it means just that.
            if command == Undo {
                self.input(Input::Abort);
            }
            return;
        }
        if !self.can(command) {
            return;
        }
        let (id, file, label) = (self.tab().id, self.tab().file.clone().unwrap_or_default(), command.about().label);
        let place = self.game().place_of(Some(&file)).unwrap_or_default();
        let (tab, kit, view) = (&mut self.tabs[self.active], &mut self.toolbox.kit, &mut self.settings.view);
        let document = &mut tab.document;
        let (surface, order) = (document.surface(), document.stacking_order());
        let depth = order.iter().position(|other| *other == surface).unwrap_or_default();
        match command {
            New => self.new_tab(),
            NewGame => self.ask_new_game(ledge_publish::Beginning::Starter),
            ImportMap => self.ask_for(Request::Map),
            ExportMap => self.ask_for(Request::Export),
            Pack => self.ask_to_pack(),
            Open => self.ask_for(Request::Open),
            Save => self.save(id, AfterSaving::Stay),
            SaveAs => self.ask_for(Request::SaveAs(id, AfterSaving::Stay)),
            SaveAll => self.proceed(id, AfterSaving::SaveRest),
            NextTab => self.activate((self.active + 1) % self.tabs.len()),
            PreviousTab => self.activate((self.active + self.tabs.len() - 1) % self.tabs.len()),
            CloseTab => self.ask_to_close(id),
            Quit => self.ask_to_quit(),

            Undo => self.travel(Direction::Back),
            Redo => self.travel(Direction::Forward),
            Cut | Copy => self.copy(label, command == Cut),
            Paste => self.ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Duplicate => self.perform_step(label, |document| {
                document.duplicate_selection(document.selection_bounds().unwrap_or_default().size().width, 0);
            }),
            Delete => self.perform_step(label, Document::delete_selection),
            FlipX => self.turn(label, Turn::FlipX),
            FlipY => self.turn(label, Turn::FlipY),
            RotateRight => self.turn(label, Turn::Right),
            RotateLeft => self.turn(label, Turn::Left),
            Palette => self.show(Dialog::Palette { query: String::new(), chosen: 0 }),
            Shortcuts => self.show(Dialog::Shortcuts { query: String::new(), listening: None }),

            SelectAll if kit.tool == ToolKind::Select && !document.reach.entities_locked => {
                self.perform(label, |document| {
                    document.select(Selection::of(document.level().entities.keys().cloned()))
                });
            }
            SelectAll => self.perform(label, |document| {
                document.select(document.selection_over(&document.level().terrain.area().into()))
            }),
            Deselect => document.select(Selection::default()),
            InvertSelection => self.perform(label, Document::invert_selection),
            ActiveLayerOnly => self.perform(label, |document| {
                document.reach.active_only ^= true;
                let cells = document.selection().cells.clone();
                if !cells.is_empty() {
                    document.select(document.selection_over(&cells));
                }
            }),
            NudgeLeft => self.nudge(-1, 0),
            NudgeRight => self.nudge(1, 0),
            NudgeUp => self.nudge(0, -1),
            NudgeDown => self.nudge(0, 1),
            KeepStamp => self.ask_name(Naming::Stamp),

            Select | BoxSelect | Wand | Brush | Eraser | Line | Rectangle | Ellipse | Fill | Eyedropper | Place => {
                kit.tool = command.tool().unwrap_or_default();
                if command == Place && kit.placing.is_none() {
                    let offered = placeables(document.game()).into_iter().map(|placeable| placeable.entity);
                    kit.placing = offered.into_iter().find(|entity| &**entity.type_name() == "Crystal");
                }
            }
            Wider => kit.ink.width = (kit.ink.width + 1).min(Ink::MAX_WIDTH),
            Narrower => kit.ink.width = (kit.ink.width - 1).max(1),
            Scatter => kit.ink.scatters ^= true,
            StackTiles => kit.ink.stacks ^= true,
            Hollow => kit.ink.hollow ^= true,
            PaintSolid | PaintOneWay | PaintSpikes | PaintCrystal | PaintCover | PaintLadder => {
                self.pick_terrain(command.glyph().unwrap_or_default());
            }

            AddLayer => {
                document.add_layer();
                self.activate_surface(self.tab().document.surface());
            }
            DuplicateLayer => document.duplicate_layer(),
            DeleteLayer => self.perform(label, Document::remove_layer),
            RaiseLayer => document.restack(surface, depth + 1),
            LowerLayer => document.restack(surface, depth - 1),
            LayerAbove => self.activate_surface(order[depth + 1]),
            LayerBelow => self.activate_surface(order[depth - 1]),
            ToggleLayer => document.toggle_visible(surface),
            LockLayer => document.toggle_locked(surface),
            HighlightLayer => view.highlight_layer ^= true,

            LevelSettings => (self.inspected, view.side_panels, view.tuning) = (Inspected::Level, true, false),
            Resize => self.show(Dialog::Resize { size: self.tab().document.level().size(), anchor: [0, 2] }),
            Crop => self.perform_step(label, |document| {
                document.resize(
                    document.selection_bounds().unwrap_or_default().intersection(document.level().terrain.area()),
                );
            }),
            InsertColumnsLeft | InsertColumnsRight | DeleteColumns | InsertRowsAbove | InsertRowsBelow | DeleteRows => {
                self.splice(command);
            }

            AddLevel => self.ask_name(Naming::NewLevel),
            DuplicateLevel => self.duplicate_level(&file),
            RenameLevel => self.ask_name(Naming::Level(file)),
            ToggleDraft => self.toggle_draft(&file),
            PlayEarlier => self.reorder_level(place, place - 1),
            PlayLater => self.reorder_level(place, place + 1),
            DeleteLevel => self.show(Dialog::DeleteLevel(file)),
            AddTileset => self.ask_for(Request::Images(Purpose::Tileset)),
            EditTileset => self.edit_tileset(),
            ThemeFromTiles => self.theme_from_picked_tiles(),
            AnimateTiles => self.animate_picked_tiles(),
            AddProps => self.ask_for(Request::Images(Purpose::Props)),
            AddTheme => self.ask_for(Request::Images(Purpose::Theme)),
            GameSettings if self.game_settings.is_some() => self.game_settings = None,
            GameSettings => self.show_game_settings(Section::Game, None),
            Moves => self.show_game_settings(Section::Moves, None),
            MonsterKinds => self.show_game_settings(Section::Monsters, None),
            EntityTypes => self.show_game_settings(Section::EntityTypes, None),
            Looks => (self.game_settings, self.looks) = (None, self.looks.is_none().then(Default::default)),
            Materials => self.edit_materials(),

            ZoomIn => tab.camera.zoom_by(ZOOM_STEP, None),
            ZoomOut => tab.camera.zoom_by(1.0 / ZOOM_STEP, None),
            ZoomNormal => tab.camera.zoom_by(Camera::NORMAL_ZOOM / tab.camera.zoom(), None),
            ZoomFit => tab.camera.fit(document.level().terrain.area()),
            ZoomSelection => document.rough_selection_bounds().into_iter().for_each(|area| tab.camera.reveal(area)),
            WheelZooms => view.wheel_zooms ^= true,
            Grid => view.grid ^= true,
            Lighting => view.lighting ^= true,
            Colliders => view.colliders ^= true,
            Routes => view.routes ^= true,
            ProofRoute => view.proof_route ^= true,
            ReachableGround => view.reachable_ground ^= true,
            JumpArcs => view.jump_arcs ^= true,
            WatchProof => self.watch_proof(),
            GoToVerdict => self.go_to_verdict(),
            ProveHarder => self.prove_harder(),
            PlayerScreen => view.player_screen ^= true,
            Minimap => view.minimap ^= true,
            SidePanels => view.side_panels ^= true,
            Levels | Outliner | Problems | History | Versions | Runs => {
                view.dock = command.dock().filter(|dock| view.dock != Some(*dock))
            }
            LargerInterface => self.ctx.set_zoom_factor((self.ctx.zoom_factor() + INTERFACE_STEP).min(3.0)),
            SmallerInterface => self.ctx.set_zoom_factor((self.ctx.zoom_factor() - INTERFACE_STEP).max(0.5)),

            Playtest => self.start_playtest(Launch { start: None, ..self.launch_here() }),
            PlaytestHere => self.start_playtest(self.launch_here()),
            PlayHere if self.playing.is_some() => self.stop_playing(),
            PlayHere => self.start_playing(self.launch_here()),
            StopPlaytest => self.playtest.stop(),
            PlayPreview => tab.preview.toggle(),
            StepPreview => tab.preview.step(),
            StepPreviewBack => tab.preview.step_back(),
            ResetPreview => tab.preview.reset(),
            NextSeed => tab.preview.set_seed(tab.preview.seed().wrapping_add(1)),
            Sight => view.sight ^= true,
            HeatMap => view.heat ^= true,
            StandIn => self.toggle_stand_in(),
            Trails => view.trails ^= true,
            WatchLastRun => self.watch_last_run(),
            AddRuns => self.ask_for(Request::Runs),
            Tuning => view.tuning ^= true,
        }
        self.ctx.request_repaint();
    }

    fn copy(&mut self, label: &'static str, cuts: bool) {
        let ctx = self.ctx.clone();
        self.perform_step(label, move |document| {
            let text = document.copy_as_text();
            if cuts {
                document.delete_selection();
            }
            text.into_iter().filter(|_| !document.progress().is_cancelled()).for_each(|text| ctx.copy_text(text));
        });
    }

    fn turn(&mut self, label: &str, turn: Turn) {
        self.perform_with_tools(label, move |document, toolbox| toolbox.turn(turn, document));
    }

    fn nudge(&mut self, dx: i32, dy: i32) {
        let tab = self.tab_mut();
        if tab.document.selection().is_empty() {
            tab.camera.pan(egui::vec2(dx as f32, dy as f32) * -96.0);
        } else {
            self.perform_step("Nudge", move |document| document.move_selection(dx, dy));
        }
    }

    /// Inserts or deletes the lines of the selection, or else those of the cell last pointed at.
    fn splice(&mut self, command: Command) {
        let pointed = self.toolbox.pointer().at.cell();
        self.perform_step(command.about().label, move |document| {
            let area = document.selection_bounds().unwrap_or(Area::spanning(pointed, pointed));
            let area = area.intersection(document.level().terrain.area());
            if area.is_empty() {
                return document.refuse("Select the rows or columns first: drag along a ruler");
            }
            let (columns, rows) = (area.size().width, area.size().height);
            let (lines, at, remove, insert) = match command {
                Command::InsertColumnsLeft => (Lines::Columns, area.min.x, 0, columns),
                Command::InsertColumnsRight => (Lines::Columns, area.end.x, 0, columns),
                Command::DeleteColumns => (Lines::Columns, area.min.x, columns, 0),
                Command::InsertRowsAbove => (Lines::Rows, area.min.y, 0, rows),
                Command::InsertRowsBelow => (Lines::Rows, area.end.y, 0, rows),
                _ => (Lines::Rows, area.min.y, rows, 0),
            };
            document.splice(lines, at, remove, insert);
        });
    }
}
