//! What turns a switch, plate, trigger or signal on and off.

use super::Machines;
use crate::{ThingKind, layout::Layout};

impl Machines {
    pub fn forced(&self, thing: u32) -> Option<bool> {
        self.forced.binary_search_by_key(&thing, |(thing, _)| *thing).ok().map(|place| self.forced[place].1)
    }

    pub fn force(&mut self, thing: u32, on: Option<bool>) {
        self.forced.retain(|(other, _)| *other != thing);
        self.forced.extend(on.map(|on| (thing, on)));
        self.forced.sort_unstable();
    }

    pub fn is_on(&self, thing: u32, layout: &Layout) -> bool {
        let starts_on = layout.things[thing as usize].source().is_some_and(|source| source.starts_on);
        self.forced(thing).unwrap_or(starts_on != self.signals.flipped.contains(thing))
    }

    /// The share of its time that a source has left, while that runs.
    pub fn time_left(&self, thing: u32, layout: &Layout) -> Option<f32> {
        let timers = &self.signals.timers;
        let (_, left) = timers[timers.binary_search_by_key(&thing, |(thing, _)| *thing).ok()?];
        let whole = layout.things[thing as usize].source()?.hold_ticks.filter(|ticks| *ticks > 1)?;
        Some(((left + 1) as f32 / whole as f32).min(1.0))
    }

    /// Plays a tick on which the sources `worked` were touched or stood on. Returns those that turned on or off.
    pub fn work(&mut self, worked: &[u32], layout: &Layout) -> Vec<u32> {
        let (signals, mut changed, mut started) = (&mut self.signals, Vec::new(), Vec::new());
        for &index in worked {
            let thing = &layout.things[index as usize];
            let Some(source) = thing.source().filter(|_| !signals.spent.contains(index)) else { continue };
            let timer = signals.timers.binary_search_by_key(&index, |(thing, _)| *thing);
            if !signals.flipped.contains(index) {
                signals.flipped.insert(index);
                changed.push(index);
            } else if thing.kind == ThingKind::Switch && source.hold_ticks.is_none() {
                signals.flipped.remove(index);
                changed.push(index);
            }
            match (source.hold_ticks, timer) {
                (Some(ticks), Ok(place)) => signals.timers[place].1 = ticks,
                (Some(ticks), Err(_)) => started.push((index, ticks)),
                (None, _) => {}
            }
            if source.once {
                signals.spent.insert(index);
            }
        }
        if !started.is_empty() {
            signals.timers.extend(started);
            signals.timers.sort();
        }
        signals.timers.retain_mut(|(index, left)| {
            if *left == 0 {
                signals.flipped.remove(*index);
                changed.push(*index);
            }
            left.checked_sub(1).map(|less| *left = less).is_some()
        });
        changed.retain(|index| self.forced(*index).is_none());
        changed
    }
}
