//! A TIFF as the tiff crate needs to see it, without a copy of the file.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

#[derive(Clone)]
pub struct View<'a> {
    file: Cursor<&'a [u8]>,
    /// Bytes that stand in for the file's own, by their place.
    patches: Vec<(u64, u8)>,
    /// Whether each byte's bits are read in reverse, for fill order 2.
    pub is_reversed: bool,
}

impl<'a> View<'a> {
    pub fn of(file: &'a [u8]) -> Self {
        Self { file: Cursor::new(file), patches: Vec::new(), is_reversed: false }
    }

    pub fn file(&self) -> &'a [u8] {
        self.file.get_ref()
    }

    /// With this directory as its first. The crate can decode no other that is off the main chain.
    pub fn starting_at(self, directory: u64) -> Self {
        match self.file() {
            [b'I', _, 43, ..] => self.patched(8, &directory.to_le_bytes()),
            [b'M', _, _, 43, ..] => self.patched(8, &directory.to_be_bytes()),
            [b'I', ..] => self.patched(4, &(directory as u32).to_le_bytes()),
            _ => self.patched(4, &(directory as u32).to_be_bytes()),
        }
    }

    pub fn patched(mut self, place: u64, bytes: &[u8]) -> Self {
        self.patches.extend((place..).zip(bytes.iter().copied()));
        self.file.set_position(0);
        self
    }
}

impl Read for View<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = self.file.position();
        let count = self.file.read(buffer)?;
        for &(place, byte) in &self.patches {
            if (start..self.file.position()).contains(&place) {
                buffer[(place - start) as usize] = byte;
            }
        }
        if self.is_reversed {
            buffer[..count].iter_mut().for_each(|byte| *byte = byte.reverse_bits());
        }
        Ok(count)
    }
}

impl Seek for View<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
