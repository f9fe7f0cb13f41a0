//! Messages over the game: passing news, and faults that stay until they are mended.

use glam::{Vec2, Vec4};
use ledge_format::text::printable;
use ledge_render::{Align, Rect};
use ledge_stage::canvas::{Canvas, ink};

const TEXT_SIZE: f32 = 19.0;
const LINE_HEIGHT: f32 = 25.0;
const MOST_LINES: usize = 4;
const MOST_NOTICES: usize = 3;
/// A message may quote a text of any length from a file.
const MOST_CHARACTERS: usize = 600;

struct Passing {
    text: String,
    colour: Vec4,
    seconds_left: f32,
}

#[derive(Default)]
pub(crate) struct Notices {
    passing: Vec<Passing>,
    /// Why the files cannot be loaded.
    pub broken: Option<String>,
    /// What is wrong with the level that is playing, or with an asset.
    pub faults: Vec<String>,
}

impl Notices {
    /// Shows good news for a moment.
    pub fn announce(&mut self, text: &str) {
        self.passing.retain(|notice| notice.text != text);
        self.passing.push(Passing { text: text.into(), colour: ink::CRYSTAL, seconds_left: 1.2 });
    }

    /// Shows advice for long enough to read.
    pub fn advise(&mut self, text: String) {
        self.passing.push(Passing { text, colour: ink::CRYSTAL, seconds_left: 5.0 });
    }

    /// Shows bad news for long enough to read, and prints it too.
    pub fn warn(&mut self, text: String) {
        crate::say("warning", &text);
        self.passing.retain(|notice| notice.text != text);
        self.passing.push(Passing { text, colour: ink::ACCENT, seconds_left: 10.0 });
    }

    pub fn pass_time(&mut self, seconds: f32) {
        self.passing.retain_mut(|notice| {
            notice.seconds_left -= seconds;
            notice.seconds_left > 0.0
        });
    }

    /// Each message that is showing, the gravest first.
    pub fn showing(&self) -> impl Iterator<Item = (&str, Vec4)> {
        let broken = self.broken.iter().map(|text| (text.as_str(), ink::ALARM));
        let passing = self.passing.iter().map(|notice| (notice.text.as_str(), notice.colour));
        broken.chain(passing).chain(self.faults.iter().map(|text| (text.as_str(), ink::ACCENT))).take(MOST_NOTICES)
    }

    /// Stacks them up from the left, at the height `bottom`.
    pub fn draw(&self, canvas: &mut Canvas<'_>, mut bottom: f32) {
        for (text, colour) in self.showing() {
            let text = printable(&text[..text.floor_char_boundary(MOST_CHARACTERS)]);
            let mut lines = canvas.wrap(&text, TEXT_SIZE, canvas.size.x - 90.0);
            lines.truncate(MOST_LINES);
            let width = lines.iter().map(|line| canvas.width(line, TEXT_SIZE)).fold(0.0, f32::max);
            let size = Vec2::new(width + 46.0, lines.len() as f32 * LINE_HEIGHT + 18.0);
            let card = Rect::new(Vec2::new(18.0, bottom - size.y), size);
            canvas.card(card, 10.0, colour.with_w(0.7));
            canvas.fill(Rect::new(card.min + Vec2::new(12.0, 11.0), Vec2::new(4.0, size.y - 22.0)), 2.0, colour);
            for (index, line) in lines.iter().enumerate() {
                let at = card.min + Vec2::new(28.0, 9.0 + (index as f32 + 0.5) * LINE_HEIGHT);
                canvas.text(line, at, TEXT_SIZE, ink::TEXT, Align::Left);
            }
            bottom = card.min.y - 8.0;
        }
    }
}
