//! What `optimize` does to a tree.
