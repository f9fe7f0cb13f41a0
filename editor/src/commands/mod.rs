//! The one table of commands, from which menus, the toolbar, shortcuts, tooltips and the command
//! palette all follow.

mod keymap;
mod run;
mod state;

pub use keymap::{Keymap, parse_shortcut};
use lucide_icons::Icon;

macro_rules! commands {
    ($($menu:literal { $([ $($name:ident: $label:literal, $icon:ident, [$($key:literal),*], $help:literal;)+ ])+ })+) => {
        /// Something that the editor can be told to do.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Command {
            $($($(#[doc = $help] $name,)+)+)+
        }

        /// Each menu's title, and its commands in groups.
        pub const MENUS: &[(&str, &[&[Command]])] = &[$(($menu, &[$(&[$(Command::$name),+]),+])),+];

        impl Command {
            /// Its row of the table.
            pub fn about(self) -> About {
                match self {
                    $($($(Self::$name => About {
                        menu: $menu,
                        label: $label,
                        icon: Icon::$icon,
                        default_keys: &[$($key),*],
                        help: $help,
                    },)+)+)+
                }
            }
        }
    };
}

/// What is fixed about a command.
pub struct About {
    /// The title of its menu.
    pub menu: &'static str,
    /// What it is called.
    pub label: &'static str,
    /// Its picture.
    pub icon: Icon,
    /// Its shortcuts until they are rebound. Where Tiled has one, it is the first.
    pub default_keys: &'static [&'static str],
    /// What it does, for tooltips.
    pub help: &'static str,
}

impl Command {
    /// Every command, in the order of the menus.
    pub fn all() -> impl Iterator<Item = Self> {
        MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten().copied())
    }
}

commands! {
    "File" {
        [
            New: "New level", FilePlus, ["Ctrl+N"], "Starts a level in a new tab.";
            NewGame: "New game…", Sparkles, [], "Makes a game's folder, with one small level or a copy of the sample.";
            Open: "Open…", FolderOpen, ["Ctrl+O"], "Opens a level, or a game by its game.ron.";
        ]
        [
            Save: "Save", Save, ["Ctrl+S"], "Saves the level.";
            SaveAs: "Save as…", Save, ["Ctrl+Shift+S"], "Saves the level to another file.";
            SaveAll: "Save all", SaveAll, ["Ctrl+Alt+S"], "Saves every level that has changed.";
        ]
        [
            ImportMap: "Import a map…", Import, [], "Turns a Tiled map, an LDtk project or a text grid into levels.";
            ExportMap: "Export to Tiled…", FileOutput, [], "Writes the level as a TMX map, for any engine that reads those.";
            Pack: "Pack game…", Package, [], "Checks the game, and makes a folder that players run with nothing else.";
        ]
        [
            NextTab: "Next tab", ArrowRight, ["Alt+Right", "Ctrl+Tab"], "Goes to the next open level.";
            PreviousTab: "Previous tab", ArrowLeft, ["Alt+Left", "Ctrl+Shift+Tab"], "Goes to the previous open level.";
            CloseTab: "Close tab", X, ["Ctrl+W"], "Closes the level.";
            Quit: "Quit", LogOut, ["Ctrl+Q"], "Closes the editor.";
        ]
    }
    "Edit" {
        [
            Undo: "Undo", Undo2, ["Ctrl+Z"], "Takes back the last step.";
            Redo: "Redo", Redo2, ["Ctrl+Shift+Z", "Ctrl+Y"], "Does the last undone step again.";
        ]
        [
            Cut: "Cut", Scissors, ["Ctrl+X"], "Moves the selection to the clipboard, as text.";
            Copy: "Copy", Copy, ["Ctrl+C"], "Copies the selection to the clipboard, as text.";
            Paste: "Paste", ClipboardPaste, ["Ctrl+V"], "Takes up the clipboard: a piece of a level, or a drawing in glyphs.";
            Duplicate: "Duplicate", CopyPlus, ["Ctrl+J", "Ctrl+D"], "Copies the selection to beside itself.";
            Delete: "Delete", Trash2, ["Delete", "Backspace"], "Empties the selected cells and removes the selected entities.";
        ]
        [
            FlipX: "Flip horizontally", FlipVertical2, ["X"], "Mirrors what is in hand, or else the selection.";
            FlipY: "Flip vertically", FlipHorizontal2, ["Y"], "Turns what is in hand, or else the selection, upside down.";
            RotateRight: "Rotate right", RotateCw, ["Z"], "Turns what is in hand, or else the selection, clockwise.";
            RotateLeft: "Rotate left", RotateCcw, ["Shift+Z"], "Turns what is in hand, or else the selection, anticlockwise.";
        ]
        [
            Palette: "Command palette…", Search, ["Ctrl+Shift+P", "Ctrl+K", "Ctrl+P"], "Finds a command or a level by name.";
            Shortcuts: "Keyboard shortcuts…", Keyboard, ["F1"], "Lists the shortcuts, and changes them.";
        ]
    }
    "Select" {
        [
            SelectAll: "Select all", Scan, ["Ctrl+A"], "Selects the whole level.";
            Deselect: "Deselect", X, ["Ctrl+Shift+A"], "Selects nothing.";
            InvertSelection: "Invert selection", Contrast, ["Ctrl+I"], "Selects what is not selected.";
            ActiveLayerOnly: "Active layer only", Layers2, ["A"], "Makes selections take only the active layer, not all layers and the entities.";
        ]
        [
            NudgeLeft: "Nudge left", ArrowLeft, ["Left"], "Moves the selection, or else the view.";
            NudgeRight: "Nudge right", ArrowRight, ["Right"], "Moves the selection, or else the view.";
            NudgeUp: "Nudge up", ArrowUp, ["Up"], "Moves the selection, or else the view.";
            NudgeDown: "Nudge down", ArrowDown, ["Down"], "Moves the selection, or else the view.";
        ]
        [
            KeepStamp: "Keep as stamp…", Stamp, ["Ctrl+B"], "Keeps the selection under a name, in the game's assets.";
        ]
    }
    "Tools" {
        [
            Select: "Select entities", MousePointer2, ["S"], "Picks and moves entities, and drags their handles.";
            BoxSelect: "Box select", SquareDashed, ["R"], "Selects and moves tiles and entities together.";
            Wand: "Wand", WandSparkles, ["W"], "Selects cells that hold the same.";
        ]
        [
            Brush: "Brush", Paintbrush, ["B"], "Paints terrain or tiles.";
            Eraser: "Eraser", Eraser, ["E"], "Empties cells of the active layer.";
            Line: "Line", Slash, ["L"], "Draws a straight line.";
            Rectangle: "Rectangle", Square, ["P"], "Draws a rectangle.";
            Ellipse: "Ellipse", Circle, ["C"], "Draws an ellipse.";
            Fill: "Fill", PaintBucket, ["F"], "Fills joined cells that hold the same.";
            Eyedropper: "Eyedropper", Pipette, ["I"], "Picks up terrain, tiles or an entity to go on with.";
            Place: "Place entities", MapPin, ["T"], "Places the entity that is chosen in the palette.";
        ]
        [
            Wider: "Wider brush", Plus, ["]"], "Makes the brush, the eraser and lines a cell wider.";
            Narrower: "Narrower brush", Minus, ["["], "Makes the brush, the eraser and lines a cell narrower.";
            Scatter: "Scatter", Dices, ["D"], "Paints each cell with one of the picked tiles, at random.";
            StackTiles: "Stack tiles", SquareStack, ["K"], "Paints tiles on top of those in their cell.";
            Hollow: "Outline only", Box, ["O"], "Draws rectangles and ellipses hollow.";
        ]
    }
    "Terrain" {
        [
            PaintSolid: "Paint solid", Mountain, ["1"], "Loads the brush with solid ground.";
            PaintOneWay: "Paint one-way platforms", Minus, ["2"], "Loads the brush with platforms that hold from above.";
            PaintSpikes: "Paint spikes", Triangle, ["3"], "Loads the brush with spikes.";
            PaintCrystal: "Paint crystal blocks", Gem, ["4"], "Loads the brush with crystal blocks.";
            PaintCover: "Paint cover", Shrub, ["5"], "Loads the brush with cover to hide in.";
            PaintLadder: "Paint ladders", Rows3, ["6"], "Loads the brush with ladders.";
        ]
    }
    "Layer" {
        [
            AddLayer: "Add layer", Plus, ["Ctrl+Shift+N"], "Adds a layer of art tiles.";
            DuplicateLayer: "Duplicate layer", CopyPlus, ["Ctrl+Shift+D"], "Copies the active layer.";
            DeleteLayer: "Delete layer", Trash2, [], "Removes the active layer.";
        ]
        [
            RaiseLayer: "Raise layer", ArrowUp, ["Ctrl+Shift+Up"], "Brings the active layer forward.";
            LowerLayer: "Lower layer", ArrowDown, ["Ctrl+Shift+Down"], "Sends the active layer back.";
            LayerAbove: "Go to the layer above", ChevronUp, ["Ctrl+PageUp"], "Makes the layer in front the active one.";
            LayerBelow: "Go to the layer below", ChevronDown, ["Ctrl+PageDown"], "Makes the layer behind the active one.";
        ]
        [
            ToggleLayer: "Show or hide layer", Eye, ["Ctrl+H"], "Shows or hides the active layer. Hidden terrain still collides.";
            LockLayer: "Lock or unlock layer", Lock, ["Ctrl+L"], "Keeps tools off the active layer.";
            HighlightLayer: "Highlight active layer", Blend, ["H"], "Fades the other layers.";
        ]
    }
    "Level" {
        [
            LevelSettings: "Level settings", Settings2, [], "Shows the level's name, theme and properties in the inspector.";
            Resize: "Resize…", Scaling, ["Ctrl+R"], "Gives the level another size. Its edges can also be dragged.";
            Crop: "Crop to selection", Crop, [], "Cuts the level down to the selection.";
        ]
        [
            InsertColumnsLeft: "Insert columns left", BetweenVerticalStart, [], "Inserts as many columns as are selected, to their left.";
            InsertColumnsRight: "Insert columns right", BetweenVerticalEnd, [], "Inserts as many columns as are selected, to their right.";
            DeleteColumns: "Delete columns", Columns3, [], "Removes the selected columns, and closes the gap.";
        ]
        [
            InsertRowsAbove: "Insert rows above", BetweenHorizontalStart, [], "Inserts as many rows as are selected, above them.";
            InsertRowsBelow: "Insert rows below", BetweenHorizontalEnd, [], "Inserts as many rows as are selected, below them.";
            DeleteRows: "Delete rows", Rows3, [], "Removes the selected rows, and closes the gap.";
        ]
    }
    "Game" {
        [
            AddLevel: "Add level…", FilePlus, [], "Adds a level to the game.";
            DuplicateLevel: "Duplicate level", CopyPlus, [], "Adds a copy of this level to the game.";
            RenameLevel: "Rename level…", Pencil, ["F2"], "Renames this level and its file. It keeps its id.";
            ToggleDraft: "Draft", PencilRuler, [], "Leaves this level out of the game, or takes it in.";
            PlayEarlier: "Move level earlier", ArrowLeft, [], "Moves this level up the order of play.";
            PlayLater: "Move level later", ArrowRight, [], "Moves this level down the order of play.";
            DeleteLevel: "Delete level…", Trash2, [], "Deletes this level's file.";
        ]
        [
            AddTileset: "Add tileset…", LayoutGrid, [], "Makes a tileset from a sheet or from separate images.";
            EditTileset: "Edit tileset…", SlidersHorizontal, [], "Changes how the tileset is cut, and its animations.";
            AnimateTiles: "Animate picked tiles", Film, [], "Makes the first picked tile show all the picked tiles in turn.";
            AddProps: "Add props…", ImagePlus, [], "Copies images into the game, to place as props.";
            AddTheme: "Make terrain theme…", Palette, [], "Makes a theme from an autotile sheet of 47 or 16 tiles.";
            ThemeFromTiles: "Theme from picked tiles…", Palette, [], "Makes a theme from a picked block of 4 × 4, 7 × 7 or 12 × 4 autotiles.";
        ]
        [
            GameSettings: "Game settings…", Settings, ["Ctrl+,"], "Shows all of game.ron: the title, the view, the player's moves, monsters and more.";
            Moves: "Moves…", Rabbit, [], "Turns the double jump, the wall jump, the dash, the stomp, the spell and the decoy on and off.";
            MonsterKinds: "Monster kinds…", Skull, [], "Adds and changes the game's kinds of monster.";
            EntityTypes: "Entity types…", Puzzle, [], "Declares the game's own entity types: pickups, hazards and markers.";
            Looks: "Looks…", Shirt, ["Alt+L"], "Gives the game its own sprites, pixels, backgrounds, HUD, title, music and sounds.";
            Materials: "Materials…", BrickWall, [], "Adds and changes kinds of terrain, such as ice, lava and conveyors, with their art.";
        ]
    }
    "View" {
        [
            ZoomIn: "Zoom in", ZoomIn, ["Ctrl+=", "Ctrl+Plus"], "Looks closer.";
            ZoomOut: "Zoom out", ZoomOut, ["Ctrl+-"], "Steps back.";
            ZoomNormal: "Normal size", Search, ["Ctrl+0"], "Shows a tile 32 points wide.";
            ZoomFit: "Fit level", Maximize, ["Ctrl+/", "Home"], "Shows the whole level.";
            ZoomSelection: "Go to selection", Focus, ["G"], "Brings the selection into view.";
            WheelZooms: "Mouse wheel zooms", Mouse, [], "Makes the wheel zoom. Otherwise it scrolls, and zooms with Ctrl.";
        ]
        [
            Grid: "Grid", Grid3x3, ["Ctrl+G"], "Shows the cells of the active layer.";
            Lighting: "Lighting", Lightbulb, ["N", "F4"], "Lights the level as the game does.";
            Colliders: "Colliders", BoxSelect, ["F3"], "Shows the shapes that the simulation uses.";
            Routes: "Routes", Route, ["M"], "Shows each monster's route and state, and each mover's path.";
            PlayerScreen: "Player's screen", Monitor, ["Shift+V"], "Shows what the screen holds for a player at the pointer, camera zones included.";
            Minimap: "Minimap", Map, ["Shift+M"], "Shows the whole level in a corner.";
        ]
        [
            Levels: "Levels", Library, ["Alt+1"], "Shows the game's levels.";
            Outliner: "Outliner", ListTree, ["Alt+2", "Ctrl+F"], "Lists the level's entities, to search.";
            Problems: "Problems", TriangleAlert, ["Alt+3"], "Lists what is wrong with the level.";
            History: "History", History, ["Alt+4"], "Lists the steps that can be undone.";
            Versions: "Versions", GitCompare, ["Alt+5"], "Shows what has changed, earlier saves and deleted levels.";
            Runs: "Runs", Footprints, ["Alt+6"], "Lists the level's playtests and testers' runs.";
            Tuning: "Tuning", SlidersHorizontal, ["Alt+7"], "Shows the game's rules: the jump, speeds, monster kinds and the camera.";
            SidePanels: "Side panels", PanelLeft, ["F10"], "Shows the palette, the layers and the inspector.";
        ]
        [
            LargerInterface: "Larger interface", Plus, ["Ctrl+Alt+="], "Enlarges text and panels.";
            SmallerInterface: "Smaller interface", Minus, ["Ctrl+Alt+-"], "Shrinks text and panels.";
        ]
    }
    "Play" {
        [
            Playtest: "Playtest", Gamepad2, ["F5"], "Plays the level in the game's own window. Edits reach it live.";
            PlaytestHere: "Playtest from here", Crosshair, ["Ctrl+F5"], "Plays from the pointer in the game's own window.";
            StopPlaytest: "Stop playtest", Square, ["Shift+F5"], "Closes the game's window.";
            PlayHere: "Play here", Joystick, ["V", "F7"], "Plays from the pointer, on the canvas. Again, or Escape, goes back to editing.";
        ]
        [
            PlayPreview: "Play or pause preview", Play, ["Enter", "F6"], "Runs the simulation on the canvas.";
            StepPreview: "Step preview", StepForward, ["."], "Runs the simulation for one tick.";
            StepPreviewBack: "Step preview back", StepBack, [","], "Goes back one tick.";
            ResetPreview: "Reset preview", SkipBack, ["Shift+F6", "Shift+,"], "Puts everything back where it starts.";
            NextSeed: "Next seed", Dices, ["Shift+N"], "Shows the same moment with wanderers that made other choices.";
        ]
        [
            Sight: "Sight", ScanEye, ["Shift+S"], "Shows what the selected monsters see, or all, as walls cut it.";
            HeatMap: "Heat map", Flame, ["Shift+H"], "Shows where the selected wanderers go, or all, over many seeds.";
            StandIn: "Stand-in player", PersonStanding, ["U"], "Puts a player at the pointer. Drag it about to see who notices, and what they do.";
        ]
        [
            ProofRoute: "Proof's route", Waypoints, ["Alt+8"], "Shows the run that proves the level, with each jump coloured by its slack.";
            ReachableGround: "Reachable ground", LandPlot, ["Alt+9"], "Lights the floors that the player may get to. No other floor can be reached.";
            JumpArcs: "Jump arcs", Spline, ["Alt+0"], "Shows the true jumps from the floor or the spring under the pointer.";
            WatchProof: "Watch proof", CirclePlay, ["F8"], "Plays the proof on the timeline, or else the run that came furthest.";
            GoToVerdict: "Go to verdict", BadgeCheck, ["Shift+F8"], "Shows where the player is stopped or hurt, or else the hardest jump.";
            ProveHarder: "Search afresh", SearchCheck, ["Ctrl+F8"], "Forgets the last proof, and searches for up to a minute.";
        ]
        [
            Trails: "Trails", Footprints, ["Shift+J"], "Shows recorded runs on the canvas.";
            WatchLastRun: "Watch last run", Ghost, ["J"], "Plays the newest recorded run on the timeline, in the level as it is now.";
            AddRuns: "Add testers' runs…", FolderOpen, [], "Opens runs that were recorded with ledge-play --record. They can be dropped on the window too.";
        ]
    }
}
