//! Plays two seconds of a scene offscreen, and saves the last frame: `render PROJECT OUT.png`.

use emberglass_engine::{Content, Gpu, Options, Player, Step};
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [project, output] = &arguments[..] else { return Err("usage: render PROJECT OUT.png".into()) };

    let gpu = Gpu::new(emberglass_backends::open(&Default::default())?);
    let mut player = Player::new(&gpu, &Content::open(project)?, &Options::default())?;
    for _ in 0..60 {
        player.advance(&Step { seconds: 1.0 / 30.0, ..Step::default() })?;
        player.draw()?;
    }
    let picture = player.readback()?.wait()?;
    Ok(image::save_buffer(output, &picture.rgba, picture.size.width, picture.size.height, image::ColorType::Rgba8)?)
}
