//! The `ledge` command, run as a user or a script runs it.

mod check;
mod converting;
mod fmt;
mod info;
mod other_maps;
mod prove;
mod publishing;
mod render;
mod simulate;
#[cfg(unix)]
mod strangers;
mod teams;

use std::{fs, path::PathBuf, process::Command};

use serde_json::Value;

/// The example of the manual.
const LEVEL: &str = r#######"Level(
    version: 1,
    name: "Over the wall",
    terrain: [
        "..............................",
        "..............................",
        "..................#...........",
        "..................#...........",
        "..................#...........",
        "........===.......#...........",
        "..................#...........",
        "..................#...........",
        "#####^^#######################",
    ],
    entities: {
        "c1": Crystal(at: (9, 4)),
        "exit": Exit(at: (28, 7)),
        "m1": Monster(kind: "mouster", at: (23, 7), range: (20, 26)),
        "s1": Spring(at: (16, 7), height: 8),
        "start": Start(at: (1, 7)),
    },
)
"#######;

/// A folder to run in.
struct Folder(tempfile::TempDir);

struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().expect("a temporary folder can be made"));
        for (name, text) in files {
            let path = folder.path(name);
            path.parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| fs::write(path, text))
                .expect("the folder is writable");
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect("the file exists")
    }

    fn ledge(&self, arguments: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ledge"));
        let output = command
            .args(arguments.split(' '))
            .current_dir(self.0.path())
            .env_remove("DISPLAY")
            .output()
            .expect("ledge runs");
        let text = |bytes| String::from_utf8(bytes).expect("ledge prints UTF-8");
        Run {
            code: output.status.code().expect("ledge exits"),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Run {
    fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect("each line is JSON")).collect()
    }

    #[track_caller]
    fn fails_with(&self, words: &str) {
        assert!(self.code == 1 && self.stderr.contains(words), "exit {}: {}", self.code, self.stderr);
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    let folder = Folder::with(&[("a.ron", LEVEL), ("b.ron", LEVEL)]);
    for arguments in ["check", "frobnicate", "simulate a.ron --ticks many", "fmt a.ron b.ron --out c.ron"] {
        assert_eq!(folder.ledge(arguments).code, 2, "{arguments}");
    }
}
