//! The parts of an LDtk project that an import reads. Whatever an older or newer version lacks has a default.

use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// LDtk writes `null` for much that it leaves out.
fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(json: D) -> Result<T, D::Error> {
    Option::deserialize(json).map(Option::unwrap_or_default)
}

macro_rules! parts {
    ($($name:ident { $($field:ident $(as $key:literal)?: $type:ty,)+ })+) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub(super) struct $name {
            $(#[serde(deserialize_with = "or_default" $(, rename = $key)?)] pub $field: $type,)+
        }
    )+};
}

parts! {
    Project {
        default_grid_size: i32,
        defs: Option<Definitions>,
        levels: Vec<Level>,
        worlds: Vec<World>,
    }
    World {
        identifier: String,
        levels: Vec<Level>,
    }
    Definitions {
        layers: Vec<LayerDefinition>,
        tilesets: Vec<TilesetDefinition>,
    }
    LayerDefinition {
        uid: i64,
        int_grid_values: Vec<ValueDefinition>,
        int_grid_values_groups: Vec<GroupDefinition>,
        parallax_factor_x: f64,
        parallax_factor_y: f64,
        parallax_scaling: bool,
        tile_pivot_x: f64,
        tile_pivot_y: f64,
    }
    ValueDefinition {
        value: Option<i64>,
        identifier: Option<String>,
        group_uid: i64,
    }
    GroupDefinition {
        uid: i64,
        identifier: Option<String>,
    }
    TilesetDefinition {
        uid: i64,
        identifier: String,
        rel_path: Option<String>,
        px_wid: i32,
        px_hei: i32,
        tile_grid_size: i32,
        spacing: i32,
        padding: i32,
        enum_tags: Vec<EnumTag>,
        custom_data: Vec<TileData>,
    }
    EnumTag {
        enum_value_id: String,
        tile_ids: Vec<u32>,
    }
    TileData {
        tile_id: u32,
        data: String,
    }
    Level {
        identifier: String,
        iid: String,
        world_x: i32,
        world_y: i32,
        world_depth: i32,
        px_wid: i32,
        px_hei: i32,
        background as "__bgColor": String,
        bg_rel_path: Option<String>,
        background_place as "__bgPos": Option<BackgroundPlace>,
        external_rel_path: Option<String>,
        field_instances: Vec<Field>,
        layer_instances: Option<Vec<Layer>>,
    }
    BackgroundPlace {
        top_left_px: [f64; 2],
        scale: [f64; 2],
        crop_rect: [f64; 4],
    }
    Layer {
        identifier as "__identifier": String,
        kind as "__type": String,
        columns as "__cWid": i32,
        rows as "__cHei": i32,
        grid_size as "__gridSize": i32,
        opacity as "__opacity": Option<f64>,
        offset_x as "__pxTotalOffsetX": i32,
        offset_y as "__pxTotalOffsetY": i32,
        tileset as "__tilesetDefUid": Option<i64>,
        layer_def_uid: i64,
        visible: Option<bool>,
        int_grid_csv: Vec<u32>,
        int_grid: Vec<OldValue>,
        auto_layer_tiles: Vec<Tile>,
        grid_tiles: Vec<Tile>,
        entity_instances: Vec<Entity>,
    }
    OldValue {
        coord_id: usize,
        v: u16,
    }
    Tile {
        px: [f32; 2],
        src: [i32; 2],
        f: u8,
        a: Option<f32>,
    }
    Entity {
        identifier as "__identifier": String,
        pivot as "__pivot": [f64; 2],
        tags as "__tags": Vec<String>,
        tile as "__tile": Option<TileBox>,
        iid: String,
        width: Option<f32>,
        height: Option<f32>,
        px: [f32; 2],
        field_instances: Vec<Field>,
    }
    TileBox {
        tileset_uid: i64,
        x: u32,
        y: u32,
        w: u32,
        h: u32,
        src_rect: Option<[u32; 4]>,
    }
    Field {
        identifier as "__identifier": String,
        kind as "__type": String,
        value as "__value": Value,
    }
}
