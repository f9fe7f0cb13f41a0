//! The cost of a frame at 1280x720, from filling its sprites to `glFinish`, beside one full-screen texture.
//!
//! With `LEDGE_BENCH_PICTURES` set to a folder, it also saves what each case draws.

mod baseline;
mod busy;
mod large;

use std::{error::Error, path::Path, time::Instant};

use ledge_render::{Device, Headless, Quality, RenderTexture, finish};

const WIDTH: u32 = 1280;
const HEIGHT: u32 = 720;
const WARM_UP_ROUNDS: usize = 30;
const ROUNDS: usize = 120;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;
type Draw = Box<dyn FnMut(&mut Device, &RenderTexture) -> Outcome>;

struct Case {
    name: &'static str,
    draw: Draw,
    /// The place in the list of the case that it is compared with, and the most that the ratio should be.
    target: Option<(usize, f64)>,
}

fn main() -> Outcome {
    let mut headless = Headless::new()?;
    let device = &mut headless.device;
    let screen = device.create_render_texture(WIDTH, HEIGHT).build()?;
    let art = tempfile::tempdir()?;
    let assets = large::write_tileset(art.path())?;
    let (small, large) = (large::level(64)?, large::level(2048)?);
    let mut editor = |level, activity| large::case(device, &assets, level, activity);
    let [small, panning, painting, whole] = [
        editor(&small, large::Activity::Panning)?,
        editor(&large, large::Activity::Panning)?,
        editor(&large, large::Activity::Painting)?,
        editor(&large, large::Activity::SeeingAll)?,
    ];
    let case = |name, draw, target| Case { name, draw, target };
    let mut cases = [
        case("one texture", baseline::case(device)?, None),
        case("busy, high quality", busy::case(device, Quality::High)?, Some((0, 6.0))),
        case("busy, low quality", busy::case(device, Quality::Low)?, Some((0, 3.0))),
        case("64 map, panning", small, None),
        case("2048 map, panning", panning, Some((3, 1.1))),
        case("2048 map, painting", painting, Some((3, 1.5))),
        case("2048 map, all in view", whole, Some((4, 2.0))),
    ];

    // The cases take turns, so that whatever else the machine does slows them alike.
    let mut milliseconds = vec![Vec::new(); cases.len()];
    for round in 0..WARM_UP_ROUNDS + ROUNDS {
        for (case, times) in cases.iter_mut().zip(&mut milliseconds) {
            let start = Instant::now();
            (case.draw)(device, &screen)?;
            finish(device);
            times.push(start.elapsed().as_secs_f64() * 1000.0);
            if let Some(folder) = std::env::var_os("LEDGE_BENCH_PICTURES").filter(|_| round == WARM_UP_ROUNDS - 1) {
                save(device, &screen, &Path::new(&folder).join(format!("{}.png", case.name)))?;
            }
        }
    }

    println!("{:<24}{:>9}{:>20}{:>10}", "ms a frame", "median", "10% to 90%", "first");
    for (case, times) in cases.iter().zip(&milliseconds) {
        let [low, median, high] = spread(times[WARM_UP_ROUNDS..].to_vec());
        print!("{:<24}{median:>9.2}{:>20}{:>10.0}", case.name, format!("{low:.2} to {high:.2}"), times[0]);
        if let Some((other, most)) = case.target {
            let ratios = times.iter().zip(&milliseconds[other]).skip(WARM_UP_ROUNDS).map(|(own, other)| own / other);
            let [_, ratio, _] = spread(ratios.collect());
            print!("   {ratio:.2} x {} (target {most})", cases[other].name);
        }
        println!();
    }
    Ok(())
}

/// The tenth, fiftieth and ninetieth percentiles.
fn spread(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    [1, 5, 9].map(|tenths| values[values.len() * tenths / 10])
}

fn save(device: &mut Device, screen: &RenderTexture, path: &Path) -> Outcome {
    let mut picture = image::RgbaImage::new(WIDTH, HEIGHT);
    device.read_pixels(screen).read_to(&mut picture)?;
    Ok(picture.save(path)?)
}
