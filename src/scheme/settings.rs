//! The settings of a scene. A scheme heeds only some of them.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::ring::{DEFAULT_VNODES, Hash, OnCircle};
use crate::text::Args;
use crate::text::args::first_word;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Setting {
    Hash,
    Vnodes,
    Weight,
    Replicas,
    Tokens,
    /// The size of the circle, and what is placed on it by hand.
    Circle,
    Zone,
}

impl Setting {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A number that belongs to one scheme, and the command that sets it.
#[derive(Debug)]
pub struct Parameter {
    pub usage: &'static str,
    pub about: &'static str,
    /// What a headline calls it.
    pub label: &'static str,
    pub default: u32,
    pub read: fn(&mut Args) -> Result<u32>,
}

impl Parameter {
    pub fn name(&self) -> &'static str {
        first_word(self.usage)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Settings {
    pub hash: Hash,
    /// For each unit of weight.
    pub vnodes: u32,
    /// Copies of each key, the owner's included.
    pub replicas: u32,
    /// The position just before the circle closes.
    pub last_position: u32,
    /// Those that differ from their defaults.
    parameters: BTreeMap<&'static str, u32>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            hash: Hash::Xxh3,
            vnodes: DEFAULT_VNODES,
            replicas: 1,
            last_position: u32::MAX,
            parameters: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub fn circle(&self) -> OnCircle {
        OnCircle { hash: self.hash, last_position: self.last_position }
    }

    pub fn get(&self, parameter: &Parameter) -> u32 {
        self.parameters.get(parameter.name()).copied().unwrap_or(parameter.default)
    }

    pub fn set(&mut self, parameter: &Parameter, value: u32) {
        if value == parameter.default {
            self.parameters.remove(parameter.name());
        } else {
            self.parameters.insert(parameter.name(), value);
        }
    }
}
