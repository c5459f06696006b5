//! The program as a person runs it.

use crate::art::{ALEMBIC, MAGENTA, assert_recovered, ball, drawn, enlarge, spec_text, sprite, to_image};
use emberglass_palette::{Lut, Palette, Ramp, Zones};
use fastrand::Rng;
use glam::{Vec2, ivec2};
use image::DynamicImage;
use lanternforge::raster::{CLEAR, Picture};
use lanternforge::{asset::read_inked, files};
use serde_json::json;
use std::path::PathBuf;

/// A folder that holds `in.png`, an enlarged sprite, and `spec.json`.
struct Desk(tempfile::TempDir);

fn truth() -> Picture {
    sprite(ivec2(12, 16), &mut Rng::with_seed(5))
}

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.draw("in.png", &enlarge(&truth(), Vec2::splat(12.5), 0.0, MAGENTA));
        desk.write("spec.json", ALEMBIC);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        files::write(&self.path(name), bytes.as_ref()).unwrap();
    }

    fn draw(&self, name: &str, picture: &Picture) {
        files::write_picture(&self.path(name), picture).unwrap();
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn picture(&self, name: &str) -> Picture {
        files::read_picture(&self.path(name)).unwrap()
    }

    /// Runs a command, and asserts its exit status and that it says each of the phrases.
    #[track_caller]
    fn run(&self, line: &str, status: i32, phrases: &[&str]) {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_lanternforge"));
        let output = command.args(line.split(' ')).current_dir(self.0.path()).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{said}");
        assert!(phrases.iter().all(|phrase| said.contains(phrase)), "{said}");
    }
}

#[test]
fn clean_is_repeatable_and_its_folder_passes_check() {
    let desk = Desk::new();
    desk.run("clean in.png --spec spec.json --out a/out.png", 0, &[]);
    desk.run("clean in.png --spec spec.json --out b/out.png", 0, &[]);
    for name in ["out.png", "alembic.meta.json", "alembic.report.png"] {
        assert!(desk.bytes(&format!("a/{name}")) == desk.bytes(&format!("b/{name}")), "{name}");
    }
    let reader = png::Decoder::new(std::io::Cursor::new(desk.bytes("a/out.png"))).read_info().unwrap();
    let (info, transparency) = (reader.info(), reader.info().trns.as_deref().unwrap());
    assert_eq!((info.color_type, info.size(), &transparency[63..]), (png::ColorType::Indexed, (16, 24), &[255, 0][..]));

    desk.run("lut --out a/lut.png", 0, &[]);
    desk.run("check a", 0, &["2 of 2 images passed"]);
    desk.draw("a/deep/stray.png", &drawn(&["5."]));
    desk.run("check a", 1, &["stray.png: it has no meta file", "stray.png: pixel (0, 0)", "1 of 3"]);
}

#[test]
fn a_folder_is_cleaned_past_a_bad_image() {
    let desk = Desk::new();
    desk.write("raw/bad.png", "not a picture");
    desk.write("raw/flask.png", desk.bytes("in.png"));
    desk.draw("raw/round/ball.png", &ball(MAGENTA));
    desk.run("clean raw --spec spec.json --out assets", 1, &["bad.png", "ball.png: warning: not pixel art", "1 of 3"]);
    desk.run("check assets", 0, &["2 of 2"]);
    desk.run("sheet assets --out sheet.png", 0, &["flask.png: number 1", "ball.png: number 2"]);
    let (sheet, flask) = (desk.picture("sheet.png"), desk.picture("assets/flask.png"));
    assert!(flask.points().all(|at| flask[at][3] == 0 || sheet[(at + 4) * 4] == flask[at]));

    desk.write("specs/ball.json", spec_text(json!({"id": "orb", "size": [9, 9]})));
    desk.run("clean raw/round --spec specs --out own", 0, &[]);
    assert_eq!(desk.picture("own/orb.png").size(), ivec2(9, 9));
    desk.run("clean raw --spec spec.json --out raw", 1, &["replace their inputs"]);
}

#[test]
fn every_kind_of_image_file_snaps() {
    let desk = Desk::new();
    let image = DynamicImage::from(to_image(&desk.picture("in.png")));
    image.to_rgb16().save(desk.path("deep.png")).unwrap();
    image.to_rgb8().save(desk.path("lossy.jpg")).unwrap();
    image.save(desk.path("web.webp")).unwrap();
    desk.write("misnamed.png", desk.bytes("web.webp"));
    for name in ["deep.png", "lossy.jpg", "web.webp", "misnamed.png"] {
        desk.run(&format!("snap {name} --out out.png"), 0, &["12x16"]);
        assert_recovered(&desk.picture("out.png"), &truth());
    }

    let mut two_bits = Vec::new();
    let mut encoder = png::Encoder::new(&mut two_bits, 12, 4);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::Two);
    encoder.set_palette(&[0, 0, 0, 9, 9, 9, 200, 99, 0]);
    encoder.set_trns(&[0]);
    encoder.write_header().unwrap().write_image_data(&[0x00, 0x55, 0xaa].repeat(4)).unwrap();
    desk.write("indexed.png", two_bits);
    assert_eq!(desk.picture("indexed.png").values()[7..9], [[9, 9, 9, 255], [200, 99, 0, 255]]);
}

#[test]
fn mistakes_are_named() {
    let desk = Desk::new();
    desk.draw("flat.png", &Picture::filled(ivec2(9, 9), MAGENTA));
    desk.draw("clear.png", &Picture::filled(ivec2(9, 9), CLEAR));
    desk.draw("wide.png", &Picture::filled(ivec2(8193, 1), CLEAR));
    desk.write("zero.png", "");
    desk.write("typo.json", ALEMBIC.replace("anchor", "ankor"));
    for name in ["flat.png", "clear.png", "zero.png"] {
        desk.run(&format!("snap {name} --out out.png"), 1, &[name, "empty"]);
    }
    desk.run("snap wide.png --out out.png", 1, &["wide.png", "8192"]);
    desk.run("clean in.png --spec typo.json --out out.png", 1, &["typo.json", "`ankor`", "line 1"]);
    desk.run("preview in.png --out out.png", 1, &["in.png", "not in the palette"]);
    desk.run("preview in.png --zone moon --out out.png --light noon", 2, &["noon"]);
    desk.run("lut --palette spec.json --out out.png", 1, &["spec.json", "line 1"]);
    assert!(!desk.path("out.png").exists());
}

#[test]
fn lut_and_preview_show_the_real_table() {
    let (desk, palette) = (Desk::new(), Palette::default());
    let lut = Lut::new(&palette, &Zones::default());
    let read = |name| read_inked(&desk.path(name), &palette).unwrap();
    let (stone, flame) = (Ramp::Stone.shade(5), Ramp::Ember.shade(6));
    desk.run("lut --out lut.png", 0, &[]);
    assert_eq!(read("lut.png").size(), ivec2(64, 448));
    assert_eq!(read("lut.png")[ivec2(stone.index().into(), 2 * 64 + 5 * 8 + 1)], Some(lut.light(stone, 2, 5, 1)));

    desk.draw("lamp.png", &drawn(&["5g"]));
    let meta = json!({"id": "lamp", "size": [2, 1], "frames": 1, "ramps": [], "colors": 2, "emissive": [1, 1]});
    desk.write("lamp.meta.json", meta.to_string());
    desk.draw("atlas.png", &drawn(&["5"]).enlarged(8));
    let preview = |light: &str| {
        desk.run(
            &format!("preview lamp.png --tiles atlas.png --zone bedrock --light {light} --scale 1 -o p.png"),
            0,
            &[],
        );
        read("p.png")
    };
    let dark = preview("dark");
    let unlit = |albedo| Some(lut.light(albedo, 2, 0, 0));
    let seen = [ivec2(0, 0), ivec2(11, 15), ivec2(12, 15)].map(|at| dark[at]);
    assert_eq!(seen, [unlit(stone.shifted(-2)), unlit(stone), Some(flame)]);
    let blueness = |light| palette.oklab(preview(light)[ivec2(11, 15)].unwrap()).z;
    assert!(blueness("hearth") > 0.02 && blueness("wisp") < 0.0);
}
