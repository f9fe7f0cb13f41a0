//! `ledge info`.

use serde_json::json;

use crate::{Folder, LEVEL};

#[test]
fn everything_is_counted() {
    let level = LEVEL.replace("entities:", r#"layers: [Layer(name: "", rows: ["a:1 . a:1+a:2"])], entities:"#);
    let expected = json!({
        "level": "a.ron", "name": "Over the wall", "width": 30, "height": 9,
        "terrain": {".": 231, "#": 34, "=": 3, "^": 2},
        "entities": {"Crystal": 1, "Exit": 1, "Monster": 1, "Spring": 1, "Start": 1},
        "tile_layers": 1, "tiles": 3,
    });
    assert_eq!(Folder::with(&[("a.ron", &level)]).ledge("info a.ron --json").json(), [expected]);
}
