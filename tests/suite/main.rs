//! The integration tests, as one program so that they are linked once.

#[path = "../scene/mod.rs"]
mod scene;

mod against;
mod batch;
mod browser;
#[cfg(all(target_os = "linux", feature = "camera"))]
mod camera;
mod catalog;
mod corrections;
mod embedding;
mod eval;
mod formats;
mod game;
mod hint_commands;
mod hint_picture;
mod hints;
mod hints_marks;
mod hints_player;
mod hints_variants;
mod live;
mod locating;
mod models;
mod played;
mod present;
mod provenance;
mod puzzle;
mod reading;
mod reading_variants;
mod release;
mod report;
mod review;
mod scan;
mod solvers;
mod solvers_variants;
mod support;
mod text;
mod text_apps;
mod text_commands;
mod text_programs;
mod text_replies;
mod text_variants;
mod tracking;
mod variant_scans;
mod variant_texts;
