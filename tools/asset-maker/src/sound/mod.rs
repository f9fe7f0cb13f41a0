//! Synthesises the sound effects, as WAV, and the music, as Ogg Vorbis.

mod cues;
mod instruments;
mod machines;
mod music;
mod noises;
mod reverb;
mod score;
mod voices;
mod wave;

use std::{
    io::Cursor,
    num::{NonZeroU8, NonZeroU32},
};

use anyhow::{Result, ensure};
use vorbis_rs::{VorbisBitrateManagementStrategy, VorbisEncoderBuilder};
use wave::{RATE, Wave};

use crate::output::Output;

/// Writes `sounds/`.
pub fn make_effects(output: &Output) -> Result<()> {
    let cues = cues::all().into_iter().chain(machines::all()).map(|(name, wave)| (name.to_owned(), wave));
    for (name, wave) in cues.chain(voices::all()) {
        output.bytes(&format!("sounds/{name}.wav"), &wav(&wave)?)?;
    }
    Ok(())
}

/// Writes `music/`.
pub fn make_music(output: &Output) -> Result<()> {
    for (name, sides) in [("title", music::title()), ("cave", music::cave()), ("ember", music::ember())] {
        ensure!(sides.iter().all(|side| side.peak() < 0.9), "the music `{name}` would clip");
        output.bytes(&format!("music/{name}.ogg"), &ogg(&sides)?)?;
    }
    Ok(())
}

fn wav(wave: &Wave) -> Result<Vec<u8>> {
    let sample_format = hound::SampleFormat::Int;
    let mut file = Cursor::new(Vec::new());
    let format = hound::WavSpec { channels: 1, sample_rate: RATE, bits_per_sample: 16, sample_format };
    let mut writer = hound::WavWriter::new(&mut file, format)?;
    for sample in &wave.0 {
        writer.write_sample((sample * f32::from(i16::MAX)).round() as i16)?;
    }
    writer.finalize()?;
    Ok(file.into_inner())
}

fn ogg([left, right]: &[Wave; 2]) -> Result<Vec<u8>> {
    // A fixed serial number gives the same bytes on every run.
    let (rate, channels, serial) = (NonZeroU32::try_from(RATE)?, NonZeroU8::try_from(2)?, 1);
    let mut encoder = VorbisEncoderBuilder::new_with_serial(rate, channels, Vec::new(), serial)
        .bitrate_management_strategy(VorbisBitrateManagementStrategy::QualityVbr { target_quality: 0.4 })
        .build()?;
    for (left, right) in left.0.chunks(4096).zip(right.0.chunks(4096)) {
        encoder.encode_audio_block([left, right])?;
    }
    Ok(encoder.finish()?)
}
