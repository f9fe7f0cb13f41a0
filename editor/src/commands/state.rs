//! Whether each command can run now, and whether it is switched on.

use ledge_format::{Glyph, edit::Surface};

use ledge_render::theme::Layout;

use super::Command;
use crate::{
    document::Direction,
    session::{Dock, Editor},
    timeline::Subject,
    tools::{Pattern, ToolKind},
};

impl Command {
    /// The tool that it takes in hand.
    pub fn tool(self) -> Option<ToolKind> {
        Some(match self {
            Self::Select => ToolKind::Select,
            Self::BoxSelect => ToolKind::BoxSelect,
            Self::Wand => ToolKind::Wand,
            Self::Brush => ToolKind::Brush,
            Self::Eraser => ToolKind::Eraser,
            Self::Line => ToolKind::Line,
            Self::Rectangle => ToolKind::Rectangle,
            Self::Ellipse => ToolKind::Ellipse,
            Self::Fill => ToolKind::Fill,
            Self::Eyedropper => ToolKind::Eyedropper,
            Self::Place => ToolKind::Place,
            _ => return None,
        })
    }

    /// The terrain that it loads the brush with.
    pub fn glyph(self) -> Option<Glyph> {
        Some(match self {
            Self::PaintSolid => Glyph::SOLID,
            Self::PaintOneWay => Glyph::ONE_WAY,
            Self::PaintSpikes => Glyph::SPIKES,
            Self::PaintCrystal => Glyph::CRYSTAL,
            Self::PaintCover => Glyph::COVER,
            Self::PaintLadder => Glyph::LADDER,
            _ => return None,
        })
    }

    /// The panel under the canvas that it shows.
    pub fn dock(self) -> Option<Dock> {
        Some(match self {
            Self::Levels => Dock::Levels,
            Self::Outliner => Dock::Outliner,
            Self::Problems => Dock::Problems,
            Self::Versions => Dock::Versions,
            Self::History => Dock::History,
            Self::Runs => Dock::Runs,
            _ => return None,
        })
    }

    /// Whether its shortcut also works while a field has the keyboard, if that types nothing.
    pub fn works_while_typing(self) -> bool {
        use Command::*;
        matches!(self, Save | SaveAs | SaveAll | Open | New | Quit | Playtest | PlaytestHere | Tuning | Palette)
            || self.dock().is_some()
    }

    /// Whether holding its key runs it again and again.
    pub fn repeats(self) -> bool {
        use Command::*;
        matches!(
            self,
            Undo | Redo
                | NudgeLeft
                | NudgeRight
                | NudgeUp
                | NudgeDown
                | ZoomIn
                | ZoomOut
                | StepPreview
                | StepPreviewBack
                | Wider
                | Narrower
        )
    }

    /// Whether it leaves a gesture under way alone, as it changes neither the level nor the tool.
    pub(super) fn spares_gestures(self) -> bool {
        matches!(self.about().menu, "View" | "Play") || matches!(self, Self::Wider | Self::Narrower)
    }
}

impl Editor {
    /// Whether a command has anything to act on.
    pub fn can(&self, command: Command) -> bool {
        use Command::*;
        let (tab, kit) = (self.tab(), &self.toolbox.kit);
        let document = &tab.document;
        let has_selection = !document.selection().is_empty();
        let place = self.game().place_of(tab.file.as_deref());
        match command {
            ImportMap => true,
            ExportMap => tab.is_open(),
            Pack => self.game().project.is_game(),
            New | NewGame | Open | Quit | CloseTab | SaveAll | Palette | Shortcuts | AddLevel => true,
            NextTab | PreviousTab => self.tabs().len() > 1,
            StopPlaytest => self.playtest.is_active(),
            DeleteLevel => place.is_some(),
            GameSettings | Looks | Moves | MonsterKinds | EntityTypes => true,
            Materials => self.game().project.is_game(),
            _ if command.about().menu == "View" => true,
            _ if !tab.is_open() => false,
            PlayPreview | StepPreview | StepPreviewBack | ResetPreview | NextSeed | StandIn => self.playing.is_none(),
            WatchLastRun => !self.runs.of(tab).is_empty() || matches!(tab.preview.subject(), Subject::Replay(_)),
            Undo => self.next_step(Direction::Back).is_some(),
            Redo => self.next_step(Direction::Forward).is_some(),
            Cut | Copy | Duplicate | Delete | Deselect | KeepStamp | Crop => has_selection,
            FlipX | FlipY | RotateRight | RotateLeft => {
                has_selection || kit.tool.paints() || matches!(kit.tool, ToolKind::Stamp | ToolKind::Place)
            }
            DuplicateLayer | DeleteLayer => document.active_layer().is_some(),
            RaiseLayer | LayerAbove => document.stacking_order().last() != Some(&document.surface()),
            LowerLayer | LayerBelow => document.stacking_order().first() != Some(&document.surface()),
            DuplicateLevel | RenameLevel | ToggleDraft => place.is_some(),
            PlayEarlier => self.game().project.is_game() && place.is_some_and(|place| place > 0),
            PlayLater => {
                self.game().project.is_game() && place.is_some_and(|place| place + 1 < self.game().levels.len())
            }
            WatchProof => self.report().is_some_and(|report| report.run().is_some()),
            EditTileset => self.tileset().is_some(),
            AnimateTiles => self.picked_tiles().len() > 1,
            ThemeFromTiles => Layout::ALL.iter().any(|layout| layout.tiles() == kit.ink.tiles.size()),
            _ => true,
        }
    }

    /// Whether a command that is a switch is on.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        let (view, kit, tab) = (&self.settings.view, &self.toolbox.kit, self.tab());
        let paints_terrain = kit.tool.paints() && tab.document.surface() == Surface::Terrain;
        Some(match command {
            Command::Grid => view.grid,
            Command::Lighting => view.lighting,
            Command::Colliders => view.colliders,
            Command::Routes => view.routes,
            Command::ProofRoute => view.proof_route,
            Command::ReachableGround => view.reachable_ground,
            Command::JumpArcs => view.jump_arcs,
            Command::PlayerScreen => view.player_screen,
            Command::Minimap => view.minimap,
            Command::SidePanels => view.side_panels,
            Command::WheelZooms => view.wheel_zooms,
            Command::HighlightLayer => view.highlight_layer,
            Command::Scatter => kit.ink.scatters,
            Command::StackTiles => kit.ink.stacks,
            Command::Hollow => kit.ink.hollow,
            Command::ActiveLayerOnly => tab.document.reach.active_only,
            Command::ToggleDraft => tab.document.level().settings.draft,
            Command::Sight => view.sight,
            Command::HeatMap => view.heat,
            Command::Trails => view.trails,
            Command::Tuning => view.tuning,
            Command::StandIn => matches!(tab.preview.subject(), Subject::StandIn(_)),
            Command::PlayHere => self.playing.is_some(),
            Command::PlayPreview => tab.preview.is_playing(),
            _ => {
                let tool = command.tool().map(|tool| tool == kit.tool);
                let glyph = command.glyph().map(|glyph| paints_terrain && kit.ink.terrain == Pattern::single(glyph));
                return tool.or(glyph).or(command.dock().map(|dock| view.dock == Some(dock)));
            }
        })
    }
}
