use super::{InputError, Picture};

/// A grid's outer corners in a page's picture, from the first row's left and round.
pub type Corners = [[f32; 2]; 4];

/// One format's pages. Indices count from 0.
pub trait Pages: Send + Sync {
    /// `None` for a picture that is not divided into pages.
    fn count(&self) -> Option<usize> {
        None
    }

    /// Read from headers alone.
    fn dimensions(&self, index: usize) -> Result<(u32, u32), InputError>;

    /// The most that decoding holds at once, if that may be more than scanning does.
    fn bytes_per_pixel(&self, _index: usize) -> Result<u64, InputError> {
        Ok(0)
    }

    fn decode(&self, index: usize) -> Result<Picture, InputError>;

    fn omission(&self, _index: usize, _grids: &[Corners]) -> Option<InputError> {
        None
    }

    fn captions(&self, _index: usize, _grids: &[Corners]) -> Option<Vec<Option<String>>> {
        None
    }
}
