//! Breaks a text into rows, and puts each row in the order in which it is seen.

use unicode_bidi::{BidiInfo, Level};
use unicode_normalization::UnicodeNormalization;

use super::shape::{Cluster, Shaper};
use crate::{Error, TextSpec};

const TAB: &str = "    ";

/// Clusters in reading order.
pub struct Row {
    clusters: Vec<Cluster>,
    direction: Level,
}

impl Row {
    /// The clusters from the left.
    pub fn visual(&self) -> impl Iterator<Item = &Cluster> {
        let levels: Vec<_> = self.clusters.iter().map(|cluster| cluster.level).collect();
        BidiInfo::reorder_visual(&levels).into_iter().map(|index| &self.clusters[index])
    }

    fn trim(&mut self) {
        while self.clusters.pop_if(|cluster| cluster.is_space).is_some() {}
    }

    fn justify(&mut self, max_width: f32) {
        let slack = (max_width - width(&self.clusters)).max(0.0);
        let spaces: Vec<_> = self.clusters.iter_mut().filter(|cluster| cluster.is_space).collect();
        let share = slack / spaces.len() as f32;
        spaces.into_iter().for_each(|space| space.advance += share);
    }

    fn end_with(&mut self, ellipsis: Vec<Cluster>, max_width: f32) {
        let mut excess = width(&self.clusters) + width(&ellipsis) - max_width;
        while let Some(dropped) = self.clusters.pop_if(|cluster| excess > 0.0 || cluster.is_space) {
            excess -= dropped.advance;
        }
        self.clusters.extend(ellipsis);
    }
}

pub fn rows(spec: &TextSpec, shaper: &mut Shaper<'_>) -> Result<Vec<Row>, Error> {
    let max_width = spec.max_width.unwrap_or(f32::INFINITY);
    let max_rows = spec.max_rows.map_or(usize::MAX, |rows| rows as usize);
    let text = clean(&spec.text);
    let mut rows = Vec::new();
    let mut paragraphs = text.split('\n').filter(|_| !text.is_empty());
    while let Some(paragraph) = paragraphs.next() {
        let (mut rest, direction) = shaper.shape(paragraph, None)?;
        let breaks: Vec<_> = unicode_linebreak::linebreaks(paragraph).map(|(at, _)| at).collect();
        loop {
            let clusters = rest.drain(..row_length(&rest, &breaks, max_width)).collect();
            let (mut row, wraps, is_last) = (Row { clusters, direction }, !rest.is_empty(), rows.len() + 1 == max_rows);
            if wraps {
                row.trim();
            }
            if is_last && spec.ellipsis && (wraps || paragraphs.any(|paragraph| !paragraph.is_empty())) {
                row.end_with(shaper.shape("…", Some(row.direction))?.0, max_width);
            } else if wraps && spec.justify {
                row.justify(max_width);
            }
            rows.push(row);
            if is_last {
                return Ok(rows);
            } else if !wraps {
                break;
            }
        }
    }
    Ok(rows)
}

/// Composed, so that a font with `é` need not have a combining accent, and with `\n` as the only control character.
fn clean(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n").replace('\t', TAB);
    text.nfc().filter(|&character| character == '\n' || !character.is_control() && character != '\u{feff}').collect()
}

/// How many clusters go in the next row: whole words, or as much of one word as fits. Spaces may overhang.
fn row_length(clusters: &[Cluster], breaks: &[usize], max_width: f32) -> usize {
    let (mut pen, mut last_break) = (0.0, None);
    for (index, cluster) in clusters.iter().enumerate() {
        if index > 0 && breaks.binary_search(&cluster.start).is_ok() {
            last_break = Some(index);
        }
        pen += cluster.advance;
        if pen > max_width && index > 0 && !cluster.is_space {
            return last_break.unwrap_or(index);
        }
    }
    clusters.len()
}

fn width(clusters: &[Cluster]) -> f32 {
    clusters.iter().map(|cluster| cluster.advance).sum()
}
