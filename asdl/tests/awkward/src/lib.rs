include!(concat!(env!("OUT_DIR"), "/nodes.rs"));
