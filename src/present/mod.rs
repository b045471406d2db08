//! A [`Reading`](crate::Reading) as data for people and files.
//!
//! What to highlight, what to say and what to store are each decided here, once. An overlay, a
//! terminal or a web page only renders them.
//!
//! ```
//! use sudolens::present::{Advice, Record, annotations};
//! use sudolens::{Picture, Reveal, Scanner};
//!
//! let picture = Picture::open("samples/newspaper.jpg")?;
//! let scan = Scanner::new()?.scan(&picture)?;
//! let mut record = Record::new("newspaper.jpg", None).with_scan(&scan, picture.dimensions());
//! record.restrict(Reveal::Hint);
//!
//! for grid in &record.grids {
//!     let answers = annotations(&grid.reading).cells.into_iter().filter_map(|cell| cell.answer);
//!     assert_eq!(answers.count(), 1);
//!     if let Some(advice) = Advice::for_grid(grid) {
//!         println!("{advice}");
//!     }
//! }
//!
//! let stored = serde_json::to_string(&record)?;
//! assert_eq!(serde_json::from_str::<Record>(&stored)?, record);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod annotations;
mod doubt;
mod game;
mod generated;
mod lesson;
mod lines;
mod moves;
mod names;
mod panels;
mod placed;
mod record;
mod remarks;
mod samurai;
mod share;
mod slides;
mod view;

pub use advice::Advice;
pub use annotations::{Annotation, Annotations, Highlight, annotations};
pub use doubt::{Doubt, Subject};
pub use game::Game;
pub use generated::Generated;
pub use lesson::{hint_sentences, next_step, step_sentence};
pub use lines::{CAGE_INSET, CellLines, Lines, Segment, cell_lines, lines};
pub use moves::Move;
pub use names::{finding, headline, layout_name};
pub use panels::{Panel, panels};
pub use placed::{Found, Frame, FrameGrid, Placed};
pub use record::{GridRecord, Record, RecordError, RecordStatus, SCHEMA, Settings, rating};
pub use remarks::{breaches, content, remarks};
pub use samurai::annotations_of_scan;
pub use share::{Parsed, Shared, SiteLink};
pub use slides::{Lesson, Slide};
pub use view::{Boxes, GridView, Twin, View};
