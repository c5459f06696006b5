//! A plan as a table.

use super::{Action, Lifetime, Place, Plan};
use crate::Rate;
use emberglass_device::Load;
use std::fmt;

fn megabytes(bytes: u64) -> f64 {
    bytes as f64 / 1e6
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:<7} {:<6} {:<11} {:>9} {:>8}  step", "rate", "target", "size", "pixels", "MB")?;
        for step in &self.steps {
            let what = match &step.action {
                Action::Begin(Load::Clear(_)) => "clear".to_owned(),
                Action::Begin(_) => continue,
                Action::Copy { source, .. } => format!("copy of T{source}"),
                Action::Draw(call) => {
                    let reads = call.textures.iter().map(|(place, _)| match place {
                        Place::Target(target) => format!("T{target}"),
                        Place::Texture(_) => "texture".to_owned(),
                    });
                    let blend = if call.blend.is_some() { ", blended" } else { "" };
                    format!("{}({}){blend}", call.shader.name, reads.collect::<Vec<_>>().join(", "))
                }
            };
            let pixels = match &step.action {
                Action::Draw(call) if call.stream.is_some() => "varies".to_owned(),
                _ => step.traffic.pixels.to_string(),
            };
            let (size, bytes) = (self.targets[step.target].size.to_string(), megabytes(step.traffic.bytes(0)));
            let (rate, target, label) = (&step.rate, step.target, &step.label);
            writeln!(f, "{rate:<7} T{target:<5} {size:<11} {pixels:>9} {bytes:>8.2}  {label}: {what}")?;
        }
        for [a, b] in &self.swaps {
            writeln!(f, "{:<7} T{a} and T{b} trade places", Rate::Frame)?;
        }

        writeln!(f, "\n{:<6} {:<11} {:<11} {:>8}  kept", "target", "size", "format", "MB")?;
        for (index, target) in self.targets.iter().enumerate() {
            let (size, format) = (target.size.to_string(), format!("{:?}", target.format));
            let bytes = megabytes(target.format.bytes(target.size));
            let kept = if target.lifetime == Lifetime::Setup { "while loading" } else { "always" };
            writeln!(f, "T{index:<5} {size:<11} {format:<11} {bytes:>8.2}  {kept}")?;
        }
        let every_frame = self.steps.iter().filter(|step| step.rate == Rate::Frame);
        let bytes = megabytes(every_frame.map(|step| step.traffic.bytes(0)).sum());
        writeln!(f, "\nModelled traffic in every frame, instances aside: {bytes:.2} MB")
    }
}
