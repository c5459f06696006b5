//! The operators that multiply size, colour and alpha.
//!
//! They start from the birth values and nothing else reads their results, so they run only before a frame.

use emberglass_formats::particle::{Look, Operator, Span, Wave};
use glam::Vec4;

use crate::columns::Columns;
use crate::step::weight;
use crate::tuning::Tuning;

/// Works out each particle's size and colour at its present age.
pub(crate) fn apply(looks: &[Operator<Look>], particles: &mut Columns, tuning: &Tuning) {
    particles.size.iter_mut().zip(&particles.birth_size).for_each(|(size, birth)| *size = birth * tuning.size);
    particles.color.iter_mut().zip(&particles.birth_color).for_each(|(color, birth)| *color = *birth * tuning.tint);
    let Columns { size, color, age, lifetime, random, .. } = particles;
    for operator in looks {
        let lives = age.iter().zip(&*lifetime).zip(&*random).map(|((&age, &lifetime), &random)| Life {
            age,
            fraction: age / lifetime,
            random,
            weight: weight(operator, age, lifetime),
        });
        let alphas = color.iter_mut().map(|color| &mut color.w);
        match operator.action {
            Look::Fade { in_until, out_from } => scale(alphas, lives, |life| fade(life.fraction, in_until, out_from)),
            Look::Alpha(change) => scale(alphas, lives, |life| change.value.at(change.time.progress(life.fraction))),
            Look::Twinkle(wave) => scale(alphas, lives, |life| life.oscillation(&wave)),
            Look::Size(change) => {
                scale(size.iter_mut(), lives, |life| change.value.at(change.time.progress(life.fraction)));
            }
            Look::Pulse(wave) => scale(size.iter_mut(), lives, |life| life.oscillation(&wave)),
            Look::Color(change) => {
                let [from, to] = [change.value.from, change.value.to].map(|end| tuning.change_shift.apply(end));
                let value = Span { from: from.extend(1.0), to: to.extend(1.0) };
                for (color, life) in color.iter_mut().zip(lives) {
                    *color *= Vec4::ONE.lerp(value.at(change.time.progress(life.fraction)), life.weight);
                }
            }
        }
    }
}

/// What a look sees of one particle.
struct Life {
    age: f32,
    fraction: f32,
    random: f32,
    weight: f32,
}

impl Life {
    /// The particle's random number scales the swing as well.
    fn oscillation(&self, wave: &Wave) -> f32 {
        let angle = wave.frequency.at(self.random) * (self.age + wave.phase.at(self.random));
        wave.scale.at((angle.sin() + 1.0) / 2.0 * self.random)
    }
}

#[inline]
fn scale<'a>(values: impl Iterator<Item = &'a mut f32>, lives: impl Iterator<Item = Life>, by: impl Fn(&Life) -> f32) {
    for (value, life) in values.zip(lives) {
        *value *= by(&life) * life.weight + (1.0 - life.weight);
    }
}

fn fade(fraction: f32, in_until: f32, out_from: f32) -> f32 {
    if fraction < in_until {
        fraction / in_until
    } else if fraction > out_from {
        (1.0 - fraction) / (1.0 - out_from)
    } else {
        1.0
    }
}
