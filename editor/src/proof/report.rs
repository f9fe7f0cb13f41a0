//! What the prover has said of one level, made ready for the badge, the canvas and the problems list.

use egui::Color32;
use ledge_format::{Area, Cell, Game, Level, Problem, Replay, Severity};
use ledge_prover::{Findings, Obstacle, Prover, Route, Stop, Verdict};
use lucide_icons::Icon;

use crate::ui::theme;

/// A longer list would be of no more use, and the canvas marks them all.
const MOST_PROBLEMS: usize = 500;

/// All that the prover has found out about a level.
pub struct Report {
    /// Whether it can be finished.
    pub verdict: Verdict,
    /// Whether it is proven as well as its game requires.
    pub is_accepted: bool,
    /// These come later than the verdict, and only for the level on the canvas.
    pub details: Option<Details>,
    /// Its entries in the problems list, the errors first.
    pub problems: Vec<Problem>,
}

/// What the canvas shows of a report.
pub struct Details {
    /// The proof's route, or how far the search came.
    pub route: Route,
    /// The traps, the unreachable items and the entrances that are not proven.
    pub findings: Findings,
    /// The ground within reach, as runs of cells in the order of their rows.
    pub ground: Vec<Area>,
}

impl Details {
    /// The details, and `verdict` with the easiest proof that was found, which is the one that they show.
    pub(super) fn new(prover: &Prover<'_>, verdict: &Verdict, stop: Stop<'_>) -> (Verdict, Self) {
        let (verdict, route) = match verdict {
            Verdict::Proven(proof) => {
                let (proof, route) = prover.ease(proof, stop);
                (Verdict::Proven(proof), route)
            }
            other => (other.clone(), run_of(other).map(|replay| prover.route(replay, stop)).unwrap_or_default()),
        };
        let mut findings = prover.findings(stop);
        (verdict, Self { route, ground: runs(std::mem::take(&mut findings.ground)), findings })
    }
}

/// Joins the cells that lie side by side.
pub(super) fn runs(mut cells: Vec<Cell>) -> Vec<Area> {
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells.chunk_by(|a, b| a.offset(1, 0) == *b).map(|run| Area::spanning(run[0], run[run.len() - 1])).collect()
}

fn run_of(verdict: &Verdict) -> Option<&Replay> {
    match verdict {
        Verdict::Proven(proof) => Some(&proof.replay),
        Verdict::Unknown(search) => Some(&search.replay),
        Verdict::Impossible(_) => None,
    }
}

impl Report {
    pub(super) fn new(verdict: Verdict, details: Option<Details>, level: &Level, game: &Game) -> Self {
        let is_accepted = verdict.satisfies(game);
        let mut report = Self { verdict, is_accepted, details, problems: Vec::new() };
        let fault = match &report.verdict {
            Verdict::Proven(proof) if proof.hits == 0 => None,
            // The level's own check says this already.
            Verdict::Impossible(reason) if reason.obstacle == Obstacle::NoExit => None,
            Verdict::Impossible(reason) => Some((Severity::Error, format!("the level cannot be finished: {reason}"))),
            Verdict::Proven(_) if is_accepted => Some((Severity::Warning, "no run was found that wins unhurt".into())),
            Verdict::Proven(_) => {
                Some((Severity::Error, "no run was found that wins unhurt, which the game requires".into()))
            }
            Verdict::Unknown(search) => Some((
                Severity::Warning,
                format!("no winning run was found: the search came as far as {}", search.furthest),
            )),
        };
        let fault =
            fault.map(|(severity, message)| Problem { cell: report.place(), ..Problem::of_level(severity, message) });
        let findings = report.details.iter().flat_map(|details| details.findings.problems(level));
        report.problems = fault.into_iter().chain(findings).take(MOST_PROBLEMS).collect();
        report
    }

    /// The proof, or the run that came furthest.
    pub fn run(&self) -> Option<&Replay> {
        run_of(&self.verdict)
    }

    /// Where to look first: at the obstacle, the end of the search, the first hit or else the hardest jump.
    pub fn place(&self) -> Option<Cell> {
        match &self.verdict {
            Verdict::Impossible(reason) => Some(reason.nearest),
            Verdict::Unknown(search) => Some(search.furthest),
            Verdict::Proven(_) => {
                let route = &self.details.as_ref()?.route;
                let [x, y] =
                    route.points[route.hits.first().copied().or(route.hardest().map(|jump| jump.points.start))?];
                Some(Cell::new(x.floor() as i32, y.ceil() as i32 - 1))
            }
        }
    }

    /// The verdict in a word or three, with its sign.
    pub(super) fn headline(&self) -> (&'static str, Icon, Color32) {
        match &self.verdict {
            Verdict::Proven(proof) if proof.hits == 0 => ("Proven unhurt", Icon::BadgeCheck, theme::GOOD),
            Verdict::Proven(_) => {
                ("Proven with damage", Icon::HeartCrack, if self.is_accepted { theme::WARNING } else { theme::ERROR })
            }
            Verdict::Impossible(_) => ("Impossible", Icon::Ban, theme::ERROR),
            Verdict::Unknown(_) => ("Unknown", Icon::CircleQuestionMark, theme::WARNING),
        }
    }
}
