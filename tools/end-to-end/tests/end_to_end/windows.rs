//! The real windows, driven by mouse and keys.

use std::{fs, process::Command};

use ledge_end_to_end::{Desktop, Program, Window, command, wait_for};
use serde_json::Value;

/// One screen of sky over `floor`, with the exit at its right.
fn level(floor: &str) -> String {
    let sky = "\"\",".repeat(16);
    format!(
        r#"Level(version: 1, name: "Yard", terrain: [{sky} "{floor}"], entities: {{"s": Start(at: (1, 15)), "e": Exit(at: (28, 15))}})"#
    )
}

const FLOOR: &str = "##############################";

fn json_of(command: &mut Command) -> Value {
    serde_json::from_slice(&command.output().expect("ledge runs").stdout).expect("ledge prints JSON")
}

fn solid_cells(desktop: &Desktop) -> u64 {
    json_of(&mut desktop.command("ledge", &["info", "yard.ron", "--json"]))["terrain"]["#"].as_u64().unwrap_or(0)
}

/// One fast stroke across the middle of the editor's canvas.
fn paint(editor: &Window<'_>, y: u32) {
    editor.drive(&format!(
        "mousemove --window WINDOW 420 {y} sleep 0.3 mousedown 1 mousemove --window WINDOW 820 {y} mouseup 1"
    ));
}

/// The share of the upper two thirds of a window that looks clearly different. Messages lie below.
fn changed_share(before: &[u16], after: &[u16]) -> f64 {
    let upper = before.len() * 2 / 3;
    before.iter().zip(after).take(upper).filter(|(a, b)| a.abs_diff(**b) > 45).count() as f64 / upper as f64
}

#[test]
fn paint_save_play_paint_and_see_the_reload() {
    let desktop = Desktop::start(&[]);
    desktop.write("yard.ron", &level(FLOOR));
    let editor_program = Program::start(&mut desktop.command("ledge-editor", &["yard.ron"]));
    let editor = desktop.window("Yard.*Ledge");
    wait_for("the editor's first frame", || editor.brightness().iter().any(|pixel| *pixel > 500).then_some(()));

    paint(&editor, 400);
    desktop.window("[*•].*Ledge");
    editor.drive("key ctrl+s");
    let painted = wait_for("the save", || Some(solid_cells(&desktop) - 30).filter(|painted| *painted > 0));
    let stroke = "#".repeat(painted as usize);
    assert!(
        painted > 8 && fs::read_to_string(desktop.path("yard.ron")).unwrap().contains(&format!(".{stroke}.")),
        "the stroke has gaps"
    );

    editor.drive("key F5");
    let game = desktop.window("playtest");
    game.drive("windowmove --sync WINDOW 1340 0");
    let mut last = Vec::new();
    let before = wait_for("the game to stand still", || {
        let before = std::mem::replace(&mut last, game.brightness());
        (before.iter().any(|pixel| *pixel > 500) && changed_share(&before, &last) < 0.002).then(|| last.clone())
    });
    paint(&editor, 250);
    wait_for("the stroke to show in the game", || (changed_share(&before, &game.brightness()) > 0.012).then_some(()));

    drop(editor_program);
    desktop.write("yard.ron", &level(FLOOR).replace("Yard", "Orphan"));
    desktop.window("Orphan.*playtest");
}

#[test]
fn the_game_closes_with_an_editor_that_quits() {
    let desktop = Desktop::start(&[]);
    desktop.write("yard.ron", &level(FLOOR));
    let _editor_program = Program::start(&mut desktop.command("ledge-editor", &["yard.ron"]));
    let editor = desktop.window("Yard.*Ledge");
    wait_for("the editor's first frame", || editor.brightness().iter().any(|pixel| *pixel > 500).then_some(()));
    editor.drive("key F5");
    desktop.window("playtest");
    editor.drive("key ctrl+q");
    wait_for("the game to close", || desktop.find_window("playtest").is_none().then_some(()));
}

#[test]
fn the_game_is_won_by_keyboard_restarts_and_follows_its_file() {
    let desktop = Desktop::start(&[]);
    desktop.write("yard.ron", &level(FLOOR));
    let game = Program::start(&mut desktop.command("ledge-play", &["yard.ron", "--log-events"]));
    let ready = game.expect_event("ready");
    assert_eq!((&ready["frame"], &ready["tick"], &ready["player"]["x"]), (&1.into(), &0.into(), &1.5.into()));
    let window = desktop.window("playtest");
    window.drive("keydown Right");
    game.expect_event("won");
    window.drive("keyup Right key r");
    game.expect_event("ready");

    desktop.write("yard.ron", &level("#?"));
    assert!(game.expect_event("reload_failed")["message"].as_str().unwrap().contains("yard.ron:1:"));
    desktop.write("yard.ron", &level(&FLOOR.replacen('#', ".", 3)));
    assert_eq!(game.expect_event("reloaded")["player"]["x"], 1.5);
    game.expect_event("died");
}

#[test]
fn a_replay_ends_alike_in_the_window_and_on_the_command_line() {
    let desktop = Desktop::start(&[]);
    let wanderer = r#""m": Monster(kind: "hellcat", at: (20, 15), behaviour: Wander), "e""#;
    desktop.write("yard.ron", &level(&FLOOR.replacen("##########", "######....", 1)).replace("\"e\"", wanderer));
    desktop.write("run.replay", r#"Replay(version: 1, inputs: [(5, "J"), (5, "F"), (600, "R")])"#);
    let arguments = ["yard.ron", "--replay", "run.replay", "--seed", "5"];
    let simulated = json_of(desktop.command("ledge", &["simulate", "--json"]).args(arguments));
    let game = Program::start(desktop.command("ledge-play", &arguments).arg("--log-events"));
    game.expect_event("ready");
    let played = game.expect_event("died");
    for key in ["tick", "hash", "player"] {
        assert_eq!(played[key], simulated[key], "{key}");
    }
}

#[test]
fn no_display_or_no_opengl_gives_a_plain_message() {
    let desktop = Desktop::start(&["-extension", "GLX"]);
    for program in ["ledge-editor", "ledge-play"] {
        let mut no_display = command(program);
        no_display.env("HOME", desktop.path(""));
        let mut no_opengl = desktop.command(program, &[]);
        no_opengl.env("__EGL_VENDOR_LIBRARY_FILENAMES", desktop.path("none.json"));
        for (mut command, cause) in [(no_display, "display"), (no_opengl, "OpenGL")] {
            let output = command.output().unwrap();
            let message = String::from_utf8_lossy(&output.stderr);
            assert!(
                output.status.code() == Some(1) && message.contains(cause) && !message.contains("panick"),
                "{program}: {message}"
            );
        }
    }
}
