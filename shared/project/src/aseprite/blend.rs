//! Aseprite's blend modes, which are those of the W3C's "Compositing and Blending" and three more.

use aseprite_loader::binary::blend_mode::BlendMode;

type Rgb = [f32; 3];

/// `above` laid on `below`. Neither is premultiplied.
pub(super) fn blend(mode: BlendMode, below: [u8; 4], above: [u8; 4], opacity: f32) -> [u8; 4] {
    if above[3] == 0 {
        return below;
    } else if opacity == 1.0 && (below[3] == 0 || (above[3] == 255 && mode == BlendMode::Normal)) {
        return above;
    }
    let shares = |pixel: [u8; 4]| pixel.map(|channel| f32::from(channel) / 255.0);
    let ([back @ .., back_alpha], [front @ .., front_alpha]) = (shares(below), shares(above));
    let (front_alpha, mixed) = (front_alpha * opacity, mix(mode, back, front));
    let alpha = front_alpha + back_alpha * (1.0 - front_alpha);
    let channel = |index: usize| {
        let front = front[index] + (mixed[index] - front[index]) * back_alpha;
        back[index] + (front - back[index]) * front_alpha / alpha.max(f32::EPSILON)
    };
    [channel(0), channel(1), channel(2), alpha].map(|share| (share * 255.0).round() as u8)
}

fn mix(mode: BlendMode, back: Rgb, front: Rgb) -> Rgb {
    match mode {
        BlendMode::Hue => with_luminosity(with_saturation(front, back), back),
        BlendMode::Saturation => with_luminosity(with_saturation(back, front), back),
        BlendMode::Color => with_luminosity(front, back),
        BlendMode::Luminosity => with_luminosity(back, front),
        _ => std::array::from_fn(|index| mix_channel(mode, back[index], front[index]).clamp(0.0, 1.0)),
    }
}

fn mix_channel(mode: BlendMode, back: f32, front: f32) -> f32 {
    match mode {
        BlendMode::Multiply => back * front,
        BlendMode::Screen => back + front - back * front,
        BlendMode::Overlay => mix_channel(BlendMode::HardLight, front, back),
        BlendMode::Darken => back.min(front),
        BlendMode::Lighten => back.max(front),
        BlendMode::ColorDodge => back / (1.0 - front).max(f32::EPSILON),
        BlendMode::ColorBurn => 1.0 - (1.0 - back) / front.max(f32::EPSILON),
        BlendMode::HardLight if front <= 0.5 => 2.0 * back * front,
        BlendMode::HardLight => mix_channel(BlendMode::Screen, back, 2.0 * front - 1.0),
        BlendMode::SoftLight if front <= 0.5 => back - (1.0 - 2.0 * front) * back * (1.0 - back),
        BlendMode::SoftLight => {
            let lifted = if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
            back + (2.0 * front - 1.0) * (lifted - back)
        }
        BlendMode::Difference => (back - front).abs(),
        BlendMode::Exclusion => back + front - 2.0 * back * front,
        BlendMode::Addition => back + front,
        BlendMode::Subtract => back - front,
        BlendMode::Divide => back / front.max(f32::EPSILON),
        _ => front,
    }
}

fn luminosity([red, green, blue]: Rgb) -> f32 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn extremes([red, green, blue]: Rgb) -> (f32, f32) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn with_saturation(colour: Rgb, model: Rgb) -> Rgb {
    let ((min, max), (model_min, model_max)) = (extremes(colour), extremes(model));
    colour.map(|channel| (channel - min) * (model_max - model_min) / (max - min).max(f32::EPSILON))
}

fn with_luminosity(colour: Rgb, model: Rgb) -> Rgb {
    let wanted = luminosity(model);
    let moved = colour.map(|channel| channel + wanted - luminosity(colour));
    let (min, max) = extremes(moved);
    let room = (wanted / (wanted - min).max(f32::EPSILON)).min((1.0 - wanted) / (max - wanted).max(f32::EPSILON));
    moved.map(|channel| wanted + (channel - wanted) * room.min(1.0))
}
