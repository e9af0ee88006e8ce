//! Python's constant values: escapes, numbers and repr.
