//! Tiled's ways of writing a layer's data, and data that is damaged or far too large.

use std::io::Write;

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{
    Compression,
    write::{GzEncoder, ZlibEncoder},
};

use crate::{Folder, import, tmx, words};

const GIDS: [u32; 4] = [1, 0, 2 | 1 << 31, 4 | 3 << 29];
const WORDS: &str = "0 . / 1h 3vd";

fn zlib(bytes: &[u8]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    STANDARD.encode(encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory can be written"))
}

/// Each compression's name, with the data in it.
fn packed() -> [(&'static str, String); 4] {
    let bytes = GIDS.map(u32::to_le_bytes).concat();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    let gzip = gzip.write_all(&bytes).and_then(|()| gzip.finish()).expect("memory can be written");
    let zstd = ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    [
        ("", STANDARD.encode(&bytes)),
        ("zlib", zlib(&bytes)),
        ("gzip", STANDARD.encode(gzip)),
        ("zstd", STANDARD.encode(zstd)),
    ]
}

fn with_data(attributes: &str, data: &str) -> String {
    tmx((2, 2), "", &format!("<layer name=\"Art\"><data {attributes}>\n {data}\n</data></layer>"))
}

#[test]
fn every_encoding_of_tmx_gives_the_same_tiles() {
    let listed = |each: fn(u32) -> String| GIDS.map(each).concat();
    let plain = [
        with_data("encoding=\"csv\"", listed(|gid| format!("{gid},")).trim_end_matches(',')),
        with_data("", &listed(|gid| format!("<tile gid=\"{gid}\"/>"))),
    ];
    let packed = packed().map(|(name, data)| with_data(&format!("encoding=\"base64\" compression=\"{name}\""), &data));
    for map in plain.iter().chain(&packed) {
        assert_eq!(words(&import(map).levels[0].level, 0), WORDS, "{map}");
    }
}

#[test]
fn every_encoding_of_json_gives_the_same_tiles() {
    let packed =
        packed().map(|(name, data)| format!(r#""encoding": "base64", "compression": "{name}", "data": "{data}""#));
    for data in packed.into_iter().chain([format!(r#""data": {GIDS:?}"#)]) {
        let map = format!(
            r#"{{"width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, "layers": [{{"type": "tilelayer", {data}}}],
            "tilesets": [{{"firstgid": 1, "name": "set", "image": "sheet.png", "tilewidth": 8, "tileheight": 8}}]}}"#
        );
        assert_eq!(words(&Folder::with("map.tmj", &map).import("map.tmj").levels[0].level, 0), WORDS, "{map}");
    }
}

#[test]
fn faults_name_their_line_and_cause() {
    let flood = zlib(&vec![0; 1 << 22]);
    for (map, expected) in [
        (
            with_data("encoding=\"csv\"", "1,2,3"),
            "map.tmx:3:1: layer \"Art\": its data has 3 tiles, and its size needs 4",
        ),
        (with_data("encoding=\"csv\"", "1,2,x,4"), "tile 3 of its data is not a tile's number"),
        (with_data("encoding=\"base64\" compression=\"zlib\"", "AAAA"), "its compressed data is damaged"),
        (with_data("encoding=\"base64\" compression=\"zlib\"", &flood), "more than the 4 tiles that its size allows"),
        (with_data("encoding=\"base64\" compression=\"lzma\"", "AAAA"), "unknown compression \"lzma\""),
        (tmx((20_000, 2), "", ""), "the limit is 16384 tiles a side"),
        (tmx((2, 2), "", &"<layer/>".repeat(65)), "too many layers"),
        (tmx((2, 2), "", &"<group>".repeat(500)), "128 deep"),
        (tmx((2, 2), "", "").replace("orthogonal", "hexagonal"), "this map is hexagonal"),
        (tmx((2, 2), "", "").replace("orthogonal", "staggered"), "this map is isometric"),
        (tmx((2, 2), "", "").replace("</map>", ""), "the file ends inside <map>"),
        ("{\"a\": [1,\n}".into(), "map.tmx:2:1:"),
        ("<tileset name=\"set\"/>".into(), "this is a Tiled tileset"),
    ] {
        let refusal = Folder::with("map.tmx", map).refusal("map.tmx");
        assert!(refusal.contains(expected), "{refusal}");
    }
}
