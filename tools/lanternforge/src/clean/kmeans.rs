//! Deterministic k-means over weighted colours.

use glam::DVec3;

const MAX_ROUNDS: usize = 64;

/// An OKLab colour, and how many pixels have it.
#[derive(Clone, Copy, Debug)]
pub struct Weighted {
    /// Lightness, a and b.
    pub oklab: DVec3,
    /// The number of pixels.
    pub weight: f64,
}

/// At most `k` clusters, and the cluster of each point. Seeded by k-means++ with seed 0. There must be a point.
pub fn cluster(points: &[Weighted], k: usize) -> (Vec<Weighted>, Vec<usize>) {
    let mut clusters = seeds(points, k);
    let mut members = Vec::new();
    for _ in 0..MAX_ROUNDS {
        let assigned: Vec<usize> = points.iter().map(|point| nearest(&clusters, point.oklab).0).collect();
        if assigned == members {
            break;
        }
        members = assigned;
        for (index, cluster) in clusters.iter_mut().enumerate() {
            let own = points.iter().zip(&members).filter(|(_, member)| **member == index).map(|(point, _)| point);
            cluster.weight = own.clone().map(|point| point.weight).sum();
            if cluster.weight > 0.0 {
                cluster.oklab = own.map(|point| point.oklab * point.weight).sum::<DVec3>() / cluster.weight;
            }
        }
    }
    (clusters, members)
}

/// The index of the nearest cluster, and the square of its distance.
fn nearest(clusters: &[Weighted], oklab: DVec3) -> (usize, f64) {
    let distances = clusters.iter().map(|cluster| cluster.oklab.distance_squared(oklab)).enumerate();
    distances.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((0, 1.0))
}

/// Draws points one by one, each with a chance that grows with its distance from those already drawn.
fn seeds(points: &[Weighted], k: usize) -> Vec<Weighted> {
    let mut random = fastrand::Rng::with_seed(0);
    let mut seeds = Vec::new();
    while seeds.len() < k.min(points.len()) {
        let mut total = 0.0;
        let running_total = |point: &Weighted| {
            total += point.weight * nearest(&seeds, point.oklab).1;
            total
        };
        let totals: Vec<f64> = points.iter().map(running_total).collect();
        let draw = random.f64() * total;
        seeds.push(points[totals.partition_point(|&total| total <= draw).min(points.len() - 1)]);
    }
    seeds
}
