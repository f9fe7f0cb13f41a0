//! The mix, rendered through a back end of our own and measured.
//!
//! With `--nocapture` the tests print their figures. They leave what they heard in `target/tmp/`.

use std::io::Cursor;

use glam::Vec2;
use kira::backend::{Backend, Renderer};
use ledge_format::Buttons;
use ledge_project::Assets;
use ledge_sim::{Cause, Event, EventKind, Fixed, SpellEnd, Vector, Who, World};
use ledge_stage::sound::{Blip, CEILING, Cue, Jukebox, MOST_VOICES, Mixer, Music, Volumes};

use crate::fixture::{OwnAssets, VIEW, built_in, show, show_of};

const RATE: usize = 44_100;

struct Tape(Option<Renderer>);

impl Backend for Tape {
    type Settings = ();
    type Error = ();

    fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
        Ok((Self(None), RATE as u32))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0 = Some(renderer);
        Ok(())
    }
}

fn mixer(assets: &Assets) -> Mixer<Tape> {
    Mixer::open(assets).expect("the tape starts")
}

fn record(mixer: &mut Mixer<Tape>, seconds: f32) -> Vec<Vec2> {
    let renderer = mixer.manager.backend_mut().0.as_mut().expect("it has started");
    let mut samples = vec![0.0; (seconds * RATE as f32) as usize * 2];
    for block in samples.chunks_mut(1024) {
        renderer.on_start_processing();
        renderer.process(block, 2);
    }
    samples.chunks(2).map(Vec2::from_slice).collect()
}

fn wav(frames: &[Vec2]) -> Vec<u8> {
    let format = hound::WavSpec {
        channels: 2,
        sample_rate: RATE as u32,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, format).expect("a header");
    frames.iter().flat_map(Vec2::to_array).for_each(|sample| writer.write_sample(sample).expect("a sample"));
    writer.finalize().expect("an end");
    file.into_inner()
}

fn keep(name: &str, frames: &[Vec2]) {
    std::fs::write(format!("{}/{name}.wav", env!("CARGO_TARGET_TMPDIR")), wav(frames)).expect("the file is written");
}

/// The root mean square of the left and the right.
fn level(frames: &[Vec2]) -> Vec2 {
    (frames.iter().map(|frame| frame * frame).sum::<Vec2>() / frames.len() as f32).powf(0.5)
}

fn peak(frames: &[Vec2]) -> f32 {
    frames.iter().fold(0.0, |peak, frame| frame.abs().max_element().max(peak))
}

fn decibels(ratio: f32) -> f32 {
    20.0 * ratio.log10()
}

fn cue(world: &World, kind: EventKind, x: f64) -> Option<Cue> {
    Cue::of_event(world, &Event { kind, at: Vector::from_f64(x, 8.5) }, VIEW)
}

fn hear(assets: &Assets, cue: Option<Cue>) -> Vec<Vec2> {
    let mut mixer = mixer(assets);
    cue.into_iter().for_each(|cue| mixer.voices.play(cue));
    record(&mut mixer, 1.0)
}

/// One of each event that does not tell which kind a monster is.
fn events() -> Vec<EventKind> {
    use EventKind as E;
    let (who, thing, cause) = (Who::Player, 0, Cause::Blow);
    let of_player = [
        E::Jumped { who },
        E::Landed { who, speed: Fixed::HALF },
        E::Bounced { who, thing },
        E::Hurt { who, cause },
        E::Died { who, cause },
    ];
    let moves =
        [E::BumpedHead, E::DroppedThrough, E::GrabbedLadder, E::SpellCast, E::SpellEnded { end: SpellEnd::Wall }];
    let of_decoy = [E::DecoyDropped, E::Hurt { who: Who::Decoy, cause }, E::Died { who: Who::Decoy, cause }];
    let pickups = [E::CrystalTaken { thing }, E::KeyTaken { thing }, E::DoorOpened { thing }, E::DoorLocked { thing }];
    let progress = [E::CheckpointReached { thing }, E::SignShown { thing }, E::Respawned, E::Won, E::GameOver];
    let (cell, monster, wall) = (Default::default(), 0, ledge_format::entity::Facing::Left);
    let options = [E::AirJumped, E::WallJumped { wall }, E::Dashed, E::Stomped { monster }, E::Healed { thing }];
    let ground = [E::Crumbling { cell }, E::Crumbled { cell }, E::Broke { cell }, E::Regrew { cell }];
    let machines = [
        E::Shot { monster },
        E::ProjectileEnded { monster, hit: false },
        E::Released { monster },
        E::DoorClosed { thing },
    ];
    [
        &of_player[..],
        &options,
        &ground,
        &machines,
        &moves,
        &of_decoy,
        &pickups,
        &progress,
        &[E::LostSight { monster: 0 }],
    ]
    .concat()
}

fn calls(monster: usize) -> [EventKind; 5] {
    use EventKind as E;
    let (who, cause) = (Who::Monster(monster), Cause::Spell);
    [
        E::Noticed { monster },
        E::WoundUp { monster },
        E::Struck { monster },
        E::Hurt { who, cause },
        E::Died { who, cause },
    ]
}

/// Every sound, in the middle of the view: a mouster's, a hellcat's and those of a kind with none of its own.
fn every_cue() -> Vec<Cue> {
    let monsters = ["mouster", "hellcat", "bat"]
        .iter()
        .zip(0..)
        .map(|(kind, id)| format!(r#""{id}": Monster(kind: {kind:?}, at: (9, 9)),"#));
    let show = show_of(&monsters.collect::<String>(), r#"monsters: {"bat": ()}"#, &Assets::built_in());
    let cues = events()
        .into_iter()
        .chain((0..3).flat_map(calls))
        .map(|kind| cue(show.world(), kind, 15.0).expect("it is heard"));
    cues.chain([Blip::Move, Blip::Accept, Blip::Back, Blip::Refuse].map(Cue::from)).collect()
}

#[test]
fn every_event_and_kind_has_a_sound_of_its_own_with_headroom() {
    let (assets, mut heard) = (Assets::built_in(), Vec::new());
    for cue in every_cue() {
        let frames = hear(&assets, Some(cue.clone()));
        assert!((-23.0..-4.0).contains(&decibels(peak(&frames))), "{cue:?} peaks at {}", peak(&frames));
        assert!(!heard.contains(&frames), "{cue:?} sounds like another");
        heard.push(frames);
    }
    assert_eq!(assets.problems(), []);
    keep("effects", &heard.concat());
}

#[test]
fn a_sound_is_panned_and_faded_by_its_place_in_the_view() {
    let show = show(r#""m": Monster(kind: "mouster", at: (9, 9))"#);
    let at = |x| level(&hear(&Assets::built_in(), cue(show.world(), EventKind::Struck { monster: 0 }, x)));
    let [left, middle, right, outside, far] = [0.0, 15.0, 30.0, 35.0, 45.0].map(at);
    let [pans, fades] =
        [[left, right].map(|level| level.y / level.x), [right, outside].map(|level| level.length() / middle.length())]
            .map(|ratios| ratios.map(decibels));
    println!("right over left at the two edges: {pans:?} dB; level at the edge and 5 tiles beyond: {fades:?} dB");
    assert!(pans[0] < -6.0 && pans[1] > 6.0 && middle.x == middle.y);
    assert!((-6.0..-3.0).contains(&fades[0]) && fades[1] < -12.0 && far == Vec2::ZERO);
    assert!(cue(show.world(), EventKind::Respawned, 190.0).is_some(), "the player is heard before the camera arrives");
}

#[test]
fn a_din_keeps_to_its_voices_and_never_clips() {
    let (mut mixer, cues) = (mixer(&Assets::built_in()), every_cue());
    mixer.jukebox.play(Music::Title);
    let (mut frames, mut most) = (Vec::new(), 0);
    for _ in 0..120 {
        cues.iter().for_each(|cue| mixer.voices.play(cue.clone()));
        most = most.max(mixer.voices.sounding());
        frames.extend(record(&mut mixer, 1.0 / 60.0));
    }
    println!("everything at once: {most} voices, peak {} dB", decibels(peak(&frames)));
    keep("din", &frames);
    assert!(most == MOST_VOICES && peak(&frames) > 0.8 && peak(&frames) <= CEILING + 1e-5);
    record(&mut mixer, 5.0);
    assert_eq!(mixer.voices.sounding(), 0);
}

#[test]
fn monsters_never_crowd_out_the_player() {
    let (own, mut show) = (OwnAssets::new(), show(""));
    own.write("sounds/jump.wav", wav(&[Vec2::splat(0.3); RATE]));
    let mut mixer = mixer(&own.assets);
    let din = || every_cue().into_iter().filter(|cue| !cue.vital).map(|cue| Cue { pan: -1.0, ..cue });
    din().for_each(|cue| mixer.voices.play(cue));
    assert_eq!(mixer.voices.sounding(), MOST_VOICES);
    show.step(|world| _ = world.step(Buttons::JUMP));
    mixer.voices.play(Cue::of_event(show.world(), &show.world().events()[0], VIEW).unwrap());
    din().for_each(|cue| mixer.voices.play(cue));
    assert!(level(&record(&mut mixer, 0.8)[RATE / 2..]).y > 0.05);
}

#[test]
fn each_piece_is_long_enough_and_loops_without_a_seam() {
    for (name, music) in
        [("title", Music::Title), ("cave", Music::Theme("cave".into())), ("ember", Music::Theme("ember".into()))]
    {
        let file = kira::sound::static_sound::StaticSoundData::from_cursor(Cursor::new(built_in(&format!(
            "music/{name}.ogg"
        ))));
        let (length, mut mixer) = (file.unwrap().num_frames(), mixer(&Assets::built_in()));
        mixer.jukebox.play(music);
        let frames = record(&mut mixer, length as f32 / RATE as f32 + 2.0);
        let (around, second) =
            (|frames_each_way| &frames[length - frames_each_way..length + frames_each_way], RATE..2 * RATE);
        keep(&format!("{name}-seam"), around(2 * RATE - 1));

        // A click shows as a sharp bend in the wave, and a gap as a dip in its level.
        let bend = |frames: &[Vec2]| {
            peak(&frames.windows(3).map(|three| three[0] - 2.0 * three[1] + three[2]).collect::<Vec<_>>())
        };
        let quietest = around(RATE / 10).chunks(RATE / 100).map(|slice| level(slice).length()).fold(1.0, f32::min);
        let dip = decibels(quietest / level(&frames[length - RATE / 10..length]).length());
        let (seam, usual) = (bend(around(16)), bend(&frames[second.clone()]));
        println!(
            "{name}: {:.1} s, peak {:.1} dB, bend at the seam {seam:.4} against {usual:.4}, dip {dip:.1} dB",
            length as f32 / RATE as f32,
            decibels(peak(&frames))
        );
        assert!(length >= 30 * RATE && peak(&frames) < CEILING);
        assert!(seam < 0.01 && dip > -9.0);
        let difference: Vec<_> = second.take(RATE / 2).map(|frame| frames[frame] - frames[frame + length]).collect();
        assert!(peak(&difference) < 0.001, "the second time round is not the first");
    }
}

#[test]
fn music_falls_back_carries_on_and_reloads() {
    let own = OwnAssets::new();
    let steady = |value: f32| wav(&[Vec2::splat(value); 1000]);
    own.write("music/cave.wav", steady(0.2));
    let mut mixer = mixer(&own.assets);
    let mut after = |seconds, act: &dyn Fn(&mut Jukebox)| {
        act(&mut mixer.jukebox);
        (record(&mut mixer, seconds).last().unwrap().x * 1000.0).round()
    };
    assert_eq!(after(2.0, &|jukebox| jukebox.play(Music::Theme("swamp".into()))), 200.0);
    assert_eq!(after(0.2, &|jukebox| jukebox.play(Music::Theme("cave".into()))), 200.0);
    own.write("music/cave.wav", steady(0.4));
    assert_eq!(after(2.0, &Jukebox::refresh), 400.0);
    own.write("music/cave.wav", "not a sound");
    assert_eq!(after(0.2, &Jukebox::refresh), 400.0);
    assert!(own.problems().contains("cave.wav: this is not a whole WAV or Ogg Vorbis sound"), "{}", own.problems());
    assert_eq!(after(0.2, &|jukebox| jukebox.set_gain(0.5)), 200.0);
    assert_eq!(after(2.0, &|jukebox| jukebox.play(Music::None)), 0.0);
}

#[test]
fn the_volumes_multiply_and_zero_is_silence() {
    assert_eq!(Volumes { master: 0.5, music: 1.0, effects: 0.5 }.gains(), [0.25, 0.0625]);
    assert_eq!(Volumes { master: 7.0, music: f32::NAN, effects: 1.0 }.gains(), [0.0, 1.0]);
    let [full, half, none] = [1.0, 0.5, 0.0].map(|gain| {
        let mut mixer = mixer(&Assets::built_in());
        mixer.voices.set_gain(gain);
        record(&mut mixer, 0.1);
        mixer.voices.play(Blip::Accept.into());
        peak(&record(&mut mixer, 0.5))
    });
    assert!((half / full - 0.5).abs() < 0.001 && none == 0.0);
}

#[test]
fn a_damaged_file_is_a_problem_or_a_sound_but_never_a_panic_or_a_blast() {
    let (own, mut random) = (OwnAssets::new(), fastrand::Rng::with_seed(5));
    let originals =
        [wav(&[Vec2::splat(0.1); 300]), built_in("sounds/bump.wav"), built_in("music/title.ogg")[..9000].to_vec()];
    let mut refused = 0;
    for round in 0..600 {
        let mut bytes = originals[round % 3].clone();
        for _ in 0..random.usize(1..4) {
            bytes[random.usize(..90)] = random.choice([0, 1, 127, 255]).unwrap();
        }
        bytes.truncate(if round % 5 == 0 { random.usize(..200) } else { usize::MAX });
        own.write("sounds/menu/move.wav", bytes);
        let mut mixer = mixer(&own.assets);
        mixer.voices.play(Blip::Move.into());
        assert!(record(&mut mixer, 0.01).iter().all(|frame| frame.abs().cmple(Vec2::splat(CEILING + 1e-5)).all()));
        refused += usize::from(own.problems().contains("move.wav: "));
    }
    assert!((100..600).contains(&refused), "{refused}");
}

#[test]
fn a_sound_past_the_limit_is_refused() {
    let (own, mut file) = (OwnAssets::new(), Cursor::new(Vec::new()));
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: 48_000,
        bits_per_sample: 8,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::new(&mut file, format).unwrap();
    (0..ledge_format::limits::SOUND_SAMPLES + 2).for_each(|_| writer.write_sample(0_i8).unwrap());
    writer.finalize().unwrap();
    own.write("sounds/menu/move.wav", file.into_inner());
    mixer(&own.assets).voices.play(Blip::Move.into());
    assert!(own.problems().contains("move.wav: too long"), "{}", own.problems());
}
