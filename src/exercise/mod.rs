//! The interview exercise: starter files, and a checker for a ring in any language.
