//! A virtual display with a home folder of its own, and the windows on it.

use std::{
    ffi::OsStr,
    fs,
    io::{Read, Seek, SeekFrom},
    path::PathBuf,
    process::{Command, Stdio},
};

use tempfile::TempDir;

use crate::{Program, command, program::as_installed, wait_for};

/// Wide enough for the editor and the game side by side.
const SCREEN: [usize; 2] = [2560, 800];

/// An X display with no window manager.
pub struct Desktop {
    _server: Program,
    display: String,
    home: TempDir,
}

impl Desktop {
    /// Starts one, with these further arguments for Xvfb.
    pub fn start(arguments: &[&str]) -> Self {
        let home = tempfile::tempdir().expect("a temporary folder can be made");
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-noreset",
            "-nolisten",
            "tcp",
            "-screen",
            "0",
            &format!("{}x{}x24", SCREEN[0], SCREEN[1]),
        ]);
        let server = Program::start(xvfb.arg("-fbdir").arg(home.path()).args(arguments).stderr(Stdio::null()));
        Self { display: format!(":{}", server.line()), _server: server, home }
    }

    /// The path of a file in the home folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// Writes a file in the home folder.
    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).expect("the home folder is writable");
    }

    /// The command for one of Ledge's programs, on this display and in this home.
    pub fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = self.other_command(command(program).get_program());
        command.args(arguments);
        command
    }

    /// The same for any program.
    pub fn other_command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = as_installed(program);
        command.current_dir(self.home.path()).env("DISPLAY", &self.display).env("HOME", self.home.path());
        command.env_remove("XDG_CONFIG_HOME").env_remove("XDG_DATA_HOME").env_remove("XDG_STATE_HOME");
        command
    }

    /// The red, green and blue of one pixel in every few across the screen. It is quick enough to watch with.
    pub fn glimpse(&self) -> Vec<[u8; 3]> {
        const EVERY: usize = 11;
        let mut dump = fs::File::open(self.path("Xvfb_screen0")).expect("Xvfb keeps its screen in a file");
        let (mut pixels, mut row) = (Vec::new(), vec![0; 4 * SCREEN[0]]);
        for y in (0..SCREEN[1]).step_by(EVERY) {
            let place = SeekFrom::End(-((row.len() * (SCREEN[1] - y)) as i64));
            dump.seek(place).and_then(|_| dump.read_exact(&mut row)).expect("the file holds the screen");
            pixels.extend(row.chunks(4).step_by(EVERY).map(|pixel| [pixel[2], pixel[1], pixel[0]]));
        }
        pixels
    }

    /// Runs xdotool, and returns what it prints.
    pub fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool").args(arguments.split_whitespace()).env("DISPLAY", &self.display).output();
        String::from_utf8_lossy(&output.expect("xdotool is installed: `./dev test` sees to it").stdout)
            .trim()
            .to_owned()
    }

    /// The window whose title matches `pattern`, if it is open.
    pub fn find_window(&self, pattern: &str) -> Option<Window<'_>> {
        let id = self.xdotool(&format!("search --onlyvisible --name {pattern}")).lines().next()?.to_owned();
        Some(Window { desktop: self, id })
    }

    /// The same, once it opens.
    #[track_caller]
    pub fn window(&self, pattern: &str) -> Window<'_> {
        wait_for(&format!("a window called {pattern}"), || self.find_window(pattern))
    }
}

/// A window on a [`Desktop`].
pub struct Window<'a> {
    desktop: &'a Desktop,
    id: String,
}

impl Window<'_> {
    /// Gives it the focus and runs xdotool, with its id in place of `WINDOW`.
    pub fn drive(&self, commands: &str) {
        self.desktop.xdotool(&format!("windowfocus --sync WINDOW {commands}").replace("WINDOW", &self.id));
    }

    /// How bright each of its pixels is, from 0 to 765, row by row.
    pub fn brightness(&self) -> Vec<u16> {
        let geometry = self.desktop.xdotool(&format!("getwindowgeometry --shell {}", self.id));
        let number = |name: &str| geometry.lines().find_map(|line| line.strip_prefix(name)?.parse::<usize>().ok());
        let [left, top, width, height] =
            ["X=", "Y=", "WIDTH=", "HEIGHT="].map(|name| number(name).expect("the window is on screen"));
        // Xvfb keeps its screen in this file: a header, and then four bytes a pixel.
        let dump = fs::read(self.desktop.path("Xvfb_screen0")).expect("Xvfb keeps its screen in a file");
        let screen = &dump[dump.len() - 4 * SCREEN[0] * SCREEN[1]..];
        let rows = screen.chunks(4 * SCREEN[0]).skip(top).take(height);
        let pixels = rows.flat_map(|row| row.chunks(4).skip(left).take(width));
        pixels.map(|pixel| pixel[..3].iter().copied().map(u16::from).sum()).collect()
    }
}
