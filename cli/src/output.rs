//! Results go to standard output, as text or JSON. Messages go to standard error.

use std::{
    fmt::Display,
    io::{self, BufWriter, StdoutLock, Write},
    process::ExitCode,
};

pub use ledge_format::text::counted;
use serde::Serialize;

/// How a command that ran to its end turned out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Yes,
    /// The command has already said why.
    No,
}

impl From<bool> for Answer {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

pub struct Output {
    json: bool,
    stdout: BufWriter<StdoutLock<'static>>,
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self { json, stdout: BufWriter::new(io::stdout().lock()) }
    }

    /// Prints a result in the form that was asked for.
    pub fn result(&mut self, result: &(impl Serialize + Display)) -> io::Result<()> {
        if self.json { self.json_line(result) } else { writeln!(self.stdout, "{result}") }
    }

    /// Prints a result whose text form is the messages that went with it.
    pub fn result_if_json(&mut self, result: &impl Serialize) -> io::Result<()> {
        if self.json { self.json_line(result) } else { Ok(()) }
    }

    /// Prints a result that has no text form.
    pub fn json_line(&mut self, result: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.stdout, result)?;
        writeln!(self.stdout)
    }

    /// Prints text as it is, whatever form was asked for.
    pub fn text(&mut self, text: &[u8]) -> io::Result<()> {
        self.stdout.write_all(text)
    }

    /// Makes the results so far come before the next message.
    pub fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }

    pub fn finish(mut self, answer: anyhow::Result<Answer>) -> ExitCode {
        match answer.and_then(|answer| Ok(self.stdout.flush().map(|()| answer)?)) {
            Ok(Answer::Yes) => ExitCode::SUCCESS,
            Ok(Answer::No) => ExitCode::FAILURE,
            // A reader such as `head` has all that it wants.
            Err(error) if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe) => {
                ExitCode::SUCCESS
            }
            Err(error) => {
                say(format_args!("error: {error:#}"));
                ExitCode::FAILURE
            }
        }
    }
}

/// Prints a message. File names can hold control characters, which a terminal would obey.
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", ledge_format::text::printable(&message.to_string()));
}
