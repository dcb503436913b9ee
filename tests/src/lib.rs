//! Oracles and fixtures for the tests.
