//! What lies beside the running program.

use std::{
    env,
    path::{Path, PathBuf},
};

use crate::{Project, Target};

/// The folder, beside a packed game's program, that holds the game.
pub const PACKED_GAME: &str = "game";

/// The running program, whatever link it was started through.
fn this_program() -> PathBuf {
    let program = env::current_exe().unwrap_or_default();
    dunce::canonicalize(&program).unwrap_or(program)
}

/// Where the program called `name` lies if it was installed with this one.
pub fn program(name: &str) -> PathBuf {
    this_program().with_file_name(format!("{name}{}", env::consts::EXE_SUFFIX))
}

/// The folder of the game that this program was packed with, unless it is one of Ledge's own and has none.
pub fn packed_game() -> Option<PathBuf> {
    let folder = this_program().with_file_name(PACKED_GAME);
    (matches!(Target::of(&folder), Target::Game(_)) || this_program() != program("ledge-play")).then_some(folder)
}

/// The checkout that this program was built from, if the program still lies in it or was started by `./dev`
/// or cargo. `cargo install` builds from a checkout too, which is no place for anybody's work.
pub fn checkout() -> Option<Project> {
    let root = crate::resolved(Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2)?);
    let started_from = env::var_os("CARGO_MANIFEST_DIR").map(|folder| crate::resolved(Path::new(&folder)));
    let is_at_home = started_from.into_iter().chain([this_program()]).any(|path| path.starts_with(&root));
    match Target::of(&root) {
        Target::Game(project) if is_at_home => Some(project),
        _ => None,
    }
}
