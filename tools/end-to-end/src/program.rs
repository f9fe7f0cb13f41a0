//! One of Ledge's programs, running.

use std::{
    env,
    ffi::OsStr,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
};

use serde_json::Value;

/// The command for a program that was built with the same profile as this test.
pub fn command(program: &str) -> Command {
    let test = env::current_exe().expect("a test knows its own path");
    let path = test.ancestors().nth(2).expect("a test lies in the profile's `deps`").join(program);
    assert!(path.is_file(), "{} is not built: run `./dev test`", path.display());
    as_installed(path)
}

pub(crate) fn as_installed(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    // The editor must behave as installed, not as started by cargo.
    command.env_remove("CARGO").env_remove("CARGO_MANIFEST_DIR").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// A child process, which ends when this is dropped.
pub struct Program {
    child: Child,
    lines: Receiver<String>,
}

impl Program {
    /// Starts it.
    pub fn start(command: &mut Command) -> Self {
        let spawned = command.stdout(Stdio::piped()).spawn();
        let mut child = spawned
            .unwrap_or_else(|error| panic!("cannot start {command:?}: {error}; `./dev test` installs what is needed"));
        let output = BufReader::new(child.stdout.take().expect("its output is piped"));
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// The next line that it prints.
    #[track_caller]
    pub fn line(&self) -> String {
        self.lines.recv_timeout(crate::PATIENCE).expect("the program prints another line")
    }

    /// The next line of `--log-events`, which must be of that event.
    #[track_caller]
    pub fn expect_event(&self, event: &str) -> Value {
        let logged: Value = serde_json::from_str(&self.line()).expect("each line is JSON");
        assert_eq!(logged["event"], event, "{logged}");
        logged
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // Asked politely, Xvfb removes its socket and its lock.
        let _ = Command::new("sh").arg("-c").arg(format!("kill {}", self.child.id())).status();
        let _ = self.child.wait();
    }
}
