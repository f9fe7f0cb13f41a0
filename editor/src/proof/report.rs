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
    /// The ground within reach, in the order of its rows.
    pub ground: Vec<Floor>,
    /// The same of all traps.
    pub trap_floors: Vec<Floor>,
}

/// Cells side by side to stand in, or one over a slope.
pub struct Floor {
    /// The cells.
    pub run: Area,
    /// How far below them the ground is at their left and right end, in tiles.
    pub drops: [f64; 2],
}

impl Details {
    /// The details, and `verdict` with the easiest proof that was found, which is the one that they show.
    pub(super) fn new(
        prover: &Prover<'_>,
        verdict: &Verdict,
        level: &Level,
        game: &Game,
        stop: Stop<'_>,
    ) -> (Verdict, Self) {
        let (verdict, route) = match verdict {
            Verdict::Proven(proof) => {
                let (proof, route) = prover.ease(proof, stop);
                (Verdict::Proven(proof), route)
            }
            other => (other.clone(), run_of(other).map(|replay| prover.route(replay, stop)).unwrap_or_default()),
        };
        let mut findings = prover.findings(stop);
        let ground = floors(std::mem::take(&mut findings.ground), level, game);
        let trap_floors = floors(findings.traps.iter().flat_map(|trap| trap.floor.clone()).collect(), level, game);
        (verdict, Self { route, findings, ground, trap_floors })
    }
}

/// Joins the cells that lie side by side on flat ground.
fn floors(mut cells: Vec<Cell>, level: &Level, game: &Game) -> Vec<Floor> {
    let materials = game.all_materials();
    let slope = |cell: &Cell| materials.get(level.terrain.get(cell.offset(0, 1))?)?.shape.slope();
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    let runs = cells.chunk_by(|a, b| a.offset(1, 0) == *b && slope(a).or(slope(b)).is_none());
    let drops = |cell| slope(cell).map_or([0.0; 2], |ends| ends.map(|halves| 1.0 - f64::from(halves) / 2.0));
    runs.map(|run| Floor { run: Area::spanning(run[0], run[run.len() - 1]), drops: drops(&run[0]) }).collect()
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
