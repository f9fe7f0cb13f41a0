//! Aseprite files, written here byte by byte as the format's specification has them.

use std::io::Write;

use ledge_project::{Aseprite, Asset, Picture};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// A frame or a chunk: its length, its kind and its parts.
fn block(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 6).to_le_bytes()[..], &kind.to_le_bytes(), &body].concat()
}

fn text(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).and_then(|()| packer.finish()).expect("memory can be written")
}

/// Frame `n` lasts `n + 1` tenths of a second.
fn file([width, height, depth]: [u16; 3], frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut bytes = words(&[0, 0, 0xa5e0, frames.len() as u16, width, height, depth, 1]);
    bytes.resize(128, 0);
    for (chunks, tenths) in frames.iter().zip(1..) {
        bytes.extend(block(0xf1fa, &[&words(&[chunks.len() as u16, tenths * 100, 0, 0, 0]), &chunks.concat()]));
    }
    bytes
}

fn layer([flags, kind, level, blend, opacity]: [u16; 5]) -> Vec<u8> {
    block(0x2004, &[&words(&[flags, kind, level, 0, 0, blend, opacity, 0]), &text("layer"), &[0; 4]])
}

fn plain_layer() -> Vec<u8> {
    layer([1, 0, 0, 0, 255])
}

fn cel_of_kind(layer: u16, x: i16, kind: u16, content: &[&[u8]]) -> Vec<u8> {
    block(0x2005, &[&words(&[layer, x as u16, 0]), &[255], &words(&[kind, 0]), &[0; 5], &content.concat()])
}

/// One row of pixels.
fn cel<const SIZE: usize>(layer: u16, x: i16, pixels: &[[u8; SIZE]]) -> Vec<u8> {
    cel_of_kind(layer, x, 2, &[&words(&[pixels.len() as u16, 1]), &packed(pixels.as_flattened())])
}

fn pixels(bytes: &[u8]) -> Vec<[u8; 4]> {
    Picture::decode(bytes).expect("the file is whole").0.pixels().map(|pixel| pixel.0).collect()
}

#[test]
fn visible_layers_are_flattened_with_their_opacity_and_blend_mode() {
    let layers = [
        [1, 0, 0, 0, 255],
        [1, 0, 0, 0, 128],
        [1, 0, 0, 1, 255],
        [0, 1, 0, 0, 255],
        [1, 0, 1, 0, 255],
        [65, 0, 0, 0, 255],
    ];
    let cels = [
        cel(0, -1, &[BLUE, RED, RED, RED]),
        cel(1, 1, &[BLUE]),
        cel(2, 2, &[[128, 255, 255, 255]]),
        cel(4, 0, &[BLUE; 4]),
        cel(5, 0, &[BLUE; 4]),
    ];
    let bytes = file([4, 1, 32], &[layers.map(layer).into_iter().chain(cels).collect()]);
    assert_eq!(pixels(&bytes), [RED, [127, 0, 128, 255], [128, 0, 0, 255], CLEAR]);
}

#[test]
fn indexed_grey_and_tilemap_pictures_read_as_their_colours() {
    let palette = block(0x0004, &[&words(&[1]), &[0, 2, 9, 9, 9, 255, 0, 0]]);
    assert_eq!(pixels(&file([2, 1, 8], &[vec![palette, plain_layer(), cel(0, 0, &[[0], [1]])]])), [CLEAR, RED]);
    assert_eq!(pixels(&file([1, 1, 16], &[vec![plain_layer(), cel(0, 0, &[[7, 255]])]])), [[7, 7, 7, 255]]);

    let tiles = packed([CLEAR, CLEAR, RED, BLUE].as_flattened());
    let heading = words(&[0, 0, 6, 0, 2, 0, 2, 1, 1]);
    let tileset = block(0x2023, &[&heading, &[0; 14], &text("tiles"), &words(&[tiles.len() as u16, 0]), &tiles]);
    let masks = words(&[2, 1, 32, 0xffff, 0x1fff, 0, 0x8000, 0, 0x4000, 0, 0x2000]);
    let map = cel_of_kind(0, 0, 3, &[&masks, &[0; 10], &packed(&words(&[1, 0, 1, 0x8000]))]);
    assert_eq!(pixels(&file([4, 1, 32], &[vec![tileset, layer([1, 2, 0, 0, 255]), map]])), [RED, BLUE, BLUE, RED]);
}

fn animation() -> Vec<u8> {
    let tag = |direction: u8, repeats| {
        [&words(&[0, 2])[..], &[direction], &words(&[repeats]), &[0; 10], &text("tag")].concat()
    };
    let tags = [(0, 0), (1, 0), (2, 0), (3, 0), (0, 2), (2, 2)].map(|(direction, repeats)| tag(direction, repeats));
    let first = vec![plain_layer(), block(0x2018, &[&words(&[6, 0, 0, 0, 0]), &tags.concat()]), cel(0, 0, &[RED])];
    file([1, 1, 32], &[first, vec![cel(0, 0, &[BLUE])], vec![cel_of_kind(0, 0, 1, &[&words(&[0])])]])
}

#[test]
fn frames_keep_their_timing_and_tags_their_direction_and_repeats() {
    let read = Aseprite::decode(&animation()).unwrap();
    assert_eq!([0, 1, 2].map(|frame| read.sheet.0[read.corner(frame).into()].0), [RED, BLUE, RED]);
    assert_eq!([0.05, 0.25, 0.35, 0.65].map(|seconds| read.frame_at(seconds)), [0, 1, 2, 0]);
    let played: Vec<_> = read.tags.iter().map(|tag| (&tag.frames[..], tag.once)).collect();
    let looping = [&[0, 1, 2][..], &[2, 1, 0], &[0, 1, 2, 1], &[2, 1, 0, 1]].map(|frames| (frames, false));
    assert_eq!(played[..4], looping);
    assert_eq!(played[4..], [(&[0, 1, 2, 0, 1, 2][..], true), (&[0, 1, 2, 1, 0], true)]);
}

#[test]
fn a_damaged_file_is_refused_and_never_panics() {
    let whole = animation();
    for at in 0..whole.len() {
        assert!(Aseprite::decode(&whole[..at]).is_err());
        for byte in [0, 3, 255] {
            let mut bent = whole.clone();
            bent[at] = byte;
            drop(Aseprite::decode(&bent));
        }
    }
}

#[test]
fn what_is_past_the_limits_is_refused_before_it_is_unpacked() {
    let huge_cel = cel_of_kind(0, 0, 2, &[&words(&[u16::MAX; 2])]);
    for bytes in [
        file([8193, 1, 32], &[vec![]]),
        file([8192, 8192, 32], &[vec![], vec![]]),
        file([1, 1, 32], &[vec![plain_layer(), huge_cel]]),
    ] {
        assert!(Aseprite::decode(&bytes).unwrap_err().to_string().starts_with("too large"));
    }
}

#[test]
#[ignore = "needs LEDGE_CORPUS"]
fn a_file_that_aseprite_saved_opens() {
    let corpus = std::path::PathBuf::from(std::env::var_os("LEDGE_CORPUS").unwrap());
    let bytes = std::fs::read(corpus.join("maps/ldtk/gamebase/sampleWorldTiles.aseprite")).unwrap();
    let picture = Picture::decode(&bytes).unwrap();
    assert!(picture.0.pixels().any(|pixel| pixel[3] == 0) && picture.0.pixels().any(|pixel| pixel[3] == 255));
    assert_eq!(Aseprite::decode(&bytes).unwrap().sheet, picture);
}
