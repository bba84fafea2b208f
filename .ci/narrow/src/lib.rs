//! Compiles only if every emitted table agrees with the generator, as the target evaluates it.

#![no_std]

include!(concat!(env!("OUT_DIR"), "/checks.rs"));
