//! A short soak of the editor and of the game. `./dev bench soak` is the long one.

use std::{env, process::Command};

use ledge_end_to_end::rig::{Count, NO_PIXELS, soak, usage};

#[global_allocator]
static HEAP: usage::Counting = usage::Counting;

/// The counts are the whole process's, so the test runs again by itself in a new one.
fn assert_flat<I: Iterator<Item = Count>>(test: &str, soak: fn(usize, usize) -> I) {
    const ALONE: &str = "LEDGE_SOAK_ALONE";
    if env::var_os(ALONE).is_some() {
        let counts: Vec<_> = soak(3, 1000).collect();
        // Pictures are loaded when first seen, which goes on into the second stretch.
        return assert!(!counts[2].has_grown_since(&counts[1]), "{counts:#?}");
    }
    let mut this = Command::new(env::current_exe().expect("a test knows its own path"));
    let output = this.args(["--exact", test]).envs([(ALONE, "1"), NO_PIXELS]).output().expect("the test runs again");
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.contains("ok. 1 passed"), "{said}");
}

#[test]
fn the_editor_holds_no_more_after_thousands_of_operations() {
    assert_flat("soak::the_editor_holds_no_more_after_thousands_of_operations", soak::editor);
}

#[test]
fn the_game_holds_no_more_after_thousands_of_reloads() {
    assert_flat("soak::the_game_holds_no_more_after_thousands_of_reloads", soak::runtime);
}
