//! Numbers for vnodes, so that a point on the circle takes only eight bytes.
//!
//! A server gets its numbers in whole blocks, so one small table leads from a number to its server.

use std::sync::Arc;

use super::token::Vnode;

const BLOCK: u32 = 128;

#[derive(Debug, Clone, Default)]
pub struct Roster {
    /// Each block's server. Lookups read only this, so it is kept apart and small.
    servers: Vec<Arc<str>>,
    first_indexes: Vec<u32>,
    /// Blocks that removed servers left behind.
    vacant: Vec<u32>,
}

impl Roster {
    #[inline]
    pub fn server(&self, number: u32) -> &str {
        &self.servers[(number / BLOCK) as usize]
    }

    #[inline]
    pub fn vnode(&self, number: u32) -> Vnode<'_> {
        Vnode {
            server: self.server(number),
            index: self.first_indexes[(number / BLOCK) as usize] + number % BLOCK,
        }
    }

    /// Numbers the vnodes `0..count` of `server`, and yields each one's index and number,
    /// block by block.
    pub fn enrol(
        &mut self,
        server: &Arc<str>,
        count: u32,
    ) -> impl Iterator<Item = impl Iterator<Item = (u32, u32)>> {
        (0..count).step_by(BLOCK as usize).map(move |first_index| {
            let first_number = self.claim(server.clone(), first_index);
            (0..BLOCK.min(count - first_index))
                .map(move |offset| (first_index + offset, first_number + offset))
        })
    }

    /// Frees all the numbers of one server, given in the order of `enrol`.
    pub fn release(&mut self, numbers: impl Iterator<Item = u32>) {
        self.vacant.extend(numbers.step_by(BLOCK as usize).map(|number| number / BLOCK));
    }

    /// Finds a place for a block, and returns its first number.
    fn claim(&mut self, server: Arc<str>, first_index: u32) -> u32 {
        if let Some(place) = self.vacant.pop() {
            (self.servers[place as usize], self.first_indexes[place as usize]) =
                (server, first_index);
            return place * BLOCK;
        }
        let place = self.servers.len() as u32;
        // This also keeps `u32::MAX` free, to mark the end of the points.
        assert!(place < u32::MAX / BLOCK, "the ring has run out of vnode numbers");
        self.servers.push(server);
        self.first_indexes.push(first_index);
        place * BLOCK
    }
}
