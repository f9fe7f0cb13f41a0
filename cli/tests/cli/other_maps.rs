//! Other people's maps, from the folder that `LEDGE_CORPUS` names, checked against their counts and against Tiled.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    process::Command,
};

use image::RgbaImage;
use serde_json::Value;

use crate::Folder;

type Row = BTreeMap<String, String>;

fn corpus() -> (PathBuf, Vec<Row>) {
    let maps = Path::new(&std::env::var_os("LEDGE_CORPUS").expect("LEDGE_CORPUS is set")).join("maps");
    let table = std::fs::read_to_string(maps.join("expected.tsv")).expect("the corpus has its counts");
    let mut lines = table.lines().map(|line| line.split('\t').map(String::from));
    let names: Vec<_> = lines.next().expect("the table has a heading").collect();
    (
        maps.canonicalize().expect("the folder exists"),
        lines.map(|cells| names.iter().cloned().zip(cells).collect()).collect(),
    )
}

fn tiled(folder: &Folder, program: &str, arguments: &[&str]) {
    let run =
        Command::new(program).args(arguments).current_dir(folder.path("")).env("QT_QPA_PLATFORM", "offscreen").output();
    assert!(run.expect("Tiled is installed").status.success(), "{program} {arguments:?}");
}

/// The names of a map's object and image layers.
fn other_layers(map: &str) -> Vec<String> {
    let is_other = |kind: &str| kind.starts_with("objectgroup") || kind.starts_with("imagelayer");
    match serde_json::from_str::<Value>(map) {
        Ok(json) => {
            let layers = json["layers"].as_array().into_iter().flatten();
            layers
                .filter(|layer| layer["type"].as_str().is_some_and(is_other))
                .filter_map(|layer| Some(layer["name"].as_str()?.into()))
                .collect()
        }
        Err(_) => map
            .split('<')
            .filter(|tag| is_other(tag))
            .filter_map(|tag| Some(tag.split_once(" name=\"")?.1.split_once('"')?.0.into()))
            .collect(),
    }
}

/// The part of a picture that is not clear. That of an infinite map has a margin in Tiled.
fn trimmed(path: &Path) -> RgbaImage {
    let picture = image::open(path).expect("the picture was written").into_rgba8();
    let shown = picture.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0);
    let [left, top, right, bottom] = shown
        .fold([u32::MAX, u32::MAX, 0, 0], |[l, t, r, b], (x, y, _)| [l.min(x), t.min(y), r.max(x + 1), b.max(y + 1)]);
    image::imageops::crop_imm(&picture, left, top, right.saturating_sub(left), bottom.saturating_sub(top)).to_image()
}

#[test]
#[ignore = "needs LEDGE_CORPUS"]
fn every_map_imports_with_its_counts_or_is_refused_by_name() {
    let (maps, rows) = corpus();
    for rows in rows.chunk_by(|a, b| a["path"] == b["path"]) {
        let folder = Folder::with(&[]);
        let run = folder.ledge(&format!("import {} -o game --json", maps.join(&rows[0]["path"]).display()));
        if rows[0]["orientation"] != "orthogonal" {
            run.fails_with(&format!("this map is {}", rows[0]["orientation"]));
            continue;
        }
        assert_eq!(run.json().len(), rows.len(), "{}", run.stderr);
        for (row, report) in rows.iter().zip(run.json()) {
            let info = &folder.ledge(&format!("info {} --json", report["level"].as_str().unwrap())).json()[0];
            let mut pairs = vec![
                (&info["tile_layers"], "tile_layers"),
                (&info["tiles"], "nonempty_tiles"),
                (&report["objects"], "objects"),
            ];
            pairs.extend(
                [(&info["width"], "width"), (&info["height"], "height")].into_iter().filter(|_| row["infinite"] == "0"),
            );
            pairs.into_iter().for_each(|(found, name)| assert_eq!(found.to_string(), row[name], "{name} of {row:?}"));
            assert!(row["level"] == "-" || report["source_level"] == row["level"]);
        }
        let check = folder.ledge("check game");
        assert_eq!(check.code, 0, "{}: {}", rows[0]["path"], check.stderr);
    }
}

#[test]
#[ignore = "needs LEDGE_CORPUS and Tiled"]
fn tile_layers_look_as_tiled_draws_them() {
    let (maps, rows) = corpus();
    for row in rows.iter().filter(|row| {
        row["path"].starts_with("tiled/") && row["orientation"] == "orthogonal" && row["tile_layers"] != "0"
    }) {
        let (folder, map) = (Folder::with(&[]), maps.join(&row["path"]).display().to_string());
        let level =
            folder.ledge(&format!("import {map} -o game --json")).json()[0]["level"].as_str().unwrap().to_owned();
        let pixels = row["tile_size"].split('x').next().unwrap();
        assert_eq!(folder.ledge(&format!("render {level} --art-only --tile-size {pixels} -o ours.png")).code, 0);

        let others = other_layers(&std::fs::read_to_string(&map).unwrap());
        let hidden = others.iter().flat_map(|name| ["--hide-layer", name]);
        tiled(&folder, "tmxrasterizer", &hidden.chain([&*map, "theirs.png"]).collect::<Vec<_>>());

        let [ours, theirs] = ["ours.png", "theirs.png"].map(|name| trimmed(&folder.path(name)));
        assert_eq!(ours.dimensions(), theirs.dimensions(), "{map}");
        let is_alike = |(a, b): &(&image::Rgba<u8>, &image::Rgba<u8>)| {
            a[3].max(b[3]) == 0 || a.0.iter().zip(b.0).all(|(a, b)| a.abs_diff(b) <= 2)
        };
        let share = ours.pixels().zip(theirs.pixels()).filter(is_alike).count() as f64 / ours.pixels().len() as f64;
        assert!(share >= 0.995, "{map}: {share}");
    }
}

#[test]
#[ignore = "needs LEDGE_CORPUS and Tiled"]
fn levels_come_back_the_same_after_tiled_has_saved_their_exports() {
    let (maps, rows) = corpus();
    for rows in rows.chunk_by(|a, b| a["path"] == b["path"]).filter(|rows| rows[0]["orientation"] == "orthogonal") {
        let folder = Folder::with(&[]);
        let run = folder.ledge(&format!("import {} -o game --json", maps.join(&rows[0]["path"]).display()));
        let level = run.json()[0]["level"].as_str().unwrap().to_owned();
        assert_eq!(folder.ledge(&format!("export {level} -o map.tmx")).code, 0);
        tiled(&folder, "tiled", &["--export-map", "tmx", "map.tmx", "saved.tmx"]);
        assert_eq!(folder.ledge("import saved.tmx -o again").code, 0);
        assert!(folder.read("again/levels/saved.ron") == folder.read(&level), "{}", rows[0]["path"]);
    }
}
