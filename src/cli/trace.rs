//! Time spent on each stage of a scan, and pictures of what it saw.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::image::DynamicImage;
use crate::{Observer, Stage};

pub struct Trace {
    times: HashMap<Stage, Duration>,
    since: Instant,
    keeps_pictures: bool,
    pub pictures: Vec<(&'static str, DynamicImage)>,
}

impl Trace {
    pub fn new(keeps_pictures: bool) -> Self {
        Self { times: HashMap::new(), since: Instant::now(), keeps_pictures, pictures: Vec::new() }
    }

    pub fn time(&self, stage: Stage) -> Duration {
        self.times.get(&stage).copied().unwrap_or_default()
    }
}

impl Observer for Trace {
    fn started(&mut self, _: Stage) {
        self.since = Instant::now();
    }

    fn finished(&mut self, stage: Stage) {
        *self.times.entry(stage).or_default() += self.since.elapsed();
    }

    fn picture(&mut self, name: &'static str, draw: &dyn Fn() -> DynamicImage) {
        self.pictures.extend(self.keeps_pictures.then(|| (name, draw())));
    }
}
