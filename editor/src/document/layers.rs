//! Adding, ordering and changing art layers. Each is one step.

use ledge_format::{
    Edit, Level, Name, Size,
    art::{Layer, LayerSettings, StackId},
    edit::{Lattice, Splice, Surface},
};

use super::Document;

impl Document {
    /// Every grid in the order of drawing, the hindmost first.
    pub fn stacking_order(&self) -> Vec<Surface> {
        let side = |front| {
            let layers = self.level.layers.iter().enumerate();
            layers.filter(move |(_, layer)| layer.settings.front == front).map(|(index, _)| Surface::Layer(index))
        };
        side(false).chain([Surface::Terrain]).chain(side(true)).collect()
    }

    /// The active art layer and its index, unless the terrain is active.
    pub fn active_layer(&self) -> Option<(usize, &Layer)> {
        match self.surface {
            Surface::Layer(index) => Some((index, self.level.layers.get(index)?)),
            Surface::Terrain => None,
        }
    }

    /// Adds an empty art layer just in front of the active one, or else just behind the terrain.
    pub fn add_layer(&mut self) {
        let (layer, front) = self
            .active_layer()
            .map_or((self.level.layers.len(), false), |(index, layer)| (index + 1, layer.settings.front));
        let settings = LayerSettings { name: unused_name(&self.level, "Tiles"), front, ..LayerSettings::default() };
        self.insert_layer("Add layer", layer, Layer::new(settings, self.level.size()));
    }

    /// Adds a copy of the active art layer just in front of it.
    pub fn duplicate_layer(&mut self) {
        let Some((index, layer)) = self.active_layer() else { return };
        let mut copy = layer.clone();
        copy.settings.name = unused_name(&self.level, &layer.settings.name);
        self.insert_layer("Duplicate layer", index + 1, copy);
    }

    fn insert_layer(&mut self, label: &str, index: usize, layer: Layer) {
        let room = Edit::AddLayer { layer: index, settings: layer.settings.clone(), size: layer.grid().size() };
        self.step(label, |document| {
            if document.extend(&room).is_some() {
                // A copy shares its tiles until either layer is painted on.
                let mut level = document.level.clone();
                level.layers[index] = layer;
                document.go_on_with(level);
                document.activate(Surface::Layer(index));
            }
        });
    }

    /// Removes the active art layer.
    pub fn remove_layer(&mut self) {
        if let Some((layer, _)) = self.active_layer() {
            self.apply("Delete layer", &Edit::removing_layer(self.level(), layer));
        }
    }

    /// Gives a grid another place in the [stacking order](Self::stacking_order). A layer that passes
    /// the terrain changes sides.
    pub fn restack(&mut self, moved: Surface, place: usize) {
        let mut order = self.stacking_order();
        order.retain(|surface| *surface != moved);
        order.insert(place.min(order.len()), moved);
        if order == self.stacking_order() {
            return;
        }
        let mut indices: Vec<usize> = (0..self.level.layers.len()).collect();
        let (mut edits, mut front, mut to, mut active) = (Vec::new(), false, 0, self.surface);
        for surface in order {
            let Surface::Layer(old) = surface else {
                front = true;
                continue;
            };
            let from = indices.iter().position(|index| *index == old).unwrap_or(to);
            indices[to..=from].rotate_right(1);
            let settings = LayerSettings { front, ..self.level.layers[old].settings.clone() };
            edits.extend([Edit::MoveLayer { from, to }, Edit::LayerSettings { layer: to, settings }]);
            if surface == self.surface {
                active = Surface::Layer(to);
            }
            to += 1;
        }
        self.step("Reorder layers", |document| {
            document.extend(&edits.into_iter().collect());
            document.activate(active);
        });
    }

    /// The edit that gives a layer new settings. If its cells change size, it gets as many as cover the level.
    pub fn changing_layer(&self, index: usize, change: impl FnOnce(&mut LayerSettings)) -> Edit {
        let Some(layer) = self.level.layers.get(index) else { return Edit::NOTHING };
        let mut settings = layer.settings.clone();
        change(&mut settings);
        let mut size = layer.grid().size();
        if settings.cell != layer.settings.cell {
            let cells = layer.grid().area().cells().zip(layer.grid().values());
            let painted = cells.filter(|(_, stack)| *stack != StackId::default());
            size = painted.fold(Lattice::of(&settings).size_to_cover(self.level.size()), |size, (cell, _)| {
                Size::new(size.width.max(cell.x + 1), size.height.max(cell.y + 1))
            });
            let most = ledge_format::limits::SIDE;
            size = Size::new(size.width.min(most), size.height.min(most));
        }
        let surface = Surface::Layer(index);
        let splices = Splice::resizing(layer.grid().size(), size).map(|splice| Edit::Splice { surface, splice });
        splices.chain([Edit::LayerSettings { layer: index, settings }]).collect()
    }

    /// Shows a hidden grid, or hides a shown one.
    pub fn toggle_visible(&mut self, surface: Surface) {
        let edit = match surface {
            Surface::Layer(index) => self.changing_layer(index, |settings| settings.visible ^= true),
            Surface::Terrain => {
                let mut settings = self.level.settings.clone();
                settings.hide_terrain ^= true;
                Edit::Settings(settings)
            }
        };
        self.apply("Show or hide layer", &edit);
    }

    /// Locks an unlocked grid, or unlocks a locked one.
    pub fn toggle_locked(&mut self, surface: Surface) {
        match surface {
            Surface::Layer(index) => {
                self.apply("Lock or unlock layer", &self.changing_layer(index, |settings| settings.locked ^= true));
            }
            Surface::Terrain => self.reach.terrain_locked ^= true,
        }
    }
}

fn unused_name(level: &Level, wanted: &str) -> Name {
    crate::names::unused(wanted, " ", |name| level.layers.iter().any(|layer| &*layer.settings.name == name)).into()
}
