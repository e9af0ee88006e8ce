//! The functions that the actions of the Python grammar call.
