//! What each crate must never know.

use std::process::Command;

/// The names of all that `package` is built from, directly or not.
fn dependencies(package: &str) -> Vec<String> {
    let mut cargo = Command::new(env!("CARGO"));
    let tree = cargo
        .args(["tree", "--offline", "--edges", "normal", "--prefix", "none", "--package", package])
        .output()
        .expect("cargo runs");
    assert!(tree.status.success(), "{}", String::from_utf8_lossy(&tree.stderr));
    String::from_utf8_lossy(&tree.stdout)
        .lines()
        .skip(1)
        .filter_map(|line| Some(line.split(' ').next()?.to_owned()))
        .collect()
}

#[test]
fn no_crate_depends_on_what_it_must_not_know() {
    let windows_and_sound = ["winit", "eframe", "egui", "notan", "kira", "cpal", "gilrs", "rfd"];
    let no_graphics = [&windows_and_sound[..], &["glow", "notan_graphics", "ledge-render"]].concat();
    let pure = [&no_graphics[..], &["notify", "directories", "ledge-project"]].concat();
    let rules = [
        ("ledge-format", [&pure[..], &["ledge-sim"]].concat()),
        ("ledge-sim", pure.clone()),
        ("ledge-timeline", pure.clone()),
        ("ledge-prover", pure),
        ("ledge-project", no_graphics.clone()),
        ("ledge-convert", no_graphics.clone()),
        ("ledge-publish", no_graphics.clone()),
        ("ledge-package", no_graphics),
        ("ledge-cli", windows_and_sound.to_vec()),
        ("ledge-editor", vec!["ledge-runtime", "notan"]),
        ("ledge-runtime", vec!["ledge-editor", "egui"]),
    ];
    for (package, forbidden) in rules {
        let dependencies = dependencies(package);
        assert!(dependencies.iter().any(|name| name == "serde"), "the tree of {package} was not understood");
        let found: Vec<_> = forbidden.iter().filter(|name| dependencies.contains(&name.to_string())).collect();
        assert!(found.is_empty(), "{package} depends on {found:?}");
    }
}
