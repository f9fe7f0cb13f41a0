//! 100,000 mixed edits, reloads and level changes, in the editor and in the game: `./dev bench soak [editor | runtime]`.

use std::{
    env,
    process::{Command, ExitCode},
};

use ledge_end_to_end::rig::{Count, NO_PIXELS, filters, soak, usage};

#[global_allocator]
static HEAP: usage::Counting = usage::Counting;

const STRETCHES: usize = 10;
const OPERATIONS: usize = 10_000;

/// A picture is uploaded when it is first seen, and the game shows some only after a rare event. Such a cache levels
/// off and a leak does not, so the last count is compared with the one halfway.
fn stays_flat(counts: impl Iterator<Item = Count>) -> bool {
    let counts: Vec<_> = counts.inspect(|count| println!("{count}")).collect();
    let is_flat = !counts[STRETCHES - 1].has_grown_since(&counts[STRETCHES / 2 - 1]);
    println!("{}", if is_flat { "flat" } else { "it has grown" });
    is_flat
}

fn main() -> ExitCode {
    let chosen = filters();
    // Each has a process to itself, as the counts are the process's.
    let passes = |program: &&str| {
        println!("The {program}");
        let run = |this| Command::new(this).args(["--soak", program]).envs([NO_PIXELS]).status();
        env::current_exe().and_then(run).is_ok_and(|status| status.success())
    };
    let is_flat = match env::args().any(|word| word == "--soak") {
        true if chosen == ["editor"] => stays_flat(soak::editor(STRETCHES, OPERATIONS)),
        true => stays_flat(soak::runtime(STRETCHES, OPERATIONS)),
        false => {
            let programs =
                ["editor", "runtime"].into_iter().filter(|program| chosen.iter().all(|word| word == program));
            programs.filter(|program| !passes(program)).count() == 0
        }
    };
    if is_flat { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
