//! Counts what a file asks for while it is read: a few bytes can declare more than fits in memory.

use ledge_format::{
    Size,
    art::LayerSettings,
    limits::{self, Exceeded},
    schema::{Table, Value},
};

use crate::source::{Object, Outline};

const MOST_PROJECT_CELLS: u64 = 1 << 28;
const MOST_FIELD_BYTES: usize = 256 << 20;
/// About what one field, tag or corner takes up, apart from its text.
const ENTRY_BYTES: usize = 32;

/// Counts a map's grids against the limits, before any of them is built.
#[derive(Default)]
pub(super) struct GridBudget {
    layers: usize,
    cells: u64,
}

impl GridBudget {
    pub fn spend(&mut self, size: Size) -> Result<(), Exceeded> {
        self.spend_cells(size)?;
        self.layers += 1;
        if self.layers > limits::LAYERS { Err(Exceeded::Layers) } else { Ok(()) }
    }

    /// The same, for a grid that may not become a layer of its own.
    pub fn spend_cells(&mut self, size: Size) -> Result<(), Exceeded> {
        limits::check_size(size)?;
        self.cells += size.cells();
        if self.cells > limits::LAYER_CELLS { Err(Exceeded::LayerCells) } else { Ok(()) }
    }
}

/// Counts the cells of all the levels of a project, and of their layers.
#[derive(Default)]
pub(super) struct ProjectBudget {
    cells: u64,
}

impl ProjectBudget {
    pub fn spend(&mut self, size: Size) -> Result<(), String> {
        self.cells += size.cells();
        if self.cells > MOST_PROJECT_CELLS {
            return Err(format!("too large: the limit is {MOST_PROJECT_CELLS} cells in all levels and their layers"));
        }
        Ok(())
    }
}

/// Counts properties as often as they are copied: from groups to their layers, and from layers and templates to objects.
#[derive(Default)]
pub(super) struct FieldBudget {
    bytes: usize,
}

impl FieldBudget {
    pub fn spend_on_layer(&mut self, layer: &LayerSettings, tags: &[String]) -> Result<(), String> {
        self.spend(bytes_of(&layer.properties) + tags.iter().map(|tag| ENTRY_BYTES + tag.len()).sum::<usize>())
    }

    pub fn spend_on_object(&mut self, object: &Object, layer: &LayerSettings) -> Result<(), String> {
        let outline = match &object.outline {
            Outline::Polygon(corners) | Outline::Line(corners) => ENTRY_BYTES * corners.len(),
            Outline::Text(text) => text.len(),
            _ => 0,
        };
        let names = object.name.len() + object.class.len() + layer.name.len();
        self.spend(outline + names + bytes_of(&object.fields) + bytes_of(&layer.properties))
    }

    fn spend(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes += bytes;
        if self.bytes > MOST_FIELD_BYTES {
            let limit = MOST_FIELD_BYTES >> 20;
            return Err(format!("too large: the limit is {limit} MiB of properties, with those that are inherited"));
        }
        Ok(())
    }
}

fn bytes_of(fields: &Table<Value>) -> usize {
    let text = |value: &Value| if let Value::Text(text) = value { text.len() } else { 0 };
    fields.iter().map(|(name, value)| ENTRY_BYTES + name.len() + text(value)).sum()
}
